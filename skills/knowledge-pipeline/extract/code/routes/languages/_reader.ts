import type { ParsedFile, SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import type { Notes, Step } from "../notes.ts";
import { childrenOf, flatten, is } from "./_steps.ts";

/** Turns one type of node into a step. */
export type Rule = (node: SyntaxNode, reader: Reader) => Step;

/** Touching nodes is slow, so text decides what is worth reading. */
export interface Signs {
  /** Whether the file may declare, mount or pass on a router. */
  wires(file: ParsedFile): boolean;
  /** Matches in a file that may hold a path constant or a re-export. */
  offersValues: RegExp;
  /** In a file that wires, matches inside each function whose body is needed. Global. */
  neededBody: RegExp;
}

/** How one language is read. */
export interface Grammar extends Signs {
  /** By node type. A node without a rule is `null`, and its children are not visited. */
  rules: Record<string, Rule | undefined>;
  /** Rules for top-level imports, which run last and only if they mention a name in use. */
  imports: Record<string, Rule | undefined>;
  /** Modules whose names every file sees. */
  wildcards?: string[];
}

/** Deeper code is not followed. A chain of calls takes two levels for each link. */
const MAX_DEPTH = 1600;
/** A function this short may be no more than a way to reach a constant. */
const SHORT_FUNCTION = 200;
/** A getter, or a function that makes a path or gives the settings. */
const GIVES_PATH_OR_SETTINGS =
  /^get[^(]+\(\)[^{]*\{returnthis\.|(?:return|=>)[^{}]{0,80}(?:f?["'`]\/|\+|`\$)|Settings\(|format!\("\//;
/** A callback such as `|cfg| users(cfg)` shows no other sign of the router that it passes on. */
const FORWARDS_ITS_ARGUMENT = /^(?:async|move)?(?:function|func)?[(|]?(\w+)\b[^]*\((?:&mut)?\1[,)]/;
/** A longer literal is read only if it holds a path. */
const LONG_LITERAL = 2000;

/** Reads one file into notes. */
export class Reader {
  readonly wires: boolean;
  readonly wildcards: string[] = [];
  /** The class being read. */
  owner: string | undefined;
  readonly #grammar: Grammar;
  readonly #used = new Set<string>();
  readonly #neededOffsets: number[];
  #depth = 0;
  #tooDeep = false;

  constructor(readonly file: ParsedFile, { grammar, wires }: { grammar: Grammar; wires: boolean }) {
    this.#grammar = grammar;
    this.wires = wires;
    this.#neededOffsets = wires
      ? Array.from(file.text.matchAll(grammar.neededBody), (m) => m.index)
      : [];
  }

  read(): Notes | undefined {
    const imports: [Rule, SyntaxNode][] = [];
    const read: Step[] = [];
    for (const node of this.file.root.namedChildren) {
      const rule = this.#grammar.imports[node.type];
      if (rule) imports.push([rule, node]);
      else read.push(this.step(node));
    }
    const steps = flatten(read).filter((step) => this.wires || offersValue(step));
    const imported = flatten(imports.map(([rule, node]) => rule(node, this)));
    if (steps.length + imported.length + this.wildcards.length === 0) return undefined;
    const wildcards = [...this.#grammar.wildcards ?? [], ...this.wildcards];
    return {
      steps: [...imported, ...steps],
      ...!this.wires && { onlyOffersValues: true },
      ...this.wires && this.#tooDeep && { tooDeep: true },
      ...wildcards.length > 0 && { wildcards },
    };
  }

  step(node: SyntaxNode | null | undefined): Step {
    const rule = node && this.#grammar.rules[node.type];
    if (!rule) return null;
    if (this.#depth > MAX_DEPTH) {
      this.#tooDeep = true;
      return null;
    }
    this.#depth++;
    const step = rule(node, this);
    this.#depth--;
    return step;
  }

  field(node: SyntaxNode, name: string): Step {
    return this.step(node.childForFieldName(name));
  }

  children(node: SyntaxNode | null | undefined): Step[] {
    return childrenOf(node).map((child) => this.step(child));
  }

  /** A use of a name, which keeps the import that declares it. */
  name(name: string): Step {
    this.#used.add(name);
    return { kind: "name", name };
  }

  uses(name: string): boolean {
    return this.#used.has(name);
  }

  usesAnyIn(text: string): boolean {
    return text.match(/[\p{L}\p{N}_$]+/gu)?.some((word) => this.#used.has(word)) ?? false;
  }

  /** Whether a function or class must be read in full. */
  needs(node: SyntaxNode): boolean {
    const { startIndex, endIndex } = node;
    const offsets = this.#neededOffsets;
    let low = 0;
    for (let high = offsets.length; low < high;) {
      const middle = (low + high) >> 1;
      if (offsets[middle] < startIndex) low = middle + 1;
      else high = middle;
    }
    if (offsets[low] < endIndex) return true;
    if (endIndex - startIndex > SHORT_FUNCTION * 4) return false;
    // Measured without layout, so that a formatter changes nothing.
    const code = node.text.replace(/[\s;]/g, "");
    return code.length < SHORT_FUNCTION &&
      (GIVES_PATH_OR_SETTINGS.test(code) || (this.wires && FORWARDS_ITS_ARGUMENT.test(code)));
  }

  /** Whether a literal list or object is data that no route comes from. */
  isData(node: SyntaxNode): boolean {
    const length = node.endIndex - node.startIndex;
    if (length < LONG_LITERAL || this.needs(node)) return false;
    return length > LONG_LITERAL * 25 || !/["'`]\/\w|prefix/i.test(node.text);
  }

  /** Reads the members of a class. */
  within<T>(owner: string | undefined, read: () => T): T {
    const outer = this.owner;
    this.owner = owner;
    const result = read();
    this.owner = outer;
    return result;
  }
}

function offersValue(step: Step): boolean {
  return is(step, "assign") || (is(step, "bind") && step.value !== null);
}

/** Rules that many grammars share. */
export const shared = {
  name: (node, reader) => reader.name(node.text),
  text: (node) => node.text,
  first: (node, reader) => reader.step(childrenOf(node)[0]),
  last: (node, reader) => reader.step(childrenOf(node).at(-1)),
  list: (node, reader) =>
    reader.isData(node) ? null : { kind: "list", items: reader.children(node) },
  spread: (node, reader) => ({ kind: "spread", of: reader.step(childrenOf(node)[0]) }),
  return: (node, reader) => {
    const value = reader.step(childrenOf(node)[0]);
    return value === null ? null : { kind: "return", value };
  },
} satisfies Record<string, Rule>;

/** The same rule for several node types, which are separated by spaces. */
export function forTypes(types: string, rule: Rule): Record<string, Rule> {
  return Object.fromEntries(types.split(/\s+/).map((type) => [type, rule]));
}
