import type { BindStep, EachStep, MemberStep, NameStep, ObjectStep, Step } from "../notes.ts";
import { added, oneOf, replacing } from "./choices.ts";
import { FREE_STEPS, MAX_ITEMS, MAX_NESTING, MAX_STEPS } from "./limits.ts";
import type { Program } from "./program.ts";
import type { Scope } from "./scope.ts";
import {
  ANY_ITEM,
  type Instance,
  isOpaque,
  list,
  object,
  renamed,
  stringOf,
  text,
  UNKNOWN,
  type Value,
} from "./values.ts";

const GLOBALS = new Set(["Object", "Promise", "Map", "Reflect", "process", "Deno", "Bun"]);

/** Gives steps their values. */
export class Evaluator {
  readonly #program: Program;
  #reserve = MAX_STEPS;
  #stepsLeft = FREE_STEPS + MAX_STEPS;
  #depth = 0;

  constructor(program: Program) {
    this.#program = program;
  }

  resetStepCount(): void {
    this.#reserve = Math.max(0, Math.min(this.#reserve, this.#stepsLeft));
    this.#stepsLeft = FREE_STEPS + this.#reserve;
  }

  evaluate(step: Step | undefined, scope: Scope): Value {
    if (typeof step === "string") return text(step, [scope.file.path]);
    if (!step) return UNKNOWN;
    const { limits } = this.#program;
    if (this.#stepsLeft-- <= 0 || this.#depth > MAX_NESTING) {
      limits.add(this.#stepsLeft < 0 ? "steps" : "nesting", scope.file.path);
      return UNKNOWN;
    }
    this.#depth++;
    const value = this.#evaluate(step, scope);
    this.#depth--;
    if (value.kind === "list" && value.items.length >= MAX_ITEMS) {
      limits.add("items", scope.file.path);
    }
    return value;
  }

  /** Evaluates items or arguments, with spreads laid out. */
  evaluateAll(steps: readonly Step[], scope: Scope): Value[] {
    return steps.flatMap((step) => {
      const value = this.evaluate(step, scope);
      const isSpread = typeof step === "object" && step?.kind === "spread";
      return isSpread && value.kind === "list" ? value.items : [value];
    });
  }

  /** Makes declarations known ahead of their turn, so that order and cycles do not matter. */
  declare(steps: readonly Step[], scope: Scope): void {
    for (const step of steps) {
      if (typeof step === "object" && step?.kind === "bind" && !scope.slots.has(step.name)) {
        scope.slots.set(step.name, { declaration: step });
      }
    }
  }

  /** Runs steps that went through {@link declare}. Imports wait until they are used. */
  runDeclared(steps: readonly Step[], scope: Scope): void {
    for (const step of steps) {
      if (typeof step !== "object" || !step) continue;
      if (step.kind !== "bind" || scope.slots.get(step.name)?.declaration !== step) {
        this.evaluate(step, scope);
      } else if (!isAlias(step.value)) this.own(scope, step.name);
    }
  }

  /** A variable of this very scope. It has no value while that value is being worked out. */
  own(scope: Scope, name: string): Value | undefined {
    const slot = scope.slots.get(name);
    if (slot?.declaration && !slot.value && !slot.evaluating) {
      slot.evaluating = true;
      const value = this.#bound(slot.declaration, scope);
      slot.value ??= value;
    }
    return slot?.value;
  }

  lookUp(scope: Scope, { name, module }: Omit<NameStep, "kind">): Value {
    const { modules, usualNames } = this.#program;
    for (let at: Scope | undefined = scope; at; at = at.parent) {
      const value = this.own(at, name);
      if (value && !(module && value.kind === "function")) return value;
    }
    const ambient = modules.ambient(scope, name, module);
    if (ambient) return ambient;
    const usual = usualNames.get(name);
    if (usual || module || GLOBALS.has(name)) return { kind: "library", name: usual ?? name };
    return { kind: "unknown", name, undeclared: true };
  }

  member(of: Value, name: string, prefersModule = false): Value {
    const { modules, classes } = this.#program;
    switch (of.kind) {
      case "library":
      case "unknown": {
        const whole = `${of.name ?? ""}.${name}`;
        return this.#program.ask((framework) => framework.read?.(whole, this.#program)) ??
          (of.kind === "library" ? { kind: "library", name: whole } : renamed(of, name));
      }
      case "module":
        return modules.member(of, name, prefersModule) ?? { kind: "unknown", name };
      case "object":
      case "class":
        return classes.member(of, name) ?? { kind: "unknown", name };
      case "list":
        return of.items[Number(name)] ?? UNKNOWN;
      case "router":
        return of.framework.aliases?.includes(name)
          ? of
          : { kind: "library", name: `router.${name}` };
      case "text":
        // The member of a Python enum.
        return name === "value" ? of : UNKNOWN;
      default:
        return UNKNOWN;
    }
  }

  #evaluate(step: Exclude<Step, string | null>, scope: Scope): Value {
    const { calls, classes, modules } = this.#program;
    switch (step.kind) {
      case "name":
        return this.lookUp(scope, step);
      case "member":
        return this.#member(step, scope);
      case "call":
        return calls.evaluate(step, scope);
      case "function":
        return calls.define(step, scope);
      case "class":
        return classes.define(step, scope);
      case "import":
        return modules.import(scope.file.path, step.from, step.name);
      case "list":
        return list(this.evaluateAll(step.items, scope));
      case "spread":
        return this.evaluate(step.of, scope);
      case "object":
        return this.#object(step, scope);
      case "concat":
        return added(this.evaluateAll(step.parts, scope));
      case "either": {
        const options = this.evaluateAll(step.options, scope);
        return step.branches ? oneOf(options) : options.find((v) => !isOpaque(v)) ?? options[0];
      }
      case "bind":
        return this.#bind(step, scope);
      case "assign":
        return this.#assign(step.target, this.evaluate(step.value, scope), scope);
      case "return":
        scope.frame.results?.push(this.evaluate(step.value, scope));
        return UNKNOWN;
      case "block": {
        const inner = step.scoped ? scope.child() : scope;
        const outer = scope.frame.isConditional;
        scope.frame.isConditional ||= step.conditional;
        const values = step.steps.map((each) => this.evaluate(each, inner));
        scope.frame.isConditional = outer;
        return values.at(-1) ?? UNKNOWN;
      }
      case "each":
        return this.#each(step, scope);
    }
  }

