/** From the names in prose to the project's files, folders and declarations. */

import { posix } from "node:path";
import { placesOf, type Reference } from "../../../lib/documents/references.ts";
import { languageOf, roleOf } from "../../../lib/languages/table.ts";
import { ownName } from "../../../lib/model/nodes.ts";
import type { CodeSymbol } from "../../../lib/syntax/outline/types.ts";
import { splitIdentifier } from "../../../lib/text/words.ts";
import type { CodeVersion } from "../code/version.ts";
import { isAtOrBelow, selfAndFolders } from "../evidence/citations.ts";
import { partFormatOf, type Target } from "../evidence/locator.ts";

/** So many files that mention a name are all read. Past that, the binder is asked in a few. */
const MOST_READ = 24;
const MOST_ASKED = 6;
/** A bare name that only one of these has is more likely a column, a key or a library's. */
const NEEDS_OWNER = new Set(["field", "member", "accessor", "namespace"]);

type Declared = Required<Target>;

/** Everything is worked out on demand and only once. */
export class ProjectNames {
  readonly #files: ReadonlySet<string>;
  readonly #entries: ReadonlySet<string>;
  readonly #byBaseName: Map<string, string[]>;
  #mentions: Map<string, string[]> | undefined;

  /** `words` are all that will be asked for, so that the code is searched only once. */
  constructor(readonly version: CodeVersion, private readonly words: ReadonlySet<string>) {
    this.#files = new Set(version.tree.list());
    this.#entries = new Set(version.tree.list().flatMap(selfAndFolders));
    this.#byBaseName = Map.groupBy(this.#entries, (path) => posix.basename(path));
  }

  isFile(path: string): boolean {
    return this.#files.has(path);
  }

  has(path: string): boolean {
    return this.#entries.has(path);
  }

  countCalled(baseName: string): number {
    return this.#byBaseName.get(baseName)?.length ?? 0;
  }

  /** The files and folders that a path may mean: one from where it is written, else by its end. */
  pathsOf(reference: Pick<Reference, "kind" | "name">, document: string): string[] {
    // Before source code `~/` is an alias for the project, and elsewhere a person's home.
    if (reference.name.startsWith("~/.")) return [];
    const place = placesOf(reference, document).find((path) => this.has(path));
    if (place !== undefined) return [place];
    const end = reference.name.replace(/^[@~.]?\/|\/$/g, "");
    return this.#byBaseName.get(posix.basename(end))?.filter((it) => it.endsWith(`/${end}`)) ?? [];
  }

  /** Whether any code, schema or settings file has the word. */
  isMentioned(word: string): boolean {
    return this.#mentioning(word).length > 0;
  }

  /** The one declaration that a dotted name means. Of several, one in or below `near` counts. */
  async declarationOf(name: string, near: readonly string[]): Promise<Declared | undefined> {
    const found = await this.version.once(
      `declarations of ${name}`,
      () => this.#declarations(name),
    );
    const nearby = found.filter(({ path }) => near.some((place) => isAtOrBelow(path, place)));
    return [found, nearby].find(({ length }) => length === 1)?.[0];
  }

  async #declarations(name: string): Promise<Declared[]> {
    const [first, ...rest] = name.split(".").map((word) =>
      this.#mentioning(word).filter(languageOf)
    );
    const all = rest.reduce((all, each) => [...new Set(all).intersection(new Set(each))], first);
    // What a test declares under a name that the product has too is a stand-in, and slow to read.
    const isInProduct = this.#mentioning(ownName(name)).some(isProduct);
    const files = isInProduct ? all.filter(isProduct) : all;
    const bound = await this.#bound(name, files);
    if (bound === "library") return [];
    const namesakes = files.filter((path) => name.split(".").some((it) => isNamedAfter(path, it)));
    const found: Declared[] = [];
    const read = files.length <= MOST_READ ? files : namesakes.slice(0, MOST_READ);
    for (const path of new Set([...bound, ...isInProduct ? read : []])) {
      const symbols = (await this.version.outline(path))?.symbols ?? [];
      // Where several files have `API_URL`, one that keeps a private copy is not its home.
      const mayBePrivate = files.length === 1 || /[a-z]/.test(name);
      const meant = symbols.filter((it) =>
        isCalled(it, { name, path }) && (it.exported || mayBePrivate)
      );
      found.push(...meant.map((symbol) => ({ path, name: symbol.name })));
    }
    return found;
  }

  /** The files that declare what the name means where it is used, unless that is a library. */
  async #bound(name: string, users: readonly string[]): Promise<string[] | "library"> {
    const sizeOf = (path: string): number => this.version.text(path)?.length ?? 0;
    // Any user tells what the name means, and a short one is parsed soonest.
    const asked = users.toSorted((a, b) => sizeOf(a) - sizeOf(b)).slice(0, MOST_ASKED);
    const declaring: string[] = [];
    let imported = 0;
    for (const path of asked) {
      const binder = await this.version.binder(path);
      const [head, ...members] = name.split(".");
      const meaning = members.reduce(
        (owner, member) => owner && binder.member(owner, member),
        binder.lookUp(head, { path }),
      );
      if (Array.isArray(meaning)) {
        // A name that many files declare for themselves, such as `onSubmit`, means none of them.
        const paths = meaning.map((found) => found.path);
        declaring.push(...paths.filter((it) => it !== path || users.length <= MOST_READ));
      } else if (meaning?.kind === "name" && meaning.from !== undefined) imported++;
    }
    return imported > declaring.length ? "library" : declaring;
  }

  #mentioning(word: string): string[] {
    if (!this.#mentions) {
      this.#mentions = new Map([...this.words].map((wanted) => [wanted, []]));
      for (const path of [...this.#files].filter(holdsNames)) {
        for (const found of this.version.tree.read(path)?.match(/[A-Za-z_]\w*/g) ?? []) {
          const paths = this.#mentions.get(found);
          if (paths && paths.at(-1) !== path) paths.push(path);
        }
      }
    }
    return this.#mentions.get(word) ?? [];
  }
}

/** `store.Open` is the `Open` in the folder or file `store`, and `A.b` may be `App.A.b`. */
function isCalled(symbol: CodeSymbol, { name, path }: Declared): boolean {
  if (!name.includes(".")) return ownName(symbol.name) === name && !NEEDS_OWNER.has(symbol.kind);
  const holders = [posix.dirname(path), path.replace(/\.\w+$/, "")];
  return holders.some((it) => `.${it.replaceAll("/", ".")}.${symbol.name}`.endsWith(`.${name}`));
}

function isProduct(path: string): boolean {
  return roleOf(path) === "source";
}

/** The data of tests, such as recorded responses, can be most of a repository. */
function holdsNames(path: string): boolean {
  return languageOf(path) !== undefined ||
    ((partFormatOf(path) ?? "sections") !== "sections" && isProduct(path));
}

function isNamedAfter(path: string, name: string): boolean {
  const stem = posix.basename(path).split(".")[0];
  return splitIdentifier(stem).join("") === splitIdentifier(name).join("");
}
