/** Shorthands for making steps. */
import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import type { Step } from "../notes.ts";

export { childrenOf, lineOf } from "../../values/read/reader.ts";

export function bind(name: string, value: Step, type?: Step): Step {
  return type ? { kind: "bind", name, value, type } : { kind: "bind", name, value };
}

export function member(of: Step, name: Step): Step {
  return of === null ? null : { kind: "member", of, name };
}

export function concat(parts: Step[]): Step {
  if (parts.every((part) => typeof part === "string")) return parts.join("");
  return parts.every((part) => part === null) ? null : { kind: "concat", parts };
}

export function either(options: Step[], branches?: true): Step {
  if (options.every((option) => option === null)) return null;
  return branches ? { kind: "either", options, branches } : { kind: "either", options };
}

export function list(items: Step[]): Step {
  return { kind: "list", items };
}

/** Steps that share the enclosing scope. */
export function sequence(steps: Step[]): Step {
  const flat = flatten(steps);
  return flat.length > 1 ? { kind: "block", steps: flat } : flat[0] ?? null;
}

/** Steps with a scope of their own. */
export function scoped(steps: Step[]): Step {
  const flat = flatten(steps);
  return flat.length > 0 ? { kind: "block", steps: flat, scoped: true } : null;
}

export function flatten(steps: Step[]): Step[] {
  return steps.flatMap((step) => {
    if (step === null) return [];
    return typeof step === "object" && step.kind === "block" && !step.scoped && !step.conditional
      ? step.steps
      : [step];
  });
}

/** Whether a step is of one kind. */
export function is<Kind extends Exclude<Step, string | null>["kind"]>(
  step: Step | undefined,
  kind: Kind,
): step is Extract<Step, { kind: Kind }> {
  return typeof step === "object" && step?.kind === kind;
}

/** Fills the `{}`, `{0}` and `{name}` of a Python or Rust format string. */
export function formatted(
  format: string,
  argument: (key: string | number) => Step,
): Step {
  let next = 0;
  return concat(
    format.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, index) => {
      if (index % 2 === 0) return piece;
      if (piece === "{{" || piece === "}}") return piece[0];
      const key = piece.slice(1, -1).split(/[:!]/)[0];
      return argument(key === "" ? next++ : /^\d+$/.test(key) ? Number(key) : key);
    }),
  );
}

/** Fills the `%s` of a Go or Python format string. */
export function percentFormatted(format: string, args: Step[]): Step {
  return concat(
    format.split(/(%[svd])/).map((piece, index) => index % 2 ? args[index >> 1] ?? null : piece),
  );
}

export function fieldText(node: SyntaxNode, field: string): string | undefined {
  return node.childForFieldName(field)?.text;
}

/** Steps that run only under some condition. */
export function conditional(steps: Step[], hasScope = false): Step {
  const flat = flatten(steps);
  if (flat.length === 0) return null;
  return { kind: "block", steps: flat, conditional: true, ...hasScope && { scoped: true } };
}
