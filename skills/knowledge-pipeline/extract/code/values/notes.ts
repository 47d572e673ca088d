/** What one file declares, as far as values and the rules on them go. Plain JSON. */
import type { ImportedName } from "../../../../../lib/syntax/outline/types.ts";
import type { Expression } from "./expression.ts";

/** A named value or something that holds them. */
export interface Declaration {
  /**
   * Structs, records, interfaces and namespaces are classes. A `type` is an alias. A `function`
   * is listed for the constants inside it, under its qualified name, or for being a validator. A
   * `setting` is a read of the environment with its default, wherever that stands. A
   * `parameter` is one of a Python function that has bounds.
   */
  kind: "value" | "class" | "enum" | "type" | "function" | "setting" | "parameter";
  name: string;
  line: number;
  value?: Expression;
  /** A Python annotation. */
  annotation?: Expression;
  /** The declared type in the other languages, without white space. */
  type?: string;
  /** Decorators, annotations, attributes and struct tags, each as a call. */
  marks?: Expression[];
  /** What a class extends, implements or embeds. */
  bases?: Expression[];
  members?: Declaration[];
  /** The language forbids assigning it again. */
  constant?: boolean;
  /** Written `as const` or with `Object.freeze`. */
  frozen?: boolean;
  /** A TypeScript property with `?`. */
  optional?: boolean;
  /** A Go constant that `iota` numbers. */
  counted?: boolean;
}

/** An import, as `lib/syntax` reads it. */
export interface Import {
  specifier: string;
  names: ImportedName[];
  wildcard?: boolean;
}

/** The notes that an `Evaluator` works on. */
export interface ValueNotes {
  imports: Import[];
  declarations: Declaration[];
}

/** Where an expression is written. */
export interface Place {
  path: string;
  /** The enclosing class or function, qualified with dots. */
  scope?: string;
}

/** A declaration with the place that holds it. */
export interface Found extends Place {
  declaration: Declaration;
}

/** `scope.name`, or `name` at the top of a file. */
export function qualify(scope: string | undefined, name: string): string {
  return scope ? `${scope}.${name}` : name;
}

/** Every declaration of a file, each before its members. */
export function* allDeclarations(
  declarations: readonly Declaration[],
  place: Place,
): Generator<Found> {
  for (const declaration of declarations) {
    yield { ...place, declaration };
    if (!declaration.members) continue;
    const scope = qualify(place.scope, declaration.name);
    yield* allDeclarations(declaration.members, { path: place.path, scope });
  }
}
