/**
 * What is known of each file, kept between runs. Notes follow from a file's content alone. Results
 * follow from notes, and each remembers what it looked up, so that a change voids only its readers.
 */

import { shortHash } from "../hash.ts";
import { memoize } from "../memoize.ts";
import { shapeOf } from "../model/nodes.ts";
import { decodeRows, encodeRows, Part, type Row } from "./rows.ts";

/** The path of the row for what concerns no single file. */
export const WHOLE_PROJECT = "";

/** The kind of a dependency on a file's text itself. */
export const CONTENT = "content";

/** The kind of a dependency on where things stand in a file. Looking at its notes is none. */
export const POSITIONS = "positions";

/** Beyond this share of its rows, an index is saved whole again. */
const RECENT_SHARE = 0.25;

/** Reads the index on behalf of one result. A lookup that finds nothing is a dependency too. */
export interface Lookups {
  /** A file's notes of one kind. */
  notes<Notes>(kind: string, path: string): Notes | undefined;
  /** The files that have notes of one kind, sorted. */
  filesWith(kind: string): readonly string[];
  /** Where notes of one kind are a list of words: the files that list any of these, sorted. */
  filesListing(kind: string, words: ReadonlySet<string>): string[];
  /**
   * Whether a file is worth reading, since its list has one of these words. Only a no is a
   * dependency, and it outlasts every edit that leaves the words out.
   */
  isWorthReading(kind: string, path: string, words: readonly string[]): boolean;
  /** Notes a dependency on something outside the index. See {@link FileIndex.invalidate}. */
  dependOn(kind: string, path: string): void;
  /** Work that many results need is done once in a run. Each depends on what it looked up. */
  shared<Value>(key: string, compute: (lookups: Lookups) => Value): Value;
}

/** Rows of JSON by path, of which only the parts that are asked for are decoded. It serves one run. */
export class FileIndex {
  readonly #rows: Map<string, Row>;
  /** The rows that differ from those of the whole index as it was saved. */
  readonly #recent: Set<string>;
  /** The dependencies that have changed in this run. */
  readonly #changed = new Set<string>();
  readonly #keys = new Map<string, Map<string, string>>();
  readonly #filesWith = new Map<string, string[]>();
  readonly #shared = new Map<string, { value: unknown; keys: Set<string> }>();
  readonly #hasResults: boolean;
  #isModified = false;
  #hasOtherFiles = false;

  /** Opens what {@link encode} gave, and {@link encodeRecent} after it, or else an empty index. */
  constructor(whole?: Uint8Array, recent?: Uint8Array) {
    const blank: Row = { notes: new Map(), results: new Map() };
    this.#rows = whole ? decodeRows(whole) : new Map([[WHOLE_PROJECT, blank]]);
    const later = recent ? decodeRows(recent) : new Map<string, Row>();
    for (const [path, row] of later) this.#rows.set(path, row);
    this.#recent = new Set(later.keys());
    this.#hasResults = whole !== undefined;
  }

  /** Whether there is anything new to save. */
  get isModified(): boolean {
    return this.#isModified;
  }

  /** Whether a file has come or gone. */
  get hasOtherFiles(): boolean {
    return this.#hasOtherFiles;
  }

