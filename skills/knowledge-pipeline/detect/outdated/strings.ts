/**
 * Strings that a reader would type as they are: a path, a file name, an address, a header, a key.
 * Nothing has such a string by chance. Once the code has replaced its last one, a document that
 * still gives it is outdated, whatever the words round it.
 */
import type { Change, FoundChange } from "../../../../lib/changes/change.ts";
import { lineAt } from "../../../../lib/documents/blocks.ts";
import type { FileTree } from "../../../../lib/source/file_tree.ts";
import type { OutdatedPassage } from "../../result.ts";
import { isComment } from "./context.ts";
import type { Page } from "./page.ts";
import { mayRival } from "./rivals.ts";
import { isPast, statementOf } from "./statement.ts";

/** Digits are left out: the names of models, images and releases are other projects'. */
const TYPED = new RegExp(
  [
    String.raw`/?[a-z_.-]+(/[a-z_.-]+)+/?`,
    String.raw`/[a-z]+[_-][a-z_-]+/?`,
    String.raw`[A-Za-z_.-]{3,}\.[a-z]{2,5}`,
    String.raw`[a-z_.+-]+@[a-z.-]+`,
    String.raw`X(-[A-Za-z]+)+`,
    String.raw`[a-z]{3,}([A-Z][a-z]+)+`,
  ].map((it) => `^${it}$`).join("|"),
);
/** What a line imports stays true of the module that it named. */
const IMPORT = /\b(import|require(_relative)?|from|include)\b[ (]*["']|^\s*(\w+ )?"[^"]*"\s*$/;

/** A string, and the one that took its place. */
export interface RetiredString {
  change: Change;
  before: string;
  after: string;
  pattern: RegExp;
}

/** The string that `edit` replaces on `line`, if it is one to be typed. */
export function retiredStringOf(edit: FoundChange, line: string): RetiredString | undefined {
  // A document gives a path from the project's root, and the code from its own folder.
  const [before, after] = [edit.before, edit.after].map((it) => `${it}`.replace(/^(\.\.?\/)+/, ""));
  if (!TYPED.test(before) || after === "" || before === after || IMPORT.test(line)) return;
  const start = before.startsWith("/") ? "(?<!/)" : String.raw`(?<![\w.@-])`;
  const end = before.endsWith("/") ? "" : String.raw`(?![\w-]|\.\w)`;
  return {
    change: edit,
    before,
    after,
    pattern: new RegExp(start + RegExp.escape(before) + end, "g"),
  };
}

/** Looks for some strings in one page after another. */
export class StringSearch {
  readonly #found = new Map<RetiredString, OutdatedPassage[]>();

  constructor(readonly strings: readonly RetiredString[]) {}

  async read(page: Page): Promise<void> {
    const { path, role } = page.file;
    for (const string of role === "decision" ? [] : this.strings) {
      const { change, before, after, pattern } = string;
      if (!page.text.includes(before)) continue;
      const blocks = await page.blocks();
      const passages = blocks.flatMap((block, index) =>
        [...block.text.matchAll(pattern)].flatMap(({ index: start }) => {
          const mention = { start, end: start + before.length };
          if (isPast(statementOf(mention, { blocks, index, path }))) return [];
          const line = lineAt(block, start);
          const corrected = page.lineText(line).replace(pattern, () => after);
          const reason = `\`${before}\` is now \`${after}\`.`;
          return page.passage(line, { reason, change, corrected });
        })
      );
      if (passages.length > 0) {
        this.#found.set(string, [...this.#found.get(string) ?? [], ...passages]);
      }
    }
  }

  /** What has been read, but for the strings that `tree` still has as a value or as a file. */
  passages(tree: FileTree): OutdatedPassage[] {
    const gone = new Map(this.#found);
    const edited = new Set([...gone.keys()].map(({ change }) => change.path));
    for (const path of tree.list()) {
      if (gone.size === 0) break;
      const code = edited.has(path) || mayRival(path) ? tree.read(path) ?? "" : "";
      for (const string of gone.keys()) {
        const lines = code.includes(string.before) ? code.split("\n") : [];
        const places = [`/${path}`, ...lines.filter((it) => !isComment(it))];
        if (places.some((it) => it.search(string.pattern) >= 0)) gone.delete(string);
      }
    }
    return [...gone.values()].flat();
  }
}
