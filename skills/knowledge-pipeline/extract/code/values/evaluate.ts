/** Evaluates constant expressions across files, and never loads a parser. */
import type { CodeProject } from "../extractor.ts";
import { Bindings } from "./bindings.ts";
import {
  type Call,
  dottedName,
  type Expression,
  is,
  isScalar,
  type Lambda,
  type Operation,
  reference,
  type Table,
} from "./expression.ts";
import { foldCall } from "./fold/calls.ts";
import { foldItems, foldTable } from "./fold/collections.ts";
import { foldName } from "./fold/durations.ts";
import { foldOperation } from "./fold/operators.ts";
import { defaultedSetting } from "./fold/settings.ts";
import type { Place } from "./notes.ts";
import { render } from "./render.ts";
import { conceal } from "./secrets.ts";
import { familyAt, Symbols } from "./symbols.ts";
import { Tracer } from "./tracer.ts";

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
  readonly bindings: Bindings;
  readonly #closures = new WeakMap<Lambda, { written: Lambda; context: Context }>();
  readonly #tracer = new Tracer();
  #depth = 0;
  #calls = 0;

  constructor(kind: "constants" | "validation", project: CodeProject) {
    this.symbols = new Symbols(kind, project);
    this.bindings = new Bindings(this.symbols, {
      tracer: this.#tracer,
      evaluate: (expression, place) => this.#evaluate(expression, place),
    });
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

  #lookUp(name: string, context: Context): Expression | undefined {
    const { parameters } = context;
    return parameters?.has(name) ? parameters.get(name) : this.bindings.lookUp(name, context);
  }

  #access(owner: Expression, name: string): Expression {
    const member = this.bindings.memberOf(owner, name);
    return member !== undefined ? member : foldName({ kind: "access", of: owner, name });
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
      this.bindings.isGoType(dottedName(call.callee), context);
    if (isConversion) return args[0];
    // After `config = Config(".env")`, only the variable's name shows that a setting is read.
    const asWritten: Call = { kind: "call", callee: call.callee, args, named };
    const isOnInstance = is(is(callee, "access") ? callee.of : callee, "call");
    return foldCall(
      isOnInstance && defaultedSetting(asWritten) ? asWritten : { ...asWritten, callee },
    );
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
      const member = this.bindings.memberOf(args[0], args[1]);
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
