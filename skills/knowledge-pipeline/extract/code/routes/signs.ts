/** Finds the code at which tracing starts, by the names that the frameworks list. */
import type { Call, Compound, Import, Module, Node } from "../../../../../lib/model/form.ts";
import { is, lastName, operandsOf, walk } from "../../../../../lib/model/nodes.ts";
import type { Framework } from "../../frameworks/framework.ts";

/** What may follow the name in a call: its bracket, type arguments or a comment. */
const OPENS = String.raw`(?:\?\.|!)?\s*(?:[(<#]|::<|/[*/])`;
/** How the name of a variable ends that is taken for a router before anything is traced. */
const ROUTER_NAME = String.raw`(?:\bapp|App|[rR]outer|\bfastify|\bserver|[mM]ux|[gG]roup)`;
const IS_ROUTER_NAME = new RegExp(`${ROUTER_NAME}$`);

/** The signs of one language's frameworks. */
export class Signs {
  readonly #names = new Set<string>();
  /** What must stand before a name, for signs such as `gin.New`. */
  readonly #qualified = new Map<string, string[]>();
  readonly #annotations = new Set<string>();
  /** The fewest arguments with which a call of each name counts. */
  readonly #calls = new Map<string, number>();
  /** The same for the methods that much else has too, such as `get`. */
  readonly #common = new Map<string, number>();
  readonly #files: RegExp[];

  constructor(frameworks: readonly Framework[]) {
    this.#files = frameworks.flatMap(({ files }) => files ?? []);
    for (const sign of frameworks.flatMap(({ signs = [] }) => signs)) {
      const [name, count] = sign.split("/");
      const [owner, member] = name.split(".");
      if (owner && member) {
        this.#qualified.set(member, [...this.#qualified.get(member) ?? [], owner]);
      }
      if (name.startsWith("@")) this.#annotations.add(name.slice(1));
      else if (count === undefined) this.#names.add(name);
      else {
        const [calls, word] = name.startsWith(".")
          ? [this.#common, name.slice(1)]
          : [this.#calls, name];
        calls.set(word, Math.min(Number(count), calls.get(word) ?? Infinity));
      }
    }
  }

  /** Whether a file has to do with routes by its path alone. */
  inPath(path: string): boolean {
    return this.#files.some((pattern) => pattern.test(path));
  }

  /** Whether tracing starts at a file. */
  inFile({ body, imports }: Module): boolean {
    return body.some((node) => this.isDirective(node)) ||
      this.#some(body, imports, (node) => this.#isCommon(node) && looksRouted(node));
  }

  /** Whether some code may touch a router, given that tracing has reached its file. */
  inCode(code: Node | readonly Node[], imports: readonly Import[]): boolean {
    return this.#some(code, imports, (node) => this.#isCommon(node));
  }

  /** Matches the text of every file in which {@link inFile} can find a sign, and of some others. */
  get textFilter(): RegExp {
    const either = (names: Iterable<string>): string =>
      `\\b(?:${[...names].map((name) => name.replace(".", "\\W+")).join("|") || "$^"})\\b`;
    const [calls, common] = [either(this.#calls.keys()), either(this.#common.keys())];
    return new RegExp(
      [
        either(this.#names),
        `[@[:.,\\\\]\\s*${either(this.#annotations)}`,
        `${calls}${OPENS}`,
        `${ROUTER_NAME}(?:\\s|[!?)]|//.*|/\\*.*?\\*/){0,200}(?:\\.\\s*${common}|\\[)`,
        `${common}\\s*(?:<[^()]{0,300}>)?\\(\\s*(?:["'\`]/|/[*/])`,
        // Without brackets, or under another name.
        `(?:^|[{.;|])[ \\t]*${calls}[ \\t]+[^\\s=]`,
        `${either([...this.#calls.keys(), ...this.#annotations])}\\s+as\\s`,
      ].join("|"),
      "m",
    );
  }

  #some(
    code: Node | readonly Node[],
    imports: readonly Import[],
    counts: (call: Call) => boolean,
  ): boolean {
    const aliases = this.#aliasesIn(imports);
    let found = false;
    walk(
      code,
      (node) => !(found ||= this.#isSign(node, aliases) || (node.kind === "call" && counts(node))),
    );
    return found;
  }

  #isCommon({ callee, args, named = [] }: Call): boolean {
    // `router[method](path, handler)` names no method.
    const fewest = is(callee, "access")
      ? this.#common.get(callee.name)
      : operandsOf(callee, "[]") && 2;
    return fewest !== undefined && args.length + named.length >= fewest;
  }

  #isSign(node: Compound, aliases: ReadonlyMap<string, string>): boolean {
    switch (node.kind) {
      case "name":
        return this.#names.has(aliases.get(node.name) ?? node.name);
      case "access": {
        const owners = this.#qualified.get(node.name);
        const owner = owners && lastName(node.of);
        return this.#names.has(node.name) ||
          (!!owner && owners.includes(aliases.get(owner) ?? owner));
      }
      case "call": {
        const count = node.args.length + (node.named?.length ?? 0);
        const name = lastName(node.callee);
        if (name === "require") return this.#names.has(packageName(`${node.args[0]}`));
        return count >= (this.#calls.get(aliases.get(name) ?? name) ?? Infinity);
      }
      case "function":
        return this.isDirective(node.body[0]);
      case "declaration":
        return this.#names.has(node.name) || (node.annotations ?? []).some((annotation) => {
          const name = lastName(annotation);
          return this.#annotations.has(aliases.get(name) ?? name);
        });
      default:
        return false;
    }
  }

  /** Whether a statement is a directive that is a sign, such as `"use server"`. */
  isDirective(statement: Node | undefined): boolean {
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

/** Whether a call is made on a router by its name, or has a path and a handler as no client's has. */
function looksRouted({ callee, args }: Call): boolean {
  const receiver = is(callee, "access") ? callee.of : operandsOf(callee, "[]")?.[0];
  if (!is(receiver, "call") && IS_ROUTER_NAME.test(lastName(receiver))) return true;
  const [path, last] = [args[0], args.at(-1)];
  return is(callee, "access") && typeof path === "string" && path.startsWith("/") &&
    (is(last, "function") || is(last, "access"));
}

/** A specifier without its registry and version. */
export function libraryName(specifier: string): string {
  return specifier.replace(/^(?:npm|jsr|node):|\/v\d+$|(?<=\w)@[\^~]?\d[\d.]*/g, "")
    .replace(/::|\\/g, ".");
}

function packageName(specifier: string): string {
  return libraryName(specifier).split("/").at(-1) ?? "";
}
