import { isOnlyForTests, namesOf } from "../../../../../lib/model/declarations.ts";
import type { Assignment, Declaration, Name, Node } from "../../../../../lib/model/form.ts";
import { has, is, lastName, operandsOf } from "../../../../../lib/model/nodes.ts";
import { isSecretName } from "../../../../../lib/text/secrets.ts";
import { applyOperator } from "./builtins.ts";
import type { Program } from "./program.ts";
import type { Scope } from "./scope.ts";
import { heldAs, isOpaque, renamed, stringOf, UNKNOWN, type Value } from "./values.ts";

/** Declares, assigns and looks up the variables of the traced code. */
export class Variables {
  constructor(private readonly program: Program) {}

  /** Makes declarations known ahead of their turn, so that order and cycles do not matter. */
  declare(statements: readonly Node[], { slots }: Scope): void {
    for (const declaration of statements) {
      if (!is(declaration, "declaration") || isOnlyForTests(declaration, this.program.language)) {
        continue;
      }
      for (const name of namesOf(declaration)) {
        const known = slots.get(name);
        // A type and a value may share a name, and code means the value.
        const isType = known?.declaration &&
          /^(?:type|interface)$/.test(known.declaration.declares);
        if (!known || isType) slots.set(name, { declaration });
      }
    }
  }

  /** Runs a declaration in its turn. */
  run(declaration: Declaration, inner: Scope): Value {
    if (isOnlyForTests(declaration, this.program.language)) return UNKNOWN;
    const [name = ""] = namesOf(declaration);
    let scope = inner;
    // `module.exports` may be set anywhere.
    while (has(declaration, "default") && scope.parent) scope = scope.parent;
    const slot = scope.slots.get(name);
    // A branch further up may have used the same name for something else.
    const isOverwritten = slot?.isAssigned && !declaration.pattern &&
      this.program.language.lookup.declaresByAssigning;
    if (slot?.declaration === declaration && !isOverwritten) {
      return this.own(scope, name) ?? UNKNOWN;
    }
    const value = this.#valueOf(declaration, inner);
    if (declaration.pattern) this.bind(declaration.pattern, value, scope);
    else if (name && !/^(?:type|interface)$/.test(declaration.declares)) {
      scope.set(name, inner.replacing(this.own(scope, name), value));
    }
    return value;
  }

  /** A variable of this very scope. It has no value while that value is being worked out. */
  own(scope: Scope, name: string): Value | undefined {
    const slot = scope.slots.get(name);
    if (slot?.declaration && !slot.value && !slot.evaluating) {
      slot.evaluating = true;
      const { declaration } = slot;
      const value = this.#valueOf(declaration, scope);
      if (declaration.pattern) this.bind(declaration.pattern, value, scope);
      else slot.value ??= value;
    }
    return scope.slots.get(name)?.value;
  }

  lookUp(scope: Scope, { name, self, line }: Omit<Name, "kind">): Value {
    const { modules, classes, language } = this.program;
    const relative = (self || name === "super") && classes.relative(scope, name);
    if (relative) return relative;
    for (let at: Scope | undefined = scope; at; at = at.parent) {
      const type = at.frame.owner?.scope === at ? at.frame.owner : undefined;
      const isOfInstance = type && type.declaration.declares !== "namespace" &&
        scope.frame.closure !== at.frame.closure;
      if (isOfInstance && !language.lookup.seesMembers) continue;
      const holder = type === scope.frame.owner && scope.frame.self?.kind === "object"
        ? scope.frame.self
        : type;
      const value = holder && language.lookup.seesMembers
        ? classes.member(holder, name)
        : this.own(at, name);
      // A constructor may have the name of its class.
      const declaration = value?.kind === "function" && value.declaration;
      if (value && !(declaration && has(declaration, "constructor"))) return value;
    }
    return modules.outside(scope, name, line);
  }

  /** Gives the names of a pattern their parts of a value. */
  bind(
    pattern: Node | undefined,
    value: Value,
    scope: Scope,
    set = (name: Node, part: Value): void => scope.set(lastName(name), part),
  ): void {
    const { evaluator } = this.program;
    const [target, fallback] = operandsOf(pattern, "??") ?? [];
    if (target !== undefined) {
      const given = isOpaque(value) ? evaluator.evaluate(fallback, scope) : value;
      this.bind(target, isOpaque(given) ? value : given, scope, set);
    } else if (is(pattern, "table")) {
      for (const { key, value: part } of pattern.entries) {
        const member = typeof key === "string" ? evaluator.member(value, key) : value;
        this.bind(part, member, scope, set);
      }
    } else if (is(pattern, "list")) {
      for (const [at, part] of pattern.items.entries()) {
        // A function with several results may be known by its first alone.
        const isWhole = at === 0 && value.kind !== "list";
        this.bind(part, isWhole ? value : evaluator.member(value, `${at}`), scope, set);
      }
    } else if (is(pattern, "declaration")) scope.set(pattern.name, value);
    else if (is(pattern, "name")) set(pattern, renamed(value, pattern.name));
    else if (pattern) set(pattern, value);
  }

  assign({ target, operator, value: written }: Assignment, scope: Scope): Value {
    const { evaluator } = this.program;
    const operands = (operator ? [target, written] : [written])
      .map((node) => evaluator.evaluate(node, scope));
    const value = operator === "+" || operator === "."
      ? applyOperator(operator, operands)
      : operands.find((it) => !isOpaque(it)) ?? operands[0];
    this.bind(target, value, scope, (place, part) => this.#store(place, part, scope));
    return value;
  }

  #store(place: Node, value: Value, scope: Scope): void {
    const { evaluator, modules } = this.program;
    if (is(place, "name")) {
      if (!scope.find(place.name) && !isOpaque(value)) scope.frame.namedResult = value;
      const home = scope.find(place.name) ?? modules.homeOf(scope, place.name);
      const held = heldAs(scope.replacing(this.own(home, place.name), value), place.name);
      home.set(place.name, held);
      if (!home.parent) this.program.trials.noteHolder(place.name, held, home);
      return;
    }
    const [owner, key] = is(place, "access")
      ? [place.of, place.name]
      : operandsOf(place, "[]") ?? [];
    const [of, name] = [evaluator.evaluate(owner, scope), stringOf(evaluator.evaluate(key, scope))];
    if (name === undefined) return;
    if (of.kind === "class") of.scope.set(name, value);
    if (of.kind !== "object") return;
    of.fields.set(name, heldAs(scope.replacing(of.fields.get(name), value), name));
  }

  #valueOf(declaration: Declaration, scope: Scope): Value {
    const { evaluator, calls, classes, trials } = this.program;
    const { name, declares, value, type, members } = declaration;
    if (declares === "function" && is(value, "function")) {
      return calls.define(value, scope, declaration);
    }
    const isAlias = is(value, "name") || is(value, "access");
    if (declares !== "value" && (members || !isAlias)) return classes.define(declaration, scope);
    const found = classes.typed(evaluator.evaluate(value, scope), type, scope);
    if (!scope.frame.closure) trials.noteHolder(name, found, scope);
    if (found.kind === "text" && (has(declaration, "variant") || isSecretName(name))) {
      return { ...found, alias: name };
    }
    return name ? heldAs(renamed(found, name), name) : found;
  }
}
