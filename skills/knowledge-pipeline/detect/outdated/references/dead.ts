/**
 * The references that led somewhere once and lead nowhere now. Most references to nothing are
 * placeholders, other projects' names or build outputs, and those never led anywhere.
 */
import { posix } from "node:path";
import type { Block } from "../../../../../lib/documents/blocks.ts";
import { placesOf, type Reference, referencesIn } from "../../../../../lib/documents/references.ts";
import { roleOf } from "../../../../../lib/languages/table.ts";
import type { FileTree } from "../../../../../lib/source/file_tree.ts";
import type { Page } from "../page.ts";
import { PathSet } from "./paths.ts";
import { definesScripts, scriptsIn } from "./scripts.ts";
import { absentFrom, declaredIn, isWorkingFile, successorOf, WordFinder } from "./words.ts";

/** A reference, with the page that makes it. */
export interface Citation extends Reference {
  page: Page;
}

/** A reference that no longer resolves. */
export interface DeadReference {
  citation: Citation;
  /** The part of it that is gone: a path, or one name of a qualified symbol. */
  gone: string;
  /** The file that it was, or was in. Missing if it is only known to be wrong today. */
  wasIn?: string;
  /** What it is likely to be now. */
  successor?: string;
}

/** What a project had earlier. */
export interface Past {
  paths: PathSet;
  /** Earlier versions of its files, the latest first. */
  versions: Iterable<{ path: string; age: number; read(): string | undefined }>;
  /** Where a file has gone, if that is known. */
  moves: ReadonlyMap<string, string>;
  /** How many commits ago a reference was written. */
  ageOf(citation: Citation): number;
  /** Whether a file or folder was there so many commits ago. */
  had(path: string, age: number): boolean;
}

/** The project as it is. */
export interface Present {
  tree: FileTree;
  /** Whether git ignores a path. Such a file is made by a build or by the reader. */
  isIgnored(path: string): boolean;
}

