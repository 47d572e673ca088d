/** Evaluates constant expressions across files, and never loads a parser. */
import type { CodeProject } from "../extractor.ts";
import {
  type Call,
  type Declared,
  dottedName,
  entryOf,
  type Expression,
  is,
  isScalar,
  type Lambda,
  lastName,
  namedArgument,
  operandsOf,
  type Operation,
  operation,
  reference,
  type Table,
} from "./expression.ts";
import { foldCall } from "./fold/calls.ts";
import { foldItems, foldTable } from "./fold/collections.ts";
import { foldName } from "./fold/durations.ts";
import { foldOperation } from "./fold/operators.ts";
import { type Found, type Place, qualify, type ValueNotes } from "./notes.ts";
import { render } from "./render.ts";
import { conceal } from "./secrets.ts";
import { familyAt, type Meaning, Symbols } from "./symbols.ts";
import { type Trace, Tracer } from "./tracer.ts";

/** Past this many nested steps an expression is left as it is written. */
const MAX_DEPTH = 300;
/** Functions that call each other twice would otherwise take exponential time. */
const MAX_CALLS = 2000;

interface Context extends Place {
  parameters?: ReadonlyMap<string, Expression>;
}

/**
 * Replaces references by what they stand for and folds what is constant. A setting gives its
 * default, a secret gives its mask, and everything else keeps its shape.
 */
export class Evaluator {
  readonly symbols: Symbols;
  readonly #values = new Map<Found, { value: Expression; trace: Trace }>();
  readonly #origins = new WeakMap<object, Found>();
  readonly #closures = new WeakMap<Lambda, { written: Lambda; context: Context }>();
  readonly #tracer = new Tracer();
  #depth = 0;
  #calls = 0;

  constructor(notes: ReadonlyMap<string, ValueNotes>, project: CodeProject) {
    this.symbols = new Symbols(notes, project);
  }

  /** The value of an expression written at `place`. */
  evaluate(expression: Expression, place: Place): Expression {
    return this.#evaluate(expression, place);
  }

  /** Runs `work`, and gives the files other than `path` whose declarations it used. */
  traced<T>(path: string, work: () => T): { result: T; via: string[] } {
    const [result, { files }] = this.#tracer.apart(work);
    return { result, via: [...files].filter((file) => file !== path).sort() };
  }

  /** The value of a declaration, with every other assignment to its name taken in. */
  valueOf({ path, scope, declaration }: Found): Expression {
    const all = this.symbols.declared(path, qualify(scope, declaration.name)) ?? [];
    const sameKind = all.filter((it) => it.declaration.kind === declaration.kind);
    return this.#valueOfAll(sameKind) ?? { kind: "name", name: declaration.name };
  }

  /** The declaration whose value this is, for a value that is not a literal. */
  originOf(value: Expression): Found | undefined {
    return isScalar(value) ? undefined : this.#origins.get(value);
  }

  /** The declaration of a class or enum. */
  declarationOf({ path, name }: Declared): Found | undefined {
    return this.symbols.declared(path, name)?.find(({ declaration }) => declaration.members);
  }

