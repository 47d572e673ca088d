import type * as form from "../../../../../lib/model/form.ts";
import { bareType, is, isScalar, operandsOf } from "../../../../../lib/model/nodes.ts";
import { applyOperator } from "./builtins.ts";
import { FREE_STEPS, MAX_ITEMS, MAX_NESTING, MAX_STEPS } from "./limits.ts";
import type { Program } from "./program.ts";
import type { Scope } from "./scope.ts";
import {
  ANY_ITEM,
  heldAs,
  isNamed,
  isOpaque,
  list,
  literal,
  object,
  oneOf,
  renamed,
  stringOf,
  text,
  UNKNOWN,
  type Value,
} from "./values.ts";
import { Variables } from "./variables.ts";

type Node = form.Node;

/** Methods that are called without brackets, and give what is here the same value. */
const CONVERSIONS = /^(?:freeze|to_s|to_sym|to_a)$/;

/** Gives the nodes of the intermediate form their values. */
export class Evaluator {
  readonly variables: Variables;
  #reserve = MAX_STEPS;
  #stepsLeft = FREE_STEPS + MAX_STEPS;
  #depth = 0;
  /** The items of the comprehension being run. */
  #yielded: Value[] = [];

  constructor(private readonly program: Program) {
    this.variables = new Variables(program);
  }

  resetStepCount(): void {
    this.#reserve = Math.max(0, Math.min(this.#reserve, this.#stepsLeft));
    this.#stepsLeft = FREE_STEPS + this.#reserve;
  }

  evaluate(node: Node | undefined, scope: Scope): Value {
    if (node === undefined || node === null) return UNKNOWN;
    if (isScalar(node)) return literal(node, [scope.file.path]);
    const { limits } = this.program;
    if (this.#stepsLeft-- <= 0 || this.#depth > MAX_NESTING) {
      limits.add(this.#stepsLeft < 0 ? "steps" : "nesting", scope.file.path);
      return UNKNOWN;
    }
    // A link of a chain takes less of the stack than a name or a call that leads elsewhere.
    const cost = node.kind === "call" && is(node.callee, "access") && is(node.callee.of, "call")
      ? 2
      : 5;
    this.#depth += cost;
    const value = this.#evaluate(node, scope);
    this.#depth -= cost;
    if (value.kind === "list" && value.items.length >= MAX_ITEMS) {
      limits.add("items", scope.file.path);
    }
    return value;
  }

  /** Evaluates items or arguments, with spreads laid out. */
  evaluateAll(nodes: readonly Node[], scope: Scope): Value[] {
    return nodes.flatMap((node) => {
      const value = this.evaluate(node, scope);
      return value.kind === "list" && operandsOf(node, "...") ? value.items : [value];
    });
  }

  /** Runs statements, and gives the value of the last. */
  run(statements: readonly Node[], scope: Scope): Value {
    // A function can be called before its declaration.
    this.variables.declare(statements.filter((it) => isFunctionDeclaration(it)), scope);
    let last: Value = UNKNOWN;
    for (const statement of statements) last = this.evaluate(statement, scope);
    return last;
  }

  member(of: Value, name: string): Value {
    const { modules, classes } = this.program;
    if (of.kind === "module") return modules.member(of, name) ?? { kind: "unknown", name };
    // A module that exports one thing has given way to that thing, and a class is its own literal.
    if (
      (name === "default" || name === "class") && !(of.kind === "object" && of.fields.has(name))
    ) return of;
    if (CONVERSIONS.test(name) && /^(?:text|list|object)$/.test(of.kind)) return of;
    switch (of.kind) {
      case "library":
      case "unknown": {
        const whole = of.name ? `${of.name.slice(-200)}.${name}` : name;
        const { madeBy: _making, alias: _alias, ...kept } = of;
        return this.program.ask((framework) => framework.read?.(whole, this.program)) ??
          (kept.kind === "library" ? { kind: "library", name: whole } : { ...kept, name: whole });
      }
      case "object":
      case "class":
        return classes.member(of, name) ?? { kind: "unknown", name };
      case "list":
        return of.items[Number(name)] ?? UNKNOWN;
      case "router":
        return of.framework.property?.(of, name) ??
          { kind: "library", name: `router.${name}`, methodOf: of };
      case "text":
        // The member of an enum stands for its value.
        return name === "value" ? of : UNKNOWN;
      default:
        return UNKNOWN;
    }
  }

  #evaluate(node: form.Compound, scope: Scope): Value {
    switch (node.kind) {
      case "name":
        return this.variables.lookUp(scope, node);
      case "access": {
        const value = this.member(this.evaluate(node.of, scope), node.name);
        // An imported namespace is taken for a library's until a class is found in it.
        const mayBeOwn = value.kind === "unknown" ||
          (value.kind === "library" && this.program.language.lookup.namespaced);
        return mayBeOwn && this.program.modules.byFullName(node, scope) || value;
      }
      case "call":
        return this.program.calls.evaluate(node, scope);
      case "function":
        return this.program.calls.define(node, scope, declarationOfLambda(node));
      case "list":
      case "table":
        return this.#composite(node, node.type, scope);
      case "pattern":
        return text(`/${node.source}/${node.flags}`, [scope.file.path]);
      case "operation":
        return this.#operation(node, scope);
      case "declaration":
        return this.variables.run(node, scope);
      case "assign":
        return this.variables.assign(node, scope);
      case "jump":
        // A file's top level may return too.
        if (node.how === "return") {
          (scope.frame.results ?? []).push(this.evaluate(node.value, scope));
        }
        if (node.how === "yield") this.#yielded.push(this.evaluate(node.value, scope));
        return UNKNOWN;
      case "block":
        return this.#block(node.body, scope);
      case "try":
        this.run([node.body, ...node.handlers.map((it) => it.body)].flat(), scope);
        return this.run(node.finally ?? [], scope);
      case "if":
        return this.#branches([node.then, node.otherwise], scope);
      case "match":
        this.evaluate(node.subject, scope);
        return this.#branches(node.cases.map(({ body }) => body), scope);
      case "loop":
        return this.#loop(node, scope);
      default:
        return UNKNOWN;
    }
  }

