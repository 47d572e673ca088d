/**
 * The constant folder: replaces references by what they stand for, and works out what is constant.
 * A setting gives its default, a secret gives its mask, and everything else keeps its shape.
 * @module
 */
import { habitsAt } from "../languages/table.ts";
import { Binder, type Meaning } from "./binder.ts";
import { conceal } from "./conceal.ts";
import type { Found, Place } from "./declarations.ts";
import { foldAccess, foldCall } from "./fold/calls.ts";
import { foldName } from "./fold/durations.ts";
import { foldItems, foldOperation, foldTable } from "./fold/operators.ts";
import { defaultedSetting } from "./fold/settings.ts";
import { type Trace, Tracer } from "./fold/tracer.ts";
import type { Access, Call, Compound, Declared, Func, Name, Node, Operation } from "./form.ts";
import {
  bareType,
  entryOf,
  has,
  is,
  isScalar,
  lastName,
  namedArgument,
  operandsOf,
  operation,
  qualify,
  reference,
  resultOf,
} from "./nodes.ts";
import { render } from "./render.ts";

/** Past this many nested steps an expression is left as it is written. */
const MAX_DEPTH = 300;
/** Functions that call each other twice would otherwise take exponential time. */
const MAX_CALLS = 2000;

/** Gives the folded value of a reference that the binder does not know, such as a local. */
export type Locals = (reference: Name | Access) => Node | undefined;

interface Context extends Place {
  locals?: Locals;
}

/** Folds an expression by itself: `locals` is all that is known of names. */
export function foldWith(node: Node, locals?: Locals): Node {
  const binder = new Binder({ module: () => undefined, resolve: () => [] });
  return new Folder(binder).fold(node, { path: "" }, locals);
}

/** The values of one project. It is cheap to make, and works out each declaration once. */
export class Folder {
  readonly #closures = new WeakMap<Func, { written: Func; context: Context }>();
  readonly #values = new Map<Found, { value: Node; trace: Trace }>();
  readonly #origins = new WeakMap<object, Found>();
  readonly #tracer = new Tracer();
  #depth = 0;
  #calls = 0;

  constructor(readonly binder: Binder) {
    binder.onBase = ({ path }) => this.#tracer.uses(path);
  }

  /** The value of an expression written at `place`. */
  fold(node: Node, { path, scope }: Place, locals?: Locals): Node {
    return this.#fold(node, { path, scope, locals });
  }

  /** Runs `work`, and gives the files other than `path` whose declarations it used. */
  traced<T>(path: string, work: () => T): { result: T; via: string[] } {
    const [result, { files }] = this.#tracer.apart(work);
    return { result, via: [...files].filter((file) => file !== path).sort() };
  }

  /** The value of a declaration, with every other assignment to its name taken in. */
  valueOf({ path, scope, declaration: { name, declares } }: Found): Node {
    const all = this.binder.declared(path, qualify(scope, name)) ?? [];
    const value = this.#valueOfAll(all.filter((it) => it.declaration.declares === declares));
    return value ?? { kind: "name", name };
  }

  /** The declaration whose value this is, for a value that is not a literal. */
  originOf(value: Node): Found | undefined {
    return isScalar(value) ? undefined : this.#origins.get(value);
  }

  /** The declaration of a class or enum. */
  declarationOf({ path, name }: Declared): Found | undefined {
    return this.binder.declared(path, name)?.find(({ declaration }) => declaration.members);
  }

  /** What a class extends, folded and without type arguments. */
  basesOf(type: Found): Node[] {
    const { path, scope, declaration: { bases = [] } } = type;
    const fold = (): Node[] =>
      bases.map((base) =>
        this.#meant(this.binder.innerBase(type, base)) ??
          this.#fold(bareType(base), { path, scope })
      );
    return this.#tracer.guarded(bases, fold) ?? [];
  }

