import type { Declaration, Dialect } from "../dialects/dialect.ts";
import { FINGERPRINT_SCHEME } from "../fingerprint.ts";
import { SourceRefused } from "../limits.ts";
import { digest, edited } from "../tree/hash.ts";
import { group, type Syntax, token } from "../tree/syntax.ts";
import type { Link } from "./_links.ts";
import type { CodeSymbol } from "./types.ts";

/** A chain of constants that each read the one before costs the square of its length. */
const MAX_CONSTANT_READS = 5_000_000;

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

  constructor(
    readonly byName: ReadonlyMap<string, Declaration[]>,
    readonly links: ReadonlyMap<Declaration, Link[]>,
    readonly dialect: Dialect,
  ) {}

  /** Both fingerprints of the symbol `name`, which `declarations` make up. */
  of(
    name: string,
    declarations: Declaration[],
  ): Pick<CodeSymbol, "fingerprint" | "bodyFingerprint"> {
    const constants = this.#constantsRead(name, declarations);
    const finish = (parts: Syntax[]): string =>
      fingerprintOf(group("symbol", [this.#merge(declarations, parts), ...constants]));
    return {
      fingerprint: finish(declarations.map((it) => group("whole", partsOf(it)))),
      bodyFingerprint: finish(declarations.map((it) => this.#anonymous(it))),
    };
  }

  /** Repeated assignments keep their order. A getter and its setter have none. */
  #merge(declarations: Declaration[], parts: Syntax[]): Syntax {
    const seen = new Map<string, number>();
    declarations.forEach(({ kind, isValue }, index) => {
      const isOrdered = isValue || (this.dialect.orderedOverloads && kind !== "accessor");
      const repeats = isOrdered ? seen.get(kind) ?? 0 : 0;
      seen.set(kind, repeats + 1);
      parts[index].rank = 1 + repeats;
    });
    return group("declarations", parts);
  }

  /** A declaration without its visibility, and with its own and its owners' names blanked. */
  #anonymous(declaration: Declaration): Syntax {
    const { path, nameNode } = declaration;
    const parts = partsOf(declaration);
    const edits: [Syntax, Syntax | undefined][] = [];
    if (nameNode) edits.push([nameNode, token("\0name", nameNode)]);
    for (const { words, length, target } of this.links.get(declaration) ?? []) {
      if (target !== undefined && target !== path[0] && !target.startsWith(`${path[0]}.`)) continue;
      // A name from another file counts only as an owner, as the receiver's type does in Go.
      const own = target === undefined ? path.slice(0, -1) : path;
      for (const word of words.slice(0, length)) {
        const depth = own.indexOf(word.text);
        if (depth !== -1) edits.push([word, token(`\0${path.length - depth}`, word)]);
      }
    }
    for (const part of parts) this.#hideVisibility(part, edits, 2);
    return group("body", parts.flatMap((part) => edited(part, edits) ?? []));
  }

  #hideVisibility(node: Syntax, edits: [Syntax, Syntax | undefined][], depth: number): void {
    if (this.dialect.visibility.has(node.type)) edits.push([node, undefined]);
    else if (depth > 0 && node.field !== "body") {
      for (const child of node.children) this.#hideVisibility(child, edits, depth - 1);
    }
  }

  #constantsRead(name: string, declarations: Declaration[]): Syntax[] {
    const reached = this.#namesRead(declarations);
    const shares: Syntax[] = [];
    for (const target of reached) {
      const constant = target === name ? undefined : this.#constant(target);
      if (!constant) continue;
      shares.push(constant.share);
      for (const next of constant.reads) reached.add(next);
      this.#reads += constant.reads.size;
    }
    if (this.#reads <= MAX_CONSTANT_READS) return shares;
    throw new SourceRefused("too-deep", "its constants are built on each other too deeply");
  }

  #constant(name: string): Constant | undefined {
    if (this.#constants.has(name)) return this.#constants.get(name);
    const values = this.byName.get(name)?.filter((it) => it.isValue) ?? [];
    let constant: Constant | undefined;
    if (values.length > 0) {
      const label = token(values[0].path.at(-1) ?? "", values[0].node);
      const share = group("constant", [label, ...values.map((it) => this.#anonymous(it))]);
      share.rank = 1;
      constant = { share, reads: this.#namesRead(values) };
    }
    this.#constants.set(name, constant);
    return constant;
  }

  #namesRead(declarations: Declaration[]): Set<string> {
    const names = new Set<string>();
    for (const declaration of declarations) {
      for (const { target, words } of this.links.get(declaration) ?? []) {
        // An annotation `order: Order` does not read a constant that is also called `Order`.
        if (target !== undefined && words[0].type !== "type_identifier") names.add(target);
      }
    }
    return names;
  }
}

/** Each part is wrapped, since the rank it has among its siblings in the file does not apply. */
function partsOf({ context = [], node }: Declaration): Syntax[] {
  return [...context, node].map((part) => part.rank === 0 ? part : group("part", [part]));
}