  #operation({ operator, args }: form.Operation, scope: Scope): Value {
    switch (operator) {
      case "&&":
      case "...":
      case "*":
      case "void":
        if (operator === "*" && args.length > 1) break;
        return this.evaluate(args.at(-1), scope);
      case "?:":
        return oneOf(args.slice(1).map((it) => this.evaluate(it, scope)));
      case "||":
      case "??":
      case "|": {
        const options = args.map((it) => this.evaluate(it, scope));
        if (operator === "|" && options.every(isNamed)) return applyOperator(operator, options);
        return options.find((option) => !isOpaque(option)) ?? options[0];
      }
      case "[]": {
        const [of, ...keys] = this.evaluateAll(args, scope);
        const key = stringOf(keys[0]);
        if (key !== undefined) return this.member(of, key);
        // Otherwise it is a generic type, such as `Base[Model]`.
        if (of.kind === "library") return { ...of, madeBy: { name: of.name, args: keys } };
        return of.kind === "class" ? of : UNKNOWN;
      }
    }
    return applyOperator(operator, this.evaluateAll(args, scope));
  }

  /** A list or table. Its elements may leave out their type, and a struct its fields' names. */
  #composite(node: form.List | form.Table, written: Node | undefined, scope: Scope): Value {
    const generic = operandsOf(written, "[]");
    const isCollection = generic?.length === 1 || generic?.length === 3;
    const element = (part: Node): Value =>
      isCollection && (is(part, "list") || is(part, "table"))
        ? this.#composite(part, part.type ?? generic.at(-1), scope)
        : this.evaluate(part, scope);
    const named = isCollection ? UNKNOWN : this.evaluate(written && bareType(written), scope);
    const type = named.kind === "object" ? named.of ?? UNKNOWN : named;
    if (node.kind === "list" && type.kind !== "class") {
      return list(isCollection ? node.items.map(element) : this.evaluateAll(node.items, scope));
    }
    const made = object([]);
    const members = type.kind === "class" ? type.declaration.members ?? [] : [];
    const entries: form.Entry[] = node.kind === "table" ? node.entries : node.items.map(
      (value, at) => ({ key: is(members[at], "declaration") ? members[at].name : null, value }),
    );
    for (const entry of entries) {
      const [key, value] = [stringOf(this.evaluate(entry.key, scope)), element(entry.value)];
      if (key !== undefined) made.fields.set(key, heldAs(value, key));
      else if (entry.key === undefined && value.kind === "object") {
        for (const field of value.fields) made.fields.set(...field);
      }
    }
    if (type.kind === "class") type.instance = Object.assign(made, { of: type });
    if (type.kind !== "library") return made;
    return this.program.ask((framework) => framework.literal?.(type.name, made)) ?? made;
  }

  #block(body: readonly Node[], outer: Scope): Value {
    if (this.program.language.lookup.declaresByAssigning) return this.run(body, outer);
    const scope = outer.child();
    const last = this.run(body, scope);
    // Some variables outlive their block, and the form does not say which.
    for (const [name, slot] of scope.slots) {
      if (slot.value?.kind === "router" && !outer.find(name)) outer.slots.set(name, slot);
    }
    return last;
  }

  #branches(bodies: readonly Node[][], scope: Scope): Value {
    const { isConditional } = scope.frame;
    scope.frame.isConditional = true;
    const values = bodies.filter((body) => body.length > 0).map((it) => this.#block(it, scope));
    scope.frame.isConditional = isConditional;
    return oneOf(values);
  }

  #loop({ key, target, over, body }: form.Loop, outer: Scope): Value {
    const of = this.evaluate(over, outer);
    // Where one pattern takes both the key and the value, it is a list.
    const takesPairs = key === undefined && is(target, "list");
    const entries: [Value, Value][] = of.kind === "list"
      ? of.items.map((item) => [UNKNOWN, item])
      : of.kind === "object"
      ? [...of.fields].map((
        [name, value],
      ) => [
        text(name),
        takesPairs ? list([text(name), value]) : key === undefined ? text(name) : value,
      ])
      : [[UNKNOWN, renamed(of.kind === "unknown" ? of : UNKNOWN, ANY_ITEM)]];
    const before = this.#yielded;
    const yielded: Value[] = this.#yielded = [];
    for (const [name, item] of entries) {
      const scope = this.program.language.lookup.declaresByAssigning ? outer : outer.child();
      this.variables.bind(key, name, scope);
      this.variables.bind(target, item, scope);
      const inner = this.run(body, scope);
      if (is(body[0], "loop") && inner.kind === "list") yielded.push(...inner.items);
    }
    this.#yielded = before;
    return yielded.length > 0 ? list(yielded) : UNKNOWN;
  }
}

function isFunctionDeclaration(node: Node): boolean {
  return is(node, "declaration") && node.declares === "function";
}

/** Annotations are read from a declaration, so a lambda that has some gets one without a name. */
function declarationOfLambda({ annotations, line }: form.Func): form.Declaration | undefined {
  return annotations && { kind: "declaration", declares: "function", name: "", annotations, line };
}