  #fold(node: Node, context: Context): Node {
    if (isScalar(node) || this.#depth > MAX_DEPTH) return node;
    if (this.#depth++ === 0) this.#calls = 0;
    try {
      return this.#foldCompound(node, context);
    } finally {
      this.#depth--;
    }
  }

  #foldCompound(node: Compound, context: Context): Node {
    switch (node.kind) {
      case "name":
      case "access": {
        const local = context.locals?.(node);
        if (local !== undefined) return local;
        return node.kind === "name" ? this.#name(node, context) : this.#access(node, context);
      }
      case "call":
        return this.#call(node, context);
      case "operation":
        return this.#operate(node, context);
      case "list":
        return { kind: "list", items: this.#foldAll(node.items, context) };
      case "table":
        return foldTable(node.entries.map(({ key, value, line }) => ({
          key: key === undefined ? undefined : this.#fold(key, context),
          value: this.#fold(value, context),
          line,
          path: context.path,
        })));
      case "function":
        return this.#close(node, context);
      case "assign":
        return node.operator ? node : this.#fold(node.value, context);
      case "other":
        return { kind: "other", parts: this.#inline(node.parts, context) };
      default:
        return node;
    }
  }

  #foldAll(nodes: Node[], context: Context): Node[] {
    return foldItems(nodes.map((node) => this.#fold(node, context)));
  }

  /** Puts a constant's value in place of its name, in code that is kept as tokens. */
  #inline(parts: Node[], context: Context): Node[] {
    return parts.map((part, at) => {
      if (typeof part !== "string") return this.#fold(part, context);
      if (!/^[A-Z][A-Z\d_]+$/.test(part)) return part;
      const owner = parts[at - 1] === "." ? [`${parts[at - 2]}`] : [];
      const value = this.#fold(reference([...owner, part]), context);
      return is(value, "name") || is(value, "access") || value === null ? part : render(value);
    });
  }

  /** In `MAX = MAX` the inner name has no value yet, so the search goes on outwards. */
  #name(name: Name, context: Context): Node {
    const isSelf = name.self || /^(this|self|cls)$/.test(name.name);
    const self = isSelf ? this.binder.selfAt(context) : undefined;
    for (const meaning of self ? [self] : this.binder.meanings(name.name, context)) {
      const value = this.#meant(meaning);
      // A name without a value is mostly set from outside, and says more than `null`.
      if (value !== undefined) return value ?? name;
    }
    return name;
  }

  #access(node: Access, context: Context): Node {
    const of = this.#fold(node.of, context);
    const member = this.#memberOf(of, node.name);
    const value = member !== undefined
      ? member
      : this.#meant(this.binder.byFullName(node, context));
    return value !== undefined ? value : foldAccess({ kind: "access", of, name: node.name });
  }

