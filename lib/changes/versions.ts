/** Parses the changed files on both sides of a change. */
import { languageOf } from "../languages/table.ts";
import type { Module, Node } from "../model/form.ts";
import { createLowerer } from "../model/module.ts";
import { is, lastName, walk } from "../model/nodes.ts";
import type { FileTree, TreeChange } from "../source/file_tree.ts";
import { isStackOverflow, SourceRefused } from "../syntax/limits.ts";
import { Version } from "./compare/version.ts";
import type { Owner } from "./part.ts";
import { readFile } from "./read/file.ts";
import { surroundingsOf } from "./surroundings.ts";

/** Is told of a changed file that could not be compared. */
export type Unreadable = (source: { path: string; line?: number; reason: string }) => void;

/** Both sides of `change`. A file that cannot be read on one side is on neither. */
export async function readVersions(
  change: TreeChange,
  unreadable: Unreadable,
): Promise<{ before: Version; after: Version }> {
  const files = change.files.filter(({ before, after }) => languageOf(after ?? before!));
  const lower = await createLowerer(
    files.flatMap(({ before, after }) => [before ?? "", after ?? ""]),
  );
  const sides = [change.before, change.after].map((tree) => (
    { tree, owners: [] as Owner[], constants: new Map<string, Node>() }
  ));
  for (const { before, after } of files) {
    const id = after ?? before!;
    try {
      const read = (path: string | undefined, index: number): Lowered | undefined => {
        const text = path && textOf(sides[index].tree, path);
        const module = text === undefined ? undefined : lower({ path: path!, text });
        return module && { path: path!, text: text!, module };
      };
      const [old, now] = [before, after].map(read);
      const line = newDamage(old, now);
      if (line !== undefined || (after && !now)) {
        unreadable({ path: id, line, reason: line ? "it has a syntax error" : "it is not text" });
        continue;
      }
      const owners = [old, now].map((file, index) => {
        if (!file) return [];
        const { constants, tree } = sides[index];
        walk(file.module.body, (node) => {
          if (is(node, "function")) return false;
          if (is(node, "declaration") && node.value !== undefined && /^_?[A-Z]/.test(node.name)) {
            constants.set(node.name, node.value);
          }
        });
        const surroundings = surroundingsOf(file.path, tree) ?? "product";
        const constant = (node: Node) => constants.get(lastName(node));
        return readFile(file.module, { ...file, id, surroundings, constant });
      });
      sides.forEach((side, index) => side.owners.push(...owners[index]));
    } catch (error) {
      const refusal = isStackOverflow(error) ? SourceRefused.tooDeep() : error;
      if (!(refusal instanceof SourceRefused)) throw error;
      unreadable({ path: id, reason: `it is ${refusal.message}` });
    }
  }
  const [before, after] = sides.map(({ owners }) => new Version(owners));
  return { before, after };
}

interface Lowered {
  path: string;
  text: string;
  module: Module;
}

/** As the parser sees it, so that the offsets of nodes index it. */
function textOf(tree: FileTree, path: string): string | undefined {
  return tree.read(path)?.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** The first line that no longer parses. What a grammar never understood is no news. */
function newDamage(old: Lowered | undefined, now: Lowered | undefined): number | undefined {
  if (!old || !now || now.module.damaged.length === 0) return undefined;
  const [oldLines, lines] = [old.text.split("\n"), now.text.split("\n")];
  const known = new Set(old.module.damaged.map((line) => oldLines[line - 1]));
  const isWorse = now.module.damaged.length > old.module.damaged.length;
  return isWorse ? now.module.damaged.find((line) => !known.has(lines[line - 1])) : undefined;
}
