/** Tells a guard that was renamed from another that took its place. */
import { sha256 } from "../../../../../lib/hash.ts";
import { namesOf } from "../../../../../lib/model/declarations.ts";
import type { Func, Node } from "../../../../../lib/model/form.ts";
import { is, shapeOf, walk } from "../../../../../lib/model/nodes.ts";
import type { Guard } from "./guards.ts";
import type { Program } from "./program.ts";
import { type Class, type Closure, makingOf, type Value } from "./values.ts";

const DIGEST_LENGTH = 12;

/** One function stands before many routes. */
const digests = new WeakMap<Func, string>();

/** A digest of what guards do and are given, whatever they and their variables are called. */
export function digestOfGuards(program: Program, guards: readonly Guard[]): string {
  const codes = guards.map(({ value, source, waives, arguments: shown }) => {
    const making = makingOf(value);
    // What a wrapper is given is the handler, which is no part of it.
    const isWrapper = value.kind === "library" && value.name === making?.name;
    const given = isWrapper ? [] : [...making?.args ?? [], ...making?.named?.values() ?? []];
    const parts = [source, ...given.filter((it) => it.kind === "function")];
    return [waives, shown, ...parts.map((it) => codeOf(program, it))].join();
  });
  return sha256(codes.sort().join("\n"), DIGEST_LENGTH);
}

/** What cannot be seen into is known by its name alone. */
function codeOf(program: Program, value: Value): string {
  if (value.kind === "function") return codeOfFunction(program, value);
  if (value.kind === "class") return codeOfClass(program, value);
  return value.kind === "text" ? value.text : "name" in value ? `${value.name}` : value.kind;
}

function codeOfClass(program: Program, { declaration, methods }: Class): string {
  const { bases, members = [] } = declaration;
  const fields = members.filter((it) => !is(it, "declaration") || !is(it.value, "function"));
  return [shapeOf([bases, fields]), ...methods.map((it) => codeOfFunction(program, it))].join();
}

/** Names from outside stay: `role === ADMIN` is not `role === MEMBER`. */
function codeOfFunction({ modules }: Program, closure: Closure): string {
  const known = digests.get(closure.func);
  if (known) return known;
  const code = [...closure.func.parameters, ...modules.bodyOf(closure)];
  const locals: string[] = [];
  walk(code, (node) => {
    if (node.kind === "declaration") locals.push(...namesOf(node));
  });
  const numbered = (node: Node): unknown =>
    (is(node, "name") || is(node, "declaration")) && locals.includes(node.name)
      ? { ...node, name: locals.indexOf(node.name) }
      : node;
  const digest = sha256(shapeOf(code, numbered), DIGEST_LENGTH);
  digests.set(closure.func, digest);
  return digest;
}