  /** What `owner.name` stands for, where `owner` has been folded. */
  #memberOf(owner: Node, name: string): Node | undefined {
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
      case "declared": {
        const type = this.declarationOf(owner);
        // `Plan.FREE` says more than the arguments that it is made with.
        const holdsObjects = type?.declaration.declares === "enum" &&
          habitsAt(type.path).constantsAreFields;
        if (!type || holdsObjects) return undefined;
        return this.#meant(this.binder.member([type], name));
      }
      case "module": {
        const own = this.#meant(this.binder.member(owner, name));
        if (own !== undefined) return own;
        const whole = this.#meant(this.binder.member(owner, "default"));
        return whole === undefined || is(whole, "module") ? undefined : this.#memberOf(whole, name);
      }
      case "call":
        return is(owner.callee, "declared") ? this.#instanceField(owner, name) : undefined;
      case "name":
        return this.#meant(this.binder.member(owner, name));
      default:
        return undefined;
    }
  }

  #instanceField(instance: Call, name: string): Node | undefined {
    const value = namedArgument(instance, name) ?? this.#memberOf(instance.callee, name);
    if (!is(value, "call") || !/^[Ff]ield$/.test(lastName(value))) return value;
    return namedArgument(value, "default") ?? value.args[0] ?? value;
  }

  #meant(meaning: Meaning | undefined): Node | undefined {
    if (!Array.isArray(meaning)) return is(meaning, "name") ? foldName(meaning) : meaning;
    const { declares } = meaning[0].declaration;
    return this.#valueOfAll(meaning.filter((it) => it.declaration.declares === declares));
  }

  #valueOfAll(all: Found[]): Node | undefined {
    const [first] = all;
    if (!first) return undefined;
    if (has(first.declaration, "variant") && habitsAt(first.path).namesVariants) return undefined;
    const { path, scope, declaration: { name, declares, members, value: written, type } } = first;
    if (declares === "function" && !is(written, "function")) return undefined;
    if (members && declares !== "value") {
      this.#tracer.uses(path);
      const whole = qualify(scope, name);
      const short = this.binder.symbolName(path, whole);
      return { kind: "declared", path, name: whole, ...short && short !== whole && { short } };
    }
    if (!this.#values.has(first)) {
      const [value, trace] = this.#tracer.apart(() =>
        this.#tracer.guarded(first, () => this.#assigned(all))
      );
      if (value === undefined) return undefined;
      trace.files.add(path);
      trace.floating ||= /^(double|float|f32|f64)/i.test(lastName(type));
      this.#values.set(first, { value, trace });
      if (!isScalar(value) && !this.#origins.has(value)) this.#origins.set(value, first);
    }
    const known = this.#values.get(first);
    if (known) this.#tracer.absorb(known.trace);
    return known?.value;
  }

  #assigned(all: Found[]): Node | undefined {
    const values: Node[] = [];
    for (const { path, scope, declaration } of all) {
      if (declaration.value === undefined) continue;
      const value = this.#fold(declaration.value, { path, scope });
      const added = values.length > 0 ? operandsOf(value, "+=") : undefined;
      if (added) values.push(foldOperation("+", [values.pop() ?? null, ...added]));
      else if (!values.includes(value)) values.push(value);
    }
    const concealed = values.map((value) => conceal(all[0].declaration.name, value));
    return concealed.length > 1 ? operation("either", concealed) : concealed[0];
  }

  #call(call: Call, context: Context): Node {
    const callee = this.#fold(call.callee, context);
    const args = this.#foldAll(call.args, context);
    const closure = is(callee, "function") ? this.#closures.get(callee) : undefined;
    if (closure && this.#calls++ < MAX_CALLS) {
      const apply = (): Node => this.#apply(closure.written, closure.context, args);
      const result = this.#tracer.guarded(closure, apply);
      if (result !== undefined) return result;
    }
    if (args.length === 1 && is(callee, "name") && this.#converts(callee, context)) return args[0];
    const named = call.named?.map((
      [key, value],
    ): [string, Node] => [key, conceal(key, this.#fold(value, context))]);
    // After `config = Config(".env")`, only the variable's name shows that a setting is read.
    const asWritten: Call = { kind: "call", callee: call.callee, args, named };
    const isOnInstance = is(is(callee, "access") ? callee.of : callee, "call");
    const keepsName = is(callee, "function") || (isOnInstance && defaultedSetting(asWritten));
    return foldCall(keepsName ? asWritten : { ...asWritten, callee });
  }

  /** Calling a named type, as in `Cents(500)`, only converts. */
  #converts({ name }: Name, context: Context): boolean {
    const meaning = this.binder.lookUp(name, context);
    return Array.isArray(meaning) && meaning[0].declaration.declares === "type";
  }

  /** Only a function that does nothing but return is ever called. */
  #close(written: Func, context: Context): Func {
    if (resultOf(written) === undefined) return written;
    const value = this.#apply(written, context, []);
    const closed: Func = { ...written, body: [{ kind: "jump", how: "return", value }] };
    this.#closures.set(closed, { written, context });
    return closed;
  }

  #apply(written: Func, context: Context, args: Node[]): Node {
    const given = new Map(
      written.parameters.map((
        { name, value = null },
        at,
      ) => [name, args[at] ?? this.#fold(value, context) ?? reference([name])]),
    );
    const locals: Locals = (node) =>
      node.kind === "name" && given.has(node.name) ? given.get(node.name) : context.locals?.(node);
    return this.#fold(resultOf(written) ?? null, { ...context, locals });
  }

  #operate({ operator, args: operands, written }: Operation, context: Context): Node {
    const [args, trace] = this.#tracer.apart(() => operands.map((it) => this.#fold(it, context)));
    trace.floating ||= operator === "float";
    this.#tracer.absorb(trace);
    if (operator === "[]" && args.length === 2 && typeof args[1] === "string") {
      const member = this.#memberOf(args[0], args[1]);
      if (member !== undefined) return member;
    }
    const folded = foldOperation(operator === "div" && trace.floating ? "/" : operator, args);
    return written && is(folded, "operation") ? { ...folded, written } : folded;
  }
}
