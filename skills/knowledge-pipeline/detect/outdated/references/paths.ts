/** Whether the files and folders that documents name are in a set of paths. */

import { posix } from "node:path";
import { placesOf, type Reference } from "../../../../../lib/documents/references.ts";
import { folderOf } from "../../../../../lib/source/revision_tree.ts";

/** A link to a page may leave out its ending, or name its folder. */
const PAGE_ENDINGS = [".md", ".mdx", ".rst", ".adoc"];

/** The files of one or more states of a project, and the folders that hold them. */
export class PathSet {
  readonly #all = new Set<string>();
  readonly #byName = new Map<string, string[]>();

  constructor(files: Iterable<string>) {
    for (const file of files) {
      for (let path = file; path !== "" && !this.#all.has(path); path = folderOf(path)) {
        this.#all.add(path);
        const name = posix.basename(path);
        this.#byName.get(name)?.push(path) ?? this.#byName.set(name, [path]);
      }
    }
  }

  has(path: string): boolean {
    return this.#all.has(path);
  }

  /** The files and folders with this last name. */
  named(name: string): readonly string[] {
    return this.#byName.get(name) ?? [];
  }

  /** What a path or link in the document at `from` leads to. */
  resolve(reference: Pick<Reference, "kind" | "name">, from: string): string | undefined {
    const places = placesOf(reference, from);
    const pages = reference.kind === "link"
      ? places.flatMap((place) => PAGE_ENDINGS.map((it) => place.replace(/\.html$/, "") + it))
      : [];
    const exact = [...places, ...pages].find((path) => path === "." || this.#all.has(path));
    if (exact || reference.kind === "link") return exact;
    // People leave out the folders above the part that they are writing about.
    const tail = `/${reference.name.replace(/^(@\/|~\/|@|\.\/|\/)|\/$/g, "")}`;
    return this.named(posix.basename(tail)).find((path) => path.endsWith(tail));
  }

  /** The likeliest new place of what was at `old`: the same name, or the same but for its ending. */
  successorOf(old: string): string | undefined {
    const { dir, name, base, ext } = posix.parse(old);
    const retyped = ext === "" ? [] : [...this.#all].filter((path) => {
      const it = path.startsWith(posix.join(dir, `${name}.`)) && posix.parse(path);
      return it && it.name === name && it.dir === dir;
    });
    if (retyped.length === 1) return retyped[0];
    const folders = dir.split("/");
    // A move adds folders or drops some, or takes the file's own folder along.
    const related = this.named(base).filter((path) => {
      const own = folderOf(path).split("/");
      return own.at(-1) === folders.at(-1) || own.every((it) =>
        it === "" || folders.includes(it)
      ) ||
        folders.every((it) => it === "" || own.includes(it));
    });
    const [only, other] = related;
    return other === undefined ? only : undefined;
  }
}