  /** What a class extends, without type arguments. */
  basesOf({ path, scope, declaration }: Found): Expression[] {
    return this.#tracer.guarded(
      declaration.bases ?? declaration,
      () =>
        (declaration.bases ?? []).map((base) =>
          this.#evaluate(operandsOf(base, "[]")?.[0] ?? base, { path, scope })
        ),
    ) ?? [];
  }

  #evaluate(value: Expression, context: Context): Expression {
    if (isScalar(value) || this.#depth > MAX_DEPTH) return value;
    if (this.#depth++ === 0) this.#calls = 0;
    try {
      switch (value.kind) {
        case "name":
          return this.#lookUp(value.name, context) ?? value;
        case "access":
          return this.#access(this.#evaluate(value.of, context), value.name);
        case "call":
          return this.#call(value, context);
        case "operation":
          return this.#operate(value, context);
        case "list":
          return { kind: "list", items: this.#evaluateAll(value.items, context) };
        case "table":
          return this.#table(value, context);
        case "lambda":
          return this.#close(value, context);
        case "code":
          return { kind: "code", tokens: this.#inline(value.tokens, context) };
        default:
          return value;
      }
    } finally {
      this.#depth--;
    }
  }

  #evaluateAll(values: Expression[], context: Context): Expression[] {
    return foldItems(values.map((value) => this.#evaluate(value, context)));
  }

  /** Puts a constant's value in place of its name, in code that is kept as tokens. */
  #inline(tokens: string[], context: Context): string[] {
    return tokens.map((token, at) => {
      if (!/^[A-Z][A-Z\d_]+$/.test(token)) return token;
      const owner = tokens[at - 1] === "." ? [tokens[at - 2]] : [];
      const value = this.#evaluate(reference([...owner, token]), context);
      return is(value, "name") || is(value, "access") || value === null ? token : render(value);
    });
  }

  #lookUp(name: string, { path, scope, parameters }: Context): Expression | undefined {
    if (parameters?.has(name)) return parameters.get(name);
    const family = familyAt(path);
    for (let outer = scope; outer; outer = outer.slice(0, Math.max(outer.lastIndexOf("."), 0))) {
      const owner: Declared = { kind: "declared", path, name: outer };
      const isClass = this.declarationOf(owner)?.declaration.kind === "class";
      if (isClass && /^(this|self|cls|Self)$/.test(name)) return owner;
      const found = family === "java" && isClass ? this.#memberOf(owner, name) : this.#meaningOf(
        this.symbols.declared(path, qualify(outer, name))?.filter((it) =>
          // A bare name never means a field in JavaScript, but may mean a namespace's constant.
          !isClass || family !== "javascript" || it.declaration.constant
        ),
      );
      if (found !== undefined) return found;
    }
    const own = this.#meaningOf(this.symbols.declared(path, name));
    return own !== undefined ? own : this.#meaningOf(this.symbols.foreign(path, name));
  }

  #meaningOf(meaning: Meaning | undefined): Expression | undefined {
    if (Array.isArray(meaning)) {
      return this.#valueOfAll(
        meaning.filter((it) => it.declaration.kind === meaning[0].declaration.kind),
      );
    }
    return is(meaning, "name") ? foldName(meaning) : meaning;
  }

  #valueOfAll(all: Found[]): Expression | undefined {
    const [first] = all;
    if (!first || first.declaration.kind === "function") return undefined;
    if (first.declaration.members) {
      this.#tracer.absorb({ files: new Set([first.path]), floating: false });
      return {
        kind: "declared",
        path: first.path,
        name: qualify(first.scope, first.declaration.name),
      };
    }
    if (!this.#values.has(first)) {
      const [value, trace] = this.#tracer.apart(() =>
        this.#tracer.guarded(first, () => this.#assigned(all))
      );
      if (value === undefined) return undefined;
      trace.files.add(first.path);
      trace.floating ||= /^(double|float|f32|f64)/i.test(first.declaration.type ?? "");
      this.#values.set(first, { value, trace });
      if (!isScalar(value) && !this.#origins.has(value)) this.#origins.set(value, first);
    }
    const known = this.#values.get(first);
    if (known) this.#tracer.absorb(known.trace);
    return known?.value;
  }

  #assigned(all: Found[]): Expression | undefined {
    const values: Expression[] = [];
    for (const found of all) {
      if (found.declaration.value === undefined) continue;
      const value = this.#evaluate(found.declaration.value, found);
      const added = values.length > 0 ? operandsOf(value, "+=") : undefined;
      if (added) values.push(foldOperation("+", [values.pop() ?? null, ...added]));
      else if (!values.includes(value)) values.push(value);
    }
    const concealed = values.map((value) => conceal(all[0].declaration.name, value));
    return concealed.length > 1 ? operation("either", concealed) : concealed[0];
  }

  #access(owner: Expression, name: string): Expression {
    const member = this.#memberOf(owner, name);
    return member !== undefined ? member : foldName({ kind: "access", of: owner, name });
  }

  #memberOf(owner: Expression, name: string): Expression | undefined {
    if (isScalar(owner)) return name === "value" ? owner : undefined;
    switch (owner.kind) {
      case "table":
        return entryOf(owner, name);
      case "access":
        // zod's `Role.enum.admin` is the string itself.
        return /^([eE]num|Values)$/.test(owner.name) && lastName(owner.of) === "enum"
          ? name
          : undefined;
      case "list":
        return name === "length" ? owner.items.length : undefined;
      case "declared":
        return this.#inherited(owner, name);
      case "module": {
        const own = this.#meaningOf(this.symbols.inModule(owner, name));
        if (own !== undefined || familyAt(owner.importer) !== "javascript") return own;
        const whole = this.#meaningOf(this.symbols.inModule(owner, "default"));
        return whole === undefined || is(whole, "module") ? undefined : this.#memberOf(whole, name);
      }
      case "call":
        return is(owner.callee, "declared") ? this.#instanceField(owner, name) : undefined;
      case "name":
        if (owner.name === "*") return foldName({ kind: "name", name, from: owner.from });
        return owner.from === "django.conf"
          ? this.#meaningOf(this.symbols.djangoSetting(name))
          : undefined;
      default:
        return undefined;
    }
  }

  #inherited(owner: Declared, name: string): Expression | undefined {
    const found = this.declarationOf(owner);
    // The arguments of a Java enum's constant are not its value.
    if (found?.declaration.kind === "enum" && familyAt(owner.path) === "java") return undefined;
    const own = this.#meaningOf(this.symbols.declared(owner.path, qualify(owner.name, name)));
    if (own !== undefined || !found) return own;
    return this.#tracer.guarded(
      found,
      () =>
        this.basesOf(found).filter((base) => is(base, "declared"))
          .map((base) => this.#inherited(base, name)).find((value) => value !== undefined),
    );
  }

  #instanceField(instance: Call, name: string): Expression | undefined {
    const value = namedArgument(instance, name) ?? this.#memberOf(instance.callee, name);
    if (!is(value, "call") || !/^[Ff]ield$/.test(lastName(value))) return value;
    return namedArgument(value, "default") ?? value.args[0] ?? value;
  }

  #call(call: Call, context: Context): Expression {
    const callee = this.#evaluate(call.callee, context);
    const args = this.#evaluateAll(call.args, context);
    const closure = is(callee, "lambda") ? this.#closures.get(callee) : undefined;
    if (closure && this.#calls++ < MAX_CALLS) {
      const result = this.#tracer.guarded(
        closure,
        () => this.#apply(closure.written, closure.context, args),
      );
      if (result !== undefined) return result;
    }
    const named = call.named?.map(([key, value]): [string, Expression] => {
      return [key, conceal(key, this.#evaluate(value, context))];
    });
    // Go converts by calling the type.
    const isConversion = args.length === 1 && familyAt(context.path) === "go" &&
      this.#isGoType(dottedName(call.callee), context);
    return isConversion ? args[0] : foldCall({ kind: "call", callee, args, named });
  }

  #isGoType(name: string, { path }: Place): boolean {
    const meaning = this.symbols.global(path, name);
    return Array.isArray(meaning) && meaning[0].declaration.kind === "type";
  }

  #close(written: Lambda, context: Context): Lambda {
    const lambda: Lambda = { ...written, body: this.#apply(written, context, []) };
    this.#closures.set(lambda, { written, context });
    return lambda;
  }

  #apply(
    { parameters: names, defaults, body }: Lambda,
    context: Context,
    args: Expression[],
  ): Expression {
    const parameters = new Map(context.parameters);
    names.forEach((name, index) => {
      const fallback = defaults?.[index] ?? null;
      parameters.set(name, args[index] ?? this.#evaluate(fallback, context) ?? reference([name]));
    });
    return this.#evaluate(body, { path: context.path, scope: context.scope, parameters });
  }

  #operate({ operator, args: written }: Operation, context: Context): Expression {
    const [args, trace] = this.#tracer.apart(() =>
      written.map((it) => this.#evaluate(it, context))
    );
    trace.floating ||= operator === "float";
    this.#tracer.absorb(trace);
    if (operator === "[]" && args.length === 2 && typeof args[1] === "string") {
      const member = this.#memberOf(args[0], args[1]);
      if (member !== undefined) return member;
    }
    return foldOperation(operator === "div" && trace.floating ? "/" : operator, args);
  }

  #table({ entries }: Table, context: Context): Table {
    return foldTable(entries.map(({ key, value, line }) => ({
      key: key === undefined ? undefined : this.#evaluate(key, context),
      value: this.#evaluate(value, context),
      line,
      path: context.path,
    })));
  }
}