  /** To be saved only after every result has been asked for, since that is what renews it. */
  encode(): Uint8Array {
    return encodeRows(this.#rows);
  }

  /** Only the rows that differ from the last {@link encode}, or nothing if they are too many. */
  encodeRecent(): Uint8Array | undefined {
    const rows = [...this.#rows].filter(([path]) => this.#recent.has(path));
    const isFew = rows.length === this.#recent.size &&
      rows.length <= this.#rows.size * RECENT_SHARE;
    return isFew ? encodeRows(new Map(rows)) : undefined;
  }

  /** Forgets all files but these, and gives those that need {@link setNotes} before any lookup. */
  update(paths: readonly string[], contentId: (path: string) => string | undefined): string[] {
    const kept = new Set(paths).add(WHOLE_PROJECT);
    for (const path of this.#rows.keys()) {
      if (kept.has(path)) continue;
      this.setNotes(path, { notes: {} });
      this.#rows.delete(path);
      this.#hasOtherFiles = true;
    }
    this.#hasOtherFiles ||= kept.size > this.#rows.size;
    return paths.filter((path) => {
      const id = this.#rows.get(path)?.contentId;
      return id === undefined || id !== contentId(path);
    });
  }

  /** Takes a file's notes as JSON, by kind. Without a `contentId` they hold for this run only. */
  setNotes(path: string, file: { contentId?: string; notes: Record<string, string> }): void {
    const earlier = this.#rows.get(path);
    const notes = new Map(Object.entries(file.notes).map(([kind, json]) => [kind, new Part(json)]));
    if (this.#hasResults) this.#invalidateReaders(path, [earlier?.notes ?? new Map(), notes]);
    const { contentId } = file;
    this.#rows.set(path, { contentId, notes, results: new Map(), memo: earlier?.memo });
    this.#modify(path);
  }

  /** A file's notes of one kind. The same object is given every time. */
  notes<Notes>(kind: string, path: string): Notes | undefined {
    return this.#rows.get(path)?.notes.get(kind)?.value as Notes | undefined;
  }

  /** The files that have notes of one kind, sorted. */
  filesWith(kind: string): readonly string[] {
    if (!this.#filesWith.has(kind)) {
      const rows = [...this.#rows].filter(([, { notes }]) => notes.has(kind));
      this.#filesWith.set(kind, rows.map(([path]) => path).sort());
    }
    return this.#filesWith.get(kind)!;
  }

  /** What {@link setMemo} left for a file. It outlives changes to the file's content. */
  memo<Memo>(path: string): Memo | undefined {
    return this.#rows.get(path)?.memo?.value as Memo | undefined;
  }

  /** Keeps plain data beside a file's notes. */
  setMemo(path: string, memo: unknown): void {
    const row = this.#rows.get(path);
    if (row) row.memo = new Part(JSON.stringify(memo));
    this.#modify(path);
  }

  /** Voids every result that depends on this. It must precede the first {@link result}. */
  invalidate(kind: string, path: string): void {
    this.#changed.add(this.#keyOf(kind, path));
  }

  /** A result for a file or for the {@link WHOLE_PROJECT}, if none of its lookups has changed. */
  recall<Result>(name: string, path: string): Result | undefined {
    const { results } = this.#rows.get(path)!;
    const keys = results.get(`${name} lookups`)?.value as string[] | undefined;
    if (keys?.some((key) => this.#changed.has(key))) return undefined;
    return results.get(name)?.value as Result | undefined;
  }

  /** Recalls a result, or else computes it from lookups alone and keeps it. */
  result<Result>(name: string, path: string, compute: (lookups: Lookups) => Result): Result {
    const recalled = this.recall<Result>(name, path);
    if (recalled !== undefined) return recalled;
    const keys = new Set<string>();
    const result = compute(this.#lookupsInto(keys));
    const { results } = this.#rows.get(path)!;
    results.set(name, new Part(JSON.stringify(result)));
    results.set(`${name} lookups`, new Part(JSON.stringify([...keys])));
    this.#modify(path);
    return result;
  }

  #invalidateReaders(path: string, [earlier, later]: Row["notes"][]): void {
    this.invalidate(CONTENT, path);
    for (const kind of new Set([...earlier.keys(), ...later.keys()])) {
      const [before, after] = [earlier.get(kind), later.get(kind)];
      if (before?.json === after?.json) continue;
      if (!before || !after) this.invalidate(kind, WHOLE_PROJECT);
      this.invalidate(POSITIONS, path);
      // Notes never use the project's own words as keys, so only positions are left out.
      const hasOnlyMoved = before && after && shapeOf(before.value) === shapeOf(after.value);
      if (hasOnlyMoved) continue;
      this.invalidate(kind, path);
      for (const word of wordsIn(before).symmetricDifference(wordsIn(after))) {
        this.invalidate(wordKind(kind), word);
      }
    }
  }

  #modify(path: string): void {
    this.#isModified = true;
    this.#recent.add(path);
  }

  #lookupsInto(keys: Set<string>): Lookups {
    const dependOn = (kind: string, path: string): void => void keys.add(this.#keyOf(kind, path));
    return {
      dependOn,
      notes: (kind, path) => (dependOn(kind, path), this.notes(kind, path)),
      filesWith: (kind) => (dependOn(kind, WHOLE_PROJECT), this.filesWith(kind)),
      filesListing: (kind, words) => {
        for (const word of words) dependOn(wordKind(kind), word);
        return this.filesWith(kind)
          .filter((path) => this.notes<string[]>(kind, path)!.some((word) => words.has(word)));
      },
      isWorthReading: (kind, path, words) => {
        const listed = this.notes<string[]>(kind, path);
        if (words.some((word) => listed?.includes(word))) return true;
        for (const word of words) dependOn(wordKind(kind), word);
        return false;
      },
      shared: <Value>(name: string, compute: (lookups: Lookups) => Value): Value => {
        let work = this.#shared.get(name);
        if (!work) {
          const own = new Set<string>();
          this.#shared.set(name, work = { value: compute(this.#lookupsInto(own)), keys: own });
        }
        for (const key of work.keys) keys.add(key);
        return work.value as Value;
      },
    };
  }

  /** Short, since a file may read hundreds. Two that collide only cost a needless computation. */
  #keyOf(kind: string, path: string): string {
    let keys = this.#keys.get(kind);
    if (!keys) this.#keys.set(kind, keys = new Map());
    let key = keys.get(path);
    if (!key) keys.set(path, key = shortHash(`${kind} ${path}`));
    return key;
  }
}

/** The kind of a dependency on which files list a word. */
const wordKind = memoize((kind) => `${kind} word`);

function wordsIn(notes: Part | undefined): Set<string> {
  return new Set(notes?.json.startsWith('["') ? notes.value as string[] : []);
}
