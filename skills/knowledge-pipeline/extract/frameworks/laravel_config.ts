/** The array that a file of Laravel's `config` folder returns. */

import { posix } from "node:path";
import { habitsAt } from "../../../../lib/languages/table.ts";
import { foldWith } from "../../../../lib/model/folder.ts";
import type { Node } from "../../../../lib/model/form.ts";
import { createLowerer } from "../../../../lib/model/module.ts";
import { is, isScalar } from "../../../../lib/model/nodes.ts";
import { isAmount } from "../../../../lib/text/name_meaning.ts";
import { type FileLine, FormatError, parseFile, type Reader } from "../formats/format.ts";
import { type Setting, settingOf } from "../formats/setting.ts";

/** Keys whose value picks a part of the framework. */
const NAMES_A_PART = /^(?:driver|provider|guard|connection|table|store)$/;

/** Reads its plain values, named as `config()` names them. A default of `env()` is a constant. */
export async function loadPhpConfig(): Promise<Reader<Setting[]>> {
  const lower = await createLowerer(["config.php"]);
  return ([path], tree) =>
    parseFile({ tree, path }, (text) => {
      const { body = [], damaged = [] } = lower({ path, text }) ?? {};
      if (damaged.length > 0) throw new FormatError({ path }, "it has a syntax error");
      const returned = body.find((it) => is(it, "jump"))?.value ?? null;
      const settings = settingsIn(returned, [posix.basename(path, ".php")], { path, line: 1 });
      const { isWiringFile, otherFiles } = habitsAt(path);
      if (otherFiles?.test(path)) return [];
      if (!isWiringFile?.(path, (it) => tree.read(it))) return settings;
      return settings.filter(({ keys, value }) =>
        typeof value === "number" && isAmount(keys.join(".")) && !/cache|memory/.test(keys.join())
      );
    });
}

function settingsIn(node: Node, keys: string[], place: FileLine): Setting[] {
  if (is(node, "table")) {
    return node.entries.flatMap(({ key, value, line = place.line }) =>
      typeof key === "string" ? settingsIn(value, [...keys, key], { ...place, line }) : []
    );
  }
  if (is(node, "call") || NAMES_A_PART.test(keys.at(-1)!) || keys.length === 1) return [];
  const value = is(node, "operation") && !mayRead(node) ? foldWith(node, () => undefined) : node;
  const isPlain = (it: Node): boolean => isScalar(it) && it !== null;
  if (!is(value, "list")) return isPlain(value) ? [settingOf(keys, value, place)] : [];
  const { items } = value;
  return items.length > 0 && items.every(isPlain) ? [settingOf(keys, items, place)] : [];
}

/** Whether an expression has a call in it, such as one of `env()`. */
function mayRead(node: Node): boolean {
  return is(node, "operation") ? node.args.some(mayRead) : is(node, "call");
}
