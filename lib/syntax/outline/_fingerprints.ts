/**
 * A symbol's fingerprint covers its declaration and the values that it reads from its own file, and
 * those that they read. Reading `LIMITS.daily` covers only that property. A value includes the
 * statements that fill it when its file loads, such as `RATES.set(...)` or a static block, but not
 * what a function does to it.
 *
 * The body fingerprint leaves out the symbol's visibility, its name and its class's name. It is how
 * a moved or renamed symbol is found.
 */

import type { Dialect } from "../../languages/dialect.ts";
import { FINGERPRINT_SCHEME } from "../fingerprint.ts";
import { MAX_LINKS, SourceRefused } from "../limits.ts";
import { digest, type Edit, edited } from "../tree/hash.ts";
import { group, type Syntax, token } from "../tree/syntax.ts";
import type { Site } from "./_site.ts";

/** Visibility is a child of a declaration, or of its list of modifiers. */
const VISIBILITY_DEPTH = 2;

/** A name with a value: its share in its readers' fingerprints, and the names it reads itself. */
interface Constant {
  share: Syntax;
  reads: ReadonlySet<string>;
}

/** The fingerprint of a canonical tree. */
export function fingerprintOf(node: Syntax): string {
  return `${FINGERPRINT_SCHEME}:${digest(node)}`;
}

/** Makes the fingerprints of one file's symbols. */
export class Fingerprinter {
  readonly #constants = new Map<string, Constant | undefined>();
  #reads = 0;

  constructor(readonly byName: ReadonlyMap<string, Site[]>, readonly dialect: Dialect) {}

  /** Both fingerprints of the symbol that `sites` make up. */
  of(sites: Site[]): { whole: string; body: string } {
    const constants = this.#constantsRead(sites);
    const finish = (parts: Syntax[]): string =>
      fingerprintOf(group("symbol", [this.#merge(sites, parts), ...constants]));
    return {
      whole: finish(sites.map((site) => group("whole", site.parts.map(unranked)))),
      body: finish(sites.map((site) => this.#anonymous(site))),
    };
  }

  /** Repeated assignments keep their order. A getter and its setter have none. */
  #merge(sites: Site[], parts: Syntax[]): Syntax {
    if (sites.length === 1) return parts[0];
    const seen = new Map<string, number>();
    sites.forEach(({ kind, isValue }, index) => {
      const isOrdered = isValue || (this.dialect.orderedOverloads && kind !== "accessor");
      const repeats = isOrdered ? seen.get(kind) ?? 0 : 0;
      seen.set(kind, repeats + 1);
      parts[index].rank = 1 + repeats;
    });
    return group("declarations", parts);
  }

  /** A declaration without its visibility, and with its own and its owners' names blanked. */
  #anonymous({ path, kind, isValue, nameNode, parts, links }: Site): Syntax {
    const edits: Edit[] = [];
    // Without its name, a deleted `price: number` would seem to have moved to `quantity: number`.
    const isLittleButName = kind === "member" || (kind === "field" && !isValue);
    if (nameNode && !isLittleButName) {
      edits.push({ target: nameNode, by: token("\0name", nameNode) });
    }
    for (const { words, length, target } of links) {
      if (target !== undefined && !target.startsWith(path[0])) continue;
      for (let index = 0; index < length; index++) {
        const word = words[index];
        const depth = path.indexOf(word.text);
        // A name from another file counts only as an owner, as the receiver's type does in Go.
        if (depth === -1 || (target === undefined && depth === path.length - 1)) continue;
        edits.push({ target: word, by: token(`\0${path.length - depth}`, word) });
      }
    }
    for (const part of parts) this.#hideVisibility(part, edits, VISIBILITY_DEPTH);
    const kept: Syntax[] = [];
    for (const part of parts) {
      const rest = edited(part, edits);
      if (rest) kept.push(unranked(rest));
    }
    return group("body", kept);
  }

  #hideVisibility(node: Syntax, edits: Edit[], depth: number): void {
    if (this.dialect.visibility.has(node.type)) edits.push({ target: node, by: undefined });
    else if (depth > 0 && node.field !== "body") {
      for (const child of node.children) this.#hideVisibility(child, edits, depth - 1);
    }
  }

  #constantsRead(sites: Site[]): Syntax[] {
    const reached = namesRead(sites);
    const shares: Syntax[] = [];
    for (const target of reached) {
      const constant = target === sites[0].name ? undefined : this.#constant(target);
      if (!constant) continue;
      shares.push(constant.share);
      for (const next of constant.reads) reached.add(next);
      this.#reads += constant.reads.size;
    }
    if (this.#reads <= MAX_LINKS) return shares;
    throw SourceRefused.tooEntangled();
  }

  #constant(name: string): Constant | undefined {
    if (this.#constants.has(name)) return this.#constants.get(name);
    const values = this.byName.get(name)?.filter((site) => site.isValue) ?? [];
    let constant: Constant | undefined;
    if (values.length > 0) {
      const label = token(values[0].path.at(-1) ?? "", values[0].node);
      const share = group("constant", [label, ...values.map((site) => this.#anonymous(site))]);
      share.rank = 1;
      constant = { share, reads: namesRead(values) };
    }
    this.#constants.set(name, constant);
    return constant;
  }
}

function namesRead(sites: Site[]): Set<string> {
  const names = new Set<string>();
  for (const { links } of sites) {
    for (const { target, words } of links) {
      // An annotation `order: Order` does not read a constant that is also called `Order`.
      if (target !== undefined && words[0].type !== "type_identifier") names.add(target);
    }
  }
  return names;
}

/** The rank that a node has among its siblings in the file does not apply in a symbol. */
function unranked(part: Syntax): Syntax {
  return part.rank === 0 ? part : group("part", [part]);
}
