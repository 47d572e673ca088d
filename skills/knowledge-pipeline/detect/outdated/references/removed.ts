/** The references that one change leaves dead. */

import { posix } from "node:path";
import type { Change } from "../../../../../lib/changes/change.ts";
import { formatOf } from "../../../../../lib/documents/catalogue.ts";
import { folderOf } from "../../../../../lib/source/revision_tree.ts";
import type { TreeChange } from "../../../../../lib/source/file_tree.ts";
import type { OutdatedPassage } from "../../../result.ts";
import type { Page } from "../page.ts";
import { type Citation, citationsOf, type Present, ReferenceCheck, wordsOf } from "./dead.ts";
import { passageOf } from "./passages.ts";
import { PathSet } from "./paths.ts";
import { definesScripts, scriptsIn } from "./scripts.ts";
import { isBinary, isWorkingFile } from "./words.ts";

const WORD = /\w+(?:-\w+)*/g;
/** A longer list of names is not worth compiling: most pages will have one of them. */
const MAX_CUES = 300;

/** Collects, page by page, the references to what a change has taken out of some file. */
export class RemovalSearch {
  readonly #words = new Set<string>();
  readonly #fileNames = new Set<string>();
  readonly #moves = new Map<string, string>();
  readonly #citations: Citation[] = [];
  readonly #cue: RegExp | undefined;

  constructor(readonly change: TreeChange) {
    let remaining: PathSet | undefined;
    for (const { before, after } of change.files) {
      if (before === undefined) continue;
      if (before !== after) {
        remaining ??= new PathSet(change.after.list());
        for (let path = before; path !== "" && !remaining.has(path); path = folderOf(path)) {
          const { name, base } = posix.parse(path);
          // A link may leave out the ending of a page.
          this.#fileNames.add(formatOf(path) ? name : base);
        }
        if (after) this.#moves.set(before, after);
      }
      if (isWorkingFile(before)) this.#addWordsLeaving(before, after);
    }
    const cues = [...this.#words, ...this.#fileNames];
    this.#cue = cues.length > MAX_CUES ? undefined : new RegExp(cues.map(RegExp.escape).join("|"));
  }

  /** Whether the change takes out nothing that has a name. */
  get isEmpty(): boolean {
    return this.#words.size + this.#fileNames.size === 0;
  }

  async read(page: Page): Promise<void> {
    if (this.isEmpty || this.#cue?.test(page.text) === false) return;
    const citations = (await citationsOf(page, this.#cue)).filter((citation) => {
      const { kind, name } = citation;
      if (kind === "path" || kind === "link") {
        return [posix.parse(name).name, posix.basename(name)].some((it) => this.#fileNames.has(it));
      }
      return [name, ...wordsOf(citation)].some((word) => this.#words.has(word));
    });
    for (const citation of citations) this.#citations.push(citation);
  }

  /** What has been read and is dead, each beside the one of `changes` that took it out. */
  async passages(present: Present, changes: readonly Change[]): Promise<OutdatedPassage[]> {
    if (this.#citations.length === 0) return [];
    const { before, files } = this.change;
    const check = new ReferenceCheck(present);
    const dead = await check.dead(check.unresolved(this.#citations), {
      paths: new PathSet(before.list()),
      moves: this.#moves,
      ageOf: () => 0,
      had: () => true,
      versions: files.flatMap(({ before: path }) =>
        path ? { path, age: 0, read: () => before.read(path) } : []
      ),
    });
    return dead.map((it) => {
      const paths = [it.wasIn, this.#moves.get(it.wasIn ?? "")];
      const cause = changes.find(({ path, name, before }) =>
        paths.includes(path) && before !== null && `${name} ${before}`.includes(it.gone)
      );
      return passageOf(it, cause ?? null);
    });
  }

  #addWordsLeaving(before: string, after: string | undefined): void {
    const was = this.change.before.read(before) ?? "";
    if (isBinary(was)) return;
    const is = after === undefined ? "" : this.change.after.read(after) ?? "";
    const kept = new Set(is.split("\n"));
    const removed = was.split("\n").filter((line) => !kept.has(line)).join("\n");
    // A comment that still has the old name does not keep it alive.
    const staying = new Set(removed && is.replace(/^\s*(\/\/|# |\/?\*).*/gm, "").match(WORD));
    for (const word of removed.match(WORD) ?? []) {
      if (word.length > 3 && !staying.has(word) && /^[a-z_]/i.test(word)) this.#words.add(word);
    }
    if (!definesScripts(before)) return;
    const scripts = scriptsIn(before, is);
    for (const name of scriptsIn(before, was)) if (!scripts.includes(name)) this.#words.add(name);
  }
}
