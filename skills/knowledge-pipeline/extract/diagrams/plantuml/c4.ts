/** The macros of C4-PlantUML and of libraries in its style, known by name instead of included. */

import type { Head } from "../diagram.ts";
import { qualified } from "../labels.ts";
import { type Call, callOf } from "./calls.ts";
import type { Line } from "./lines.ts";
import { labelOf, type Rule, type Sketch } from "./sketch.ts";

const RELATION = /^(?:Bi)?Rel(?:Index)?(?:_\w*)?$/;
const STYLING =
  /^(?:Lay_|Update|Add\w*(?:Tag|Property)|Set[A-Z]|Without|LAYOUT|SHOW_|HIDE_|LEGEND|ENABLE_|increment$|setIndex$)/;
/** These have no technology between label and description. */
const WITHOUT_TECHNOLOGY = /^(?:Person|System)/;

/** Reads a line that is a macro call, or a macro's bare name. */
export const macro: Rule = (statement, sketch) => {
  const { text, line } = statement;
  const call = callOf(text);
  if (!call) return /^(?:LAYOUT|SHOW|HIDE)_\w+$/.test(text);
  if (STYLING.test(call.name)) return true;
  if (call.name === "Boundary_End") sketch.close(line);
  else if (RELATION.test(call.name)) return relate(call, { sketch, line });
  else if (/^[\p{L}\p{N}_.-]+$/u.test(argument(call, "alias", 0))) {
    declare(call, { sketch, statement });
  } else sketch.omissions.push({ line, what: `calls of the PlantUML macro "${call.name}"` });
  return true;
};

function argument({ named, positional }: Call, name: string, index: number): string {
  return named.get(`$${name}`) ?? positional[index] ?? "";
}

function declare(call: Call, { sketch, statement }: { sketch: Sketch; statement: Line }): void {
  const { line } = statement;
  const label = argument(call, "label", 1) || undefined;
  const entity = sketch.declare(argument(call, "alias", 0), { label, line });
  entity.isGroup = /Boundary$|Group$/.test(call.name);
  const isPlain = WITHOUT_TECHNOLOGY.test(call.name);
  const technology = call.named.get("$type") ?? argument(call, "techn", isPlain ? -1 : 2);
  const description = argument(call, "descr", isPlain ? 2 : 3);
  if (!entity.isGroup) entity.details = [qualified("", labelOf(technology)), labelOf(description)];
  // In a C4 sequence diagram a boundary has no braces, and ends at `Boundary_End()`.
  const opens = call.rest.endsWith("{") || sketch.lines.take(/^\{$/) ||
    (entity.isGroup && call.rest === "" && sketch.endsBoundaries);
  if (opens) sketch.open(entity, line);
}

function relate(call: Call, { sketch, line }: { sketch: Sketch; line: number }): boolean {
  const first = call.name.includes("Index") ? 1 : 0;
  const [from, to, label, technology] = ["from", "to", "label", "techn"]
    .map((name, index) => argument(call, name, first + index));
  if (!from || !to) return false;
  const isBack = call.name.includes("_Back");
  const head = (isThere: boolean): Head | undefined => isThere ? "arrow" : undefined;
  sketch.relate({
    from: { id: sketch.mention(from, line).id, head: head(isBack || call.name.startsWith("Bi")) },
    to: { id: sketch.mention(to, line).id, head: head(!isBack) },
    // `Rel_` takes the arrow to draw where the others take a technology.
    label: qualified(labelOf(label), /^[-<>.]+$/.test(technology) ? "" : labelOf(technology)),
  }, line);
  return true;
}
