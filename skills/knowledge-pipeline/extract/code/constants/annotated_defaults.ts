/** Defaults that are written in an annotation, an attribute or a struct tag. */
import type { Found } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Call, Node } from "../../../../../lib/model/form.ts";
import { is, lastName, namedArgument } from "../../../../../lib/model/nodes.ts";

/** A default, and the key of its setting where the annotation names one. */
export interface AnnotatedDefault {
  key?: string;
  value: Node;
}

const spring = ({ args: [text] }: Call): AnnotatedDefault | undefined => {
  const placeholder = typeof text === "string" ? /\$\{([\w.-]+):([^]*)\}/.exec(text) : null;
  return placeholder ? { key: placeholder[1], value: placeholder[2] } : undefined;
};

const microProfile = (annotation: Call): AnnotatedDefault | undefined => {
  const [key, value] = [
    namedArgument(annotation, "name"),
    namedArgument(annotation, "defaultValue"),
  ];
  return value === undefined
    ? undefined
    : { key: typeof key === "string" ? key : undefined, value };
};

const tag = ({ args: [value] }: Call): AnnotatedDefault | undefined =>
  value === undefined ? undefined : { value };

const clap = (annotation: Call): AnnotatedDefault | undefined => {
  const value = namedArgument(annotation, "default_value") ??
    namedArgument(annotation, "default_value_t");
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

/** The default that a field's annotations give it. */
export function annotatedDefault(field: Found, folder: Folder): AnnotatedDefault | undefined {
  for (const written of field.declaration.annotations ?? []) {
    const read = READERS.get(lastName(written));
    if (!read || !is(written, "call")) continue;
    const evaluate = (value: Node): Node => folder.fold(value, field);
    const named = written.named?.map(([key, it]): [string, Node] => [key, evaluate(it)]);
    const found = read({ ...written, args: written.args.map(evaluate), named });
    if (found) return found;
  }
}