  #member(step: MemberStep, scope: Scope): Value {
    const of = this.evaluate(step.of, scope);
    const name = stringOf(this.evaluate(step.name, scope));
    return name === undefined ? UNKNOWN : this.member(of, name, step.module);
  }

  #bound({ name, value, type }: BindStep, scope: Scope): Value {
    const found = this.#program.classes.typed(this.evaluate(value, scope), type, scope);
    return renamed(found, name);
  }

  #bind(step: BindStep, scope: Scope): Value {
    const value = this.#bound(step, scope);
    let home = scope;
    // `module.exports` may be set anywhere.
    while (step.name.startsWith("export ") && home.parent) home = home.parent;
    home.set(step.name, replacing(this.own(home, step.name), value, scope));
    return value;
  }

  #assign(target: Step, value: Value, scope: Scope): Value {
    if (typeof target !== "object" || !target) return value;
    if (target.kind === "name") {
      const home = this.#program.modules.homeOf(scope, target.name);
      home.set(target.name, replacing(this.own(home, target.name), value, scope));
    } else if (target.kind === "member") {
      const of = this.evaluate(target.of, scope);
      const name = stringOf(this.evaluate(target.name, scope));
      if (name === undefined) return value;
      if (of.kind === "object") of.fields.set(name, replacing(of.fields.get(name), value, scope));
      if (of.kind === "class") of.scope.set(name, value);
    }
    return value;
  }

  #object(step: ObjectStep, scope: Scope): Value {
    const made: Instance = object([]);
    const type = this.evaluate(step.type, scope);
    const declared = type.kind === "class" ? type.step.fields : undefined;
    for (const [keyStep, valueStep] of step.entries) {
      const written = stringOf(this.evaluate(keyStep, scope));
      // Go may give a struct's fields by position.
      const key = declared?.[Number(written)]?.name ?? written;
      const value = this.evaluate(valueStep, scope);
      if (key !== undefined) made.fields.set(key, value);
      else if (keyStep === null && value.kind === "object") {
        for (const entry of value.fields) made.fields.set(...entry);
      }
    }
    if (type.kind === "class") type.instance = Object.assign(made, { of: type });
    if (type.kind !== "library") return made;
    return this.#program.ask((framework) => framework.literal?.(type.name, made)) ?? made;
  }

  #each(step: EachStep, scope: Scope): Value {
    const of = this.evaluate(step.of, scope);
    const entries: [Value, Value][] = of.kind === "list"
      ? of.items.map((item) => [UNKNOWN, item])
      : of.kind === "object"
      ? [...of.fields].map(([key, value]) => [text(key), value])
      : [[UNKNOWN, renamed(of.kind === "unknown" ? of : UNKNOWN, ANY_ITEM)]];
    for (const [key, item] of entries) {
      const inner = scope.file.family === "python" ? scope : scope.child();
      if (step.key) inner.set(step.key, key);
      inner.set(step.item, item);
      this.evaluate(step.body, inner);
    }
    return UNKNOWN;
  }
}

function isAlias(step: Step): boolean {
  if (typeof step !== "object" || !step) return true;
  return step.kind === "import" || step.kind === "name" ||
    (step.kind === "member" && isAlias(step.of));
}
