/** Finds the code at which tracing starts, by the names that the frameworks list. */
import type { Compound, Import, Node } from "../../../../../lib/model/form.ts";
import { is, lastName, walk } from "../../../../../lib/model/nodes.ts";
import type { Framework } from "../../frameworks/framework.ts";

/** What may follow the name in a call: its bracket, type arguments or a comment. */
const OPENS = String.raw`(?:\?\.|!)?\s*(?:[(<#]|::<|/[*/])`;
/** The rest of a call that has one plain argument at most, and no block after it. */
const ONE_ARGUMENT = String.raw`(?:[\w.$\s]*|"[^"\n]*"|'[^'\n]*')\)(?![ \t]*(?:do\b|\{))`;

/** The signs of one language's frameworks. */
export class Signs {
  readonly #names = new Set<string>();
  readonly #annotations = new Set<string>();
  /** The fewest arguments with which a call of each name counts. */
  readonly #calls = new Map<string, number>();
  readonly #files: RegExp[];

  constructor(frameworks: readonly Framework[]) {
    this.#files = frameworks.flatMap(({ files }) => files ?? []);
    for (const sign of frameworks.flatMap(({ signs = [] }) => signs)) {
      const [name, count] = sign.split("/");
      if (name.startsWith("@")) this.#annotations.add(name.slice(1));
      else if (count === undefined) this.#names.add(name);
      else this.#calls.set(name, Math.min(Number(count), this.#calls.get(name) ?? Infinity));
    }
  }

  /** Whether a file has to do with routes by its path alone. */
  inPath(path: string): boolean {
    return this.#files.some((pattern) => pattern.test(path));
  }

  /** Whether some code of a file with these imports shows a sign. */
  inCode(code: Node | readonly Node[], imports: readonly Import[]): boolean {
    const aliases = this.#aliasesIn(imports);
    let found = false;
    walk(code, (node) => !(found ||= this.#isSign(node, aliases)));
    return found || [code].flat().some((node) => this.#isDirective(node));
  }

  /** Matches the text of every file in which {@link inCode} can find a sign, and of some others. */
  get textFilter(): RegExp {
    const either = (names: Iterable<string>): string =>
      `\\b(?:${[...names].map((name) => name.replace(".", "\\W+")).join("|") || "$^"})\\b`;
    const taking = (several: boolean): string =>
      either(this.#calls.keys().filter((name) => (this.#calls.get(name)! > 1) === several));
    const anyCall = either(this.#calls.keys());
    return new RegExp(
      [
        either(this.#names),
        `[@[:.,]\\s*${either(this.#annotations)}`,
        `${taking(false)}${OPENS}`,
        `(?:${taking(true)}|\\])${OPENS}(?!${ONE_ARGUMENT})`,
        // Without brackets, or under another name.
        `(?:^|[{.;|])[ \\t]*${anyCall}[ \\t]+[^\\s=]`,
        `${either([...this.#calls.keys(), ...this.#annotations])}\\s+as\\s`,
      ].join("|"),
      "m",
    );
  }

  #isSign(node: Compound, aliases: ReadonlyMap<string, string>): boolean {
    switch (node.kind) {
      case "name":
        return this.#names.has(aliases.get(node.name) ?? node.name);
      case "access": {
        const owner = lastName(node.of);
        return this.#names.has(node.name) ||
          this.#names.has(`${aliases.get(owner) ?? owner}.${node.name}`);
      }
      case "call": {
        const count = node.args.length + (node.named?.length ?? 0);
        // `router[method](path, handler)` names no method.
        if (is(node.callee, "operation")) return node.callee.operator === "[]" && count > 1;
        const name = lastName(node.callee);
        if (name === "require") return this.#names.has(packageName(`${node.args[0]}`));
        return count >= (this.#calls.get(aliases.get(name) ?? name) ?? Infinity);
      }
      case "function":
        return this.#isDirective(node.body[0]);
      case "declaration":
        return this.#names.has(node.name) || (node.annotations ?? []).some((annotation) => {
          const name = lastName(annotation);
          return this.#annotations.has(aliases.get(name) ?? name);
        });
      default:
        return false;
    }
  }

  #isDirective(statement: Node | undefined): boolean {
    return typeof statement === "string" && this.#names.has(statement);
  }

  /** What each imported name is called where it comes from. */
  #aliasesIn(imports: readonly Import[]): Map<string, string> {
    const aliases = new Map<string, string>();
    for (const { specifier, names } of imports) {
      for (const { imported, local } of names) {
        const isWhole = imported === "*" || imported === "default";
        if (isWhole && specifier.startsWith(".")) continue;
        if (isWhole || imported !== local) {
          aliases.set(local, isWhole ? packageName(specifier) : imported);
        }
      }
    }
    return aliases;
  }
}

/** A specifier without its registry and version. */
export function libraryName(specifier: string): string {
  return specifier.replace(/^(?:npm|jsr|node):|\/v\d+$|(?<=\w)@[\^~]?\d[\d.]*/g, "")
    .replace(/::|\\/g, ".");
}

function packageName(specifier: string): string {
  return libraryName(specifier).split("/").at(-1) ?? "";
}