/** A sentence with these words knows that what it names is gone, or tells how to make it. */
const KNOWINGLY =
  /\b(no longer|(was|were|been|be|is|are|now) (removed|renamed|deleted|replaced|dropped|gone)|used to (be|have|live|exist)|formerly|previously|deprecated|obsolete|legacy|renamed (from|to)|replaces|older versions?|(do not|don't|never) (use|add|create|reintroduce)|there (is|are) no|not (exist|allowed|honou?red|supported|used)|creat(e|ing) (an?|the|your) )\b|\b(no (\w+ )?|was )`/i;

/** What a code sample declares for itself. */
const DECLARATION = /\b(?:const|let|var|function|def|class|func|fn|type|interface) +(\w+)/g;

/** The references of a page that claim to be current, in the blocks that have `cue` if one is given. */
export async function citationsOf(page: Page, cue?: RegExp): Promise<Citation[]> {
  // A decision record names things as they were on its day.
  if (page.file.role === "decision" || page.file.role === "page") return [];
  const blocks = await page.blocks();
  const samples = blocks.filter(({ kind }) => kind === "code").map(({ text }) => text).join("\n");
  const ownNames = new Set([...samples.matchAll(DECLARATION)].map(([, name]) => name));
  return referencesIn(blocks.filter(({ text }) => cue?.test(text) ?? true)).filter((
    { name, block },
  ) => block.kind !== "code" || (!ownNames.has(name) && block.language !== "diff"))
    .filter(({ name, block }) =>
      !KNOWINGLY.test(
        `${sentenceWith(name, block)} ${block.kind === "paragraph" ? "" : block.leads[0]}`,
      )
    )
    .filter((reference) => !isReadersOwn(reference, page))
    .map((reference) => ({ ...reference, page }));
}

/** A page that once says "your `setup.py`" means that file wherever it names it. */
function isReadersOwn({ kind, name }: Reference, { text }: Page): boolean {
  return kind === "path" && !name.includes("/") &&
    new RegExp(`\\byour ([\\w']+ )?\`?${RegExp.escape(name)}`, "i").test(text);
}

function sentenceWith(name: string, { text }: Block): string {
  const at = Math.max(text.indexOf(name), 0);
  const [before, after] = [text.slice(Math.max(at - 300, 0), at), text.slice(at, at + 300)];
  return `${before.split(/[.!?]\s/).at(-1)}${after.split(/[.!?]\s/)[0]}`.replaceAll("\n", " ");
}

/** Tells the citations that resolve from those that do not, and those from the ones that once did. */
export class ReferenceCheck {
  readonly #paths: PathSet;
  #scripts: { path: string; names: string[] }[] | undefined;
  #absent = new Set<string>();

  constructor(readonly present: Present) {
    this.#paths = new PathSet(present.tree.list());
  }

  /** The citations that lead nowhere today. */
  unresolved(citations: readonly Citation[]): Citation[] {
    this.#absent = absentFrom(this.present.tree, citations.flatMap(wordsOf));
    return citations.filter((citation) => {
      const { kind, name, verb } = citation;
      if (isPath(citation)) return !this.#leadsSomewhere(citation);
      if (kind !== "script") return wordsOf(citation).some((word) => this.#absent.has(word));
      return !this.#manifests(verb).some(({ names }) => names.includes(name));
    });
  }

  /** Those of the {@link unresolved} citations that resolved in the past. */
  async dead(unresolved: readonly Citation[], past: Past): Promise<DeadReference[]> {
    const origins = await this.#origins(unresolved, past);
    return unresolved.flatMap((citation): DeadReference | [] => {
      if (isPath(citation)) return this.#deadPath(citation, past) ?? [];
      const gone = keysOf(citation).find(({ key }) => origins.has(key));
      if (!gone) return [];
      const { age, ...origin } = origins.get(gone.key)!;
      // A name in a code sample may be anybody's, unless the project had it when the sample was written.
      const isChance = citation.kind === "symbol" && citation.block.kind === "code" &&
        age > past.ageOf(citation);
      return isChance ? [] : { citation, gone: gone.word, ...origin };
    });
  }

  /** Those that are wrong whatever the past was: a link to a missing page, a missing npm script. */
  certain(unresolved: readonly Citation[]): DeadReference[] {
    return unresolved.flatMap((citation): DeadReference | [] => {
      const { kind, name, verb, page: { file } } = citation;
      const isOwnScript = kind === "script" && verb === "npm" && this.#manifests(verb).length > 0 &&
        /^[^/]+$/.test(file.path);
      // Site generators also find a page by its name alone, or from the site's root.
      const isPageLink = kind === "link" && /^[^/].*\.mdx?$/.test(name) &&
        !/(^|\/)skills\//.test(file.path) && placesOf(citation, file.path).length > 0 &&
        !posix.join(posix.dirname(file.path), name).startsWith("..") &&
        !this.#paths.resolve({ kind: "path", name }, file.path);
      if (!isOwnScript && !isPageLink) return [];
      const successor = isPageLink
        ? this.#paths.successorOf(placesOf(citation, file.path)[0])
        : undefined;
      return { citation, gone: name, successor };
    });
  }

  #leadsSomewhere(citation: Citation): boolean {
    const from = citation.page.file.path;
    return this.#paths.resolve(citation, from) !== undefined ||
      placesOf(citation, from).some((path) => this.present.tree.contentId(path) !== undefined);
  }

  #deadPath(citation: Citation, past: Past): DeadReference | undefined {
    const { name, kind, page } = citation;
    const old = past.paths.resolve(citation, page.file.path);
    if (old === undefined || this.#paths.has(old)) return undefined;
    // A bare `config.yml` or `data/` is as often the reader's own as the one that once was here.
    const isBare = kind === "path" && !/.\/./.test(name);
    const isAtHand = placesOf(citation, page.file.path).includes(old) && !name.startsWith(".env");
    if (isBare && !isAtHand && !(isCode(old) && past.had(old, past.ageOf(citation)))) {
      return undefined;
    }
    const isMade = [old, `${old}/x`].some(this.present.isIgnored) ||
      ["example", "sample", "dist"].some((ending) => this.#paths.has(`${old}.${ending}`));
    if (isMade) return undefined;
    const successor = past.moves.get(old) ?? this.#paths.successorOf(old);
    return { citation, gone: old, wasIn: old, successor };
  }

  #manifests(verb: string | undefined): { path: string; names: string[] }[] {
    const { tree } = this.present;
    this.#scripts ??= tree.list().filter((path) => definesScripts(path))
      .map((path) => ({ path, names: scriptsIn(path, tree.read(path) ?? "") }));
    return this.#scripts.filter(({ path }) => definesScripts(path, verb));
  }

  /** The latest earlier file that defined each name. */
  async #origins(unresolved: readonly Citation[], past: Past): Promise<Map<string, Origin>> {
    const sought = new Map(
      unresolved.flatMap(keysOf).filter((it) => it.kind === "script" || this.#absent.has(it.word))
        .map((it) => [it.key, it]),
    );
    const finder = new WordFinder(new Set([...sought.values()].map(({ word }) => word)));
    const origins = new Map<string, Origin>();
    for (const { path, age, read } of past.versions) {
      if (sought.size === 0) break;
      const text = isWorkingFile(path) && roleOf(path) !== "fixture" ? read() : undefined;
      if (text === undefined) continue;
      const [words, scripts] = [finder.foundIn(text), scriptsIn(path, text)];
      if (words.size + scripts.length === 0) continue;
      const here = [...sought.values()].filter(({ kind, word, verb }) =>
        kind === "script" ? definesScripts(path, verb) && scripts.includes(word) : words.has(word)
      );
      const symbols = new Set(here.filter(({ kind }) => kind === "symbol").map(({ word }) => word));
      const declared = symbols.size > 0 ? await declaredIn({ path, text }, symbols) : [];
      for (
        const it of here.filter((it) => declared.includes(it.word) || isDefined(it, { path, text }))
      ) {
        const after = this.present.tree.read(past.moves.get(path) ?? path) ?? "";
        origins.set(it.key, {
          age,
          wasIn: path,
          successor: successorOf(it.word, { before: text, after }),
        });
        sought.delete(it.key);
      }
    }
    return origins;
  }
}

type Origin = Pick<DeadReference, "wasIn" | "successor"> & { age: number };

/** One name that is looked for in the past. */
interface Sought extends Pick<Reference, "kind" | "verb"> {
  key: string;
  word: string;
}

function isPath({ kind }: Reference): boolean {
  return kind === "path" || kind === "link";
}

function isCode(path: string): boolean {
  return /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|vue|svelte|proto|erb|mdx?)$/.test(path);
}

/** The words that must occur in the project for a reference to resolve. */
export function wordsOf({ kind, name }: Reference): string[] {
  if (kind === "symbol") return (name.match(/\w+/g) ?? []).filter(({ length }) => length > 3);
  if (kind === "route") {
    return name.split("/").filter((it) => /^[a-z][\w-]{3,}$/i.test(it)).slice(-1);
  }
  return kind === "variable" ? [name] : kind === "flag" ? [name.slice(2)] : [];
}

function keysOf(reference: Reference): Sought[] {
  const { kind, name, verb } = reference;
  return (kind === "script" ? [name] : wordsOf(reference))
    .map((word) => ({ kind, verb, word, key: `${kind} ${kind === "script" ? verb : ""} ${word}` }));
}

/** Whether the way in which a file writes a word shows it to have been the project's own. */
function isDefined(
  { kind, word }: Sought,
  { path, text }: { path: string; text: string },
): boolean {
  if (kind === "script") return true;
  if (roleOf(path) !== "source") return false;
  const escaped = RegExp.escape(word);
  if (kind === "variable") return !/^\.github\//.test(path);
  if (kind === "route") {
    return isCode(path) && new RegExp(`["'][\\w/:{}<>.-]*/${escaped}[/"']`).test(text);
  }
  if (kind === "flag") return isCode(path) && new RegExp(`["'](--)?${escaped}["' =]`).test(text);
  // A key of a setting or of a payload is declared by a string.
  return /^[a-z]+_/.test(word) && isCode(path) && new RegExp(`["']${escaped}["',]`).test(text);
}
