/** Statements that open or close a block without declaring an entity. */

import { assertWithin } from "../diagram.ts";
import { unquoted } from "./lines.ts";
import { labelOf, type Rule } from "./sketch.ts";

const FRAGMENT =
  /^(?:& ?)?(alt|opt|loop|par2?|break|critical|group|else|also|end)(?![\w(])(?:\s*#\w+){0,2}(.*)$/i;
const UNNAMED_FRAME =
  /^(?:together|package|rectangle|frame|node|cloud|folder|card|database)\s*(?:<<[^<>]*>>\s*)?(?:#\S+\s*)?(?:""\s*)?\{$/i;

/** Reads a closing brace, a frame without a name, or a sequence diagram's box. */
export const frame: Rule = ({ text, line }, sketch) => {
  const box = /^box(?:\s+(.*))?$/i.exec(text);
  if (/^(?:\}|end ?(?:box|state|package|namespace))$/i.test(text)) {
    sketch.close(line);
  } else if (box) {
    const label = unquoted((box[1] ?? "").replace(/#\S+$|<<[^<>]*>>/g, "").trim());
    const entity = label ? sketch.declare(`box ${label}`, { label, line }) : undefined;
    sketch.open(entity && Object.assign(entity, { isGroup: true }), line);
  } else if (UNNAMED_FRAME.test(text) || (/^together$/i.test(text) && sketch.lines.take(/^\{$/))) {
    sketch.open(undefined, line);
  } else {
    return false;
  }
  return true;
};

/** Reads `alt`, `else`, `end` and the like, whose labels qualify the messages inside. */
export const fragment: Rule = ({ text, line }, { guards }) => {
  const [, keyword, label] = FRAGMENT.exec(text) ?? [];
  if (!keyword) return false;
  if (/^(?:else|also|end)$/i.test(keyword)) guards.pop();
  if (!/^end$/i.test(keyword)) guards.push(labelOf(label));
  assertWithin("depth", { count: guards.length, line });
  return true;
};

/** Reads `return`, which answers the latest call that has no answer yet. */
export const reply: Rule = ({ text, line }, sketch) => {
  const [written, label = ""] = /^(?:& ?)?return(?:\s+(.*))?$/i.exec(text) ?? [];
  if (!written) return false;
  if (sketch.calls.length === 0) sketch.activate();
  const call = sketch.calls.pop();
  if (!call) return true;
  const to = { id: call.from, head: "arrow" as const };
  sketch.relate({ from: { id: call.to }, to, label: labelOf(label), isDotted: true }, line);
  return true;
};

/** Reads `activate` and `deactivate`, which tell `return` whom to answer. */
export const activation: Rule = ({ text }, sketch) => {
  if (/^activate\s/i.test(text)) sketch.activate();
  else if (/^deactivate(?:\s|$)/i.test(text)) sketch.calls.pop();
  else if (/^autoactivate\s/i.test(text)) sketch.activatesAlways = /\son$/i.test(text);
  else return false;
  return true;
};
