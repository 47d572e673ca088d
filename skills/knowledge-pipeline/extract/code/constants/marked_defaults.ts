/** Defaults that are written in an annotation, an attribute or a struct tag. */
import type { Evaluator } from "../values/evaluate.ts";
import { type Call, type Expression, is, lastName, namedArgument } from "../values/expression.ts";
import type { Found } from "../values/notes.ts";

/** A default, and the key of its setting where the mark names one. */
export interface MarkedDefault {
  key?: string;
  value: Expression;
}

const spring = ({ args: [text] }: Call): MarkedDefault | undefined => {
  const placeholder = typeof text === "string" ? /\$\{([\w.-]+):([^]*)\}/.exec(text) : null;
  return placeholder ? { key: placeholder[1], value: placeholder[2] } : undefined;
};

const microProfile = (mark: Call): MarkedDefault | undefined => {
  const [key, value] = [namedArgument(mark, "name"), namedArgument(mark, "defaultValue")];
  return value === undefined
    ? undefined
    : { key: typeof key === "string" ? key : undefined, value };
};

const tag = ({ args: [value] }: Call): MarkedDefault | undefined =>
  value === undefined ? undefined : { value };

const clap = (mark: Call): MarkedDefault | undefined => {
  const value = namedArgument(mark, "default_value") ?? namedArgument(mark, "default_value_t");
  return value === undefined ? undefined : { value };
};

const READERS = new Map([
  ["Value", spring],
  ["ConfigProperty", microProfile],
  ["default", tag],
  ["envDefault", tag],
  ["env-default", tag],
  ["arg", clap],
  ["clap", clap],
  ["structopt", clap],
]);

/** The default that a field's marks give it. */
export function markedDefault(field: Found, evaluator: Evaluator): MarkedDefault | undefined {
  for (const written of field.declaration.marks ?? []) {
    const read = READERS.get(lastName(written));
    if (!read || !is(written, "call")) continue;
    const evaluate = (value: Expression): Expression => evaluator.evaluate(value, field);
    const named = written.named?.map(([key, it]): [string, Expression] => [key, evaluate(it)]);
    const found = read({ ...written, args: written.args.map(evaluate), named });
    if (found) return found;
  }
}
