/** Works out, once, the value that each name and member is bound to. */
import {
  type Call,
  type Declared,
  entryOf,
  type Expression,
  is,
  isScalar,
  lastName,
  namedArgument,
  operandsOf,
  operation,
} from "./expression.ts";
import { foldName } from "./fold/durations.ts";
import { foldOperation } from "./fold/operators.ts";
import { type Found, type Place, qualify } from "./notes.ts";
import { conceal } from "./secrets.ts";
import { familyAt, type Meaning, type Symbols } from "./symbols.ts";
import type { Trace, Tracer } from "./tracer.ts";

type Evaluate = (expression: Expression, place: Place) => Expression;

/** The values of a project's declarations. */
export class Bindings {
  readonly #symbols: Symbols;
  readonly #tracer: Tracer;
  readonly #evaluate: Evaluate;
  readonly #values = new Map<Found, { value: Expression; trace: Trace }>();
  readonly #origins = new WeakMap<object, Found>();

  constructor(symbols: Symbols, { tracer, evaluate }: { tracer: Tracer; evaluate: Evaluate }) {
    this.#symbols = symbols;
    this.#tracer = tracer;
    this.#evaluate = evaluate;
  }

  /** The value of a declaration, with every other assignment to its name taken in. */
  valueOf({ path, scope, declaration }: Found): Expression {
    const all = this.#symbols.declared(path, qualify(scope, declaration.name)) ?? [];
    const sameKind = all.filter((it) => it.declaration.kind === declaration.kind);
    return this.#valueOfAll(sameKind) ?? { kind: "name", name: declaration.name };
  }

  /** The declaration whose value this is, for a value that is not a literal. */
  originOf(value: Expression): Found | undefined {
    return isScalar(value) ? undefined : this.#origins.get(value);
  }

  /** The declaration of a class or enum. */
  declarationOf({ path, name }: Declared): Found | undefined {
    return this.#symbols.declared(path, name)?.find(({ declaration }) => declaration.members);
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

  /** What a name stands for at a place. */
  lookUp(name: string, { path, scope }: Place): Expression | undefined {
    const family = familyAt(path);
    for (let outer = scope; outer; outer = outer.slice(0, Math.max(outer.lastIndexOf("."), 0))) {
      const owner: Declared = { kind: "declared", path, name: outer };
      const isClass = this.declarationOf(owner)?.declaration.kind === "class";
      if (isClass && /^(this|self|cls|Self)$/.test(name)) return owner;
      const found = family === "java" && isClass ? this.memberOf(owner, name) : this.#meaningOf(
        this.#symbols.declared(path, qualify(outer, name))?.filter((it) =>
          // A bare name never means a field in JavaScript, but may mean a namespace's constant.
          !isClass || family !== "javascript" || it.declaration.constant
        ),
      );
      if (found !== undefined) return found;
    }
    const own = this.#meaningOf(this.#symbols.declared(path, name));
    return own !== undefined ? own : this.#meaningOf(this.#symbols.foreign(path, name));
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

  /** What `owner.name` stands for, where `owner` has been evaluated. */
  memberOf(owner: Expression, name: string): Expression | undefined {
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
        const own = this.#meaningOf(this.#symbols.inModule(owner, name));
        if (own !== undefined || familyAt(owner.importer) !== "javascript") return own;
        const whole = this.#meaningOf(this.#symbols.inModule(owner, "default"));
        return whole === undefined || is(whole, "module") ? undefined : this.memberOf(whole, name);
      }
      case "call":
        return is(owner.callee, "declared") ? this.#instanceField(owner, name) : undefined;
      case "name":
        if (owner.name === "*") return foldName({ kind: "name", name, from: owner.from });
        return owner.from === "django.conf"
          ? this.#meaningOf(this.#symbols.djangoSetting(name))
          : undefined;
      default:
        return undefined;
    }
  }

  #inherited(owner: Declared, name: string): Expression | undefined {
    const found = this.declarationOf(owner);
    // The arguments of a Java enum's constant are not its value.
    if (found?.declaration.kind === "enum" && familyAt(owner.path) === "java") return undefined;
    const own = this.#meaningOf(this.#symbols.declared(owner.path, qualify(owner.name, name)));
    if (own !== undefined || !found) return own;
    return this.#tracer.guarded(
      found,
      () =>
        this.basesOf(found).filter((base) => is(base, "declared"))
          .map((base) => this.#inherited(base, name)).find((value) => value !== undefined),
    );
  }

  #instanceField(instance: Call, name: string): Expression | undefined {
    const value = namedArgument(instance, name) ?? this.memberOf(instance.callee, name);
    if (!is(value, "call") || !/^[Ff]ield$/.test(lastName(value))) return value;
    return namedArgument(value, "default") ?? value.args[0] ?? value;
  }

  /** Whether a name is that of a type which a Go package declares. */
  isGoType(name: string, { path }: Place): boolean {
    const meaning = this.#symbols.global(path, name);
    return Array.isArray(meaning) && meaning[0].declaration.kind === "type";
  }
}
