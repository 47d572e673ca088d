import type { ClassStep, Step } from "../notes.ts";
import { Call } from "./call.ts";
import type { Program } from "./program.ts";
import type { Router } from "./router.ts";
import type { Scope } from "./scope.ts";
import {
  type Class,
  type Closure,
  type Instance,
  isOpaque,
  object,
  renamed,
  UNKNOWN,
  type Value,
  wordOf,
} from "./values.ts";

/** Makes classes and their instances, and finds their members. */
export class Classes {
  /** Every class met so far. */
  readonly all: Class[] = [];
  readonly #program: Program;
  readonly #lineages = new Map<Class, Value[]>();

  constructor(program: Program) {
    this.#program = program;
  }

  define(step: ClassStep, outer: Scope): Class {
    const { evaluator, calls } = this.#program;
    const scope = outer.child({});
    const made: Class = { kind: "class", step, scope, methods: [] };
    scope.frame.owner = made;
    // Its own members may mention it before the declaration has a value.
    if (outer.slots.get(step.name)?.declaration?.value === step) {
      Object.assign(outer.slots.get(step.name) ?? {}, { value: made });
    }
    const members = step.members ?? [];
    evaluator.declare(members, scope);
    for (const member of members) {
      if (typeof member !== "object" || member?.kind !== "bind") evaluator.evaluate(member, scope);
      else if (typeof member.value === "object" && member.value?.kind === "function") {
        const method = calls.define(member.value, scope);
        made.methods.push(method);
        scope.set(member.name, method);
      } else evaluator.runDeclared([member], scope);
    }
    this.all.push(made);
    calls.decorate(made, outer);
    return made;
  }

  /** A class, then all that it inherits from, nearest first. Library classes are among them. */
  lineage(start: Class): Value[] {
    const known = this.#lineages.get(start);
    if (known) return known;
    // A class that inherits from itself meets this entry.
    this.#lineages.set(start, [start]);
    const bases = this.#program.evaluator.evaluateAll(
      start.step.bases ?? [],
      start.scope.parent ?? start.scope,
    );
    const inherited = bases.flatMap((base) => base.kind === "class" ? this.lineage(base) : [base]);
    const lineage = [...new Set([start, ...inherited])];
    this.#lineages.set(start, lineage);
    return lineage;
  }

  /** The project's own classes in a lineage. */
  ownLineage(start: Class): Class[] {
    return this.lineage(start).filter((value) => value.kind === "class");
  }

  member(holder: Instance | Class, name: string): Value | undefined {
    const { evaluator, modules, family } = this.#program;
    const own = holder.kind === "object" ? holder.fields.get(name) : undefined;
    const type = holder.kind === "object" ? holder.of : holder;
    if (own?.kind === "function" && own.step.self && !own.self) return { ...own, self: holder };
    if (!type || (own && !isOpaque(own))) return own;
    for (const each of this.ownLineage(type)) {
      // An embedded Go struct keeps its own fields.
      const embedded = holder.kind === "object" && each !== type &&
        holder.fields.get(each.step.name);
      if (embedded && embedded.kind === "object" && embedded.of === each) {
        const promoted = this.member(embedded, name);
        if (promoted) return promoted;
      }
      const field = each.step.fields?.find((candidate) => candidate.name === name);
      if (field && holder.kind === "object") {
        holder.fields.set(name, own ?? UNKNOWN);
        const scope = each.scope.child();
        scope.set("this", holder);
        const value = this.typed(own ?? evaluator.evaluate(field.value, scope), field.type, scope);
        holder.fields.set(name, renamed(value, name));
        return holder.fields.get(name);
      }
      const method = `${each.step.name}.${name}`;
      const found = own ?? evaluator.own(each.scope, name) ??
        (family === "go" || family === "rust"
          ? evaluator.lookUp(each.scope, { name: method })
          : undefined);
      if (found?.kind === "unknown" && found.name === method) continue;
      if (found?.kind === "function") return { ...found, self: holder };
      if (found) return found;
    }
    return type.step.members && family === "rust" ? modules.ambient(type.scope, name) : own;
  }

  /** The router whose methods a Go struct has by embedding it. */
  embeddedRouter(holder: Instance): Router | undefined {
    if (!holder.of || this.#program.family !== "go") return undefined;
    return this.lineage(holder.of).filter((base) => base.kind === "library")
      .map((base) => this.member(holder, wordOf(base) ?? ""))
      .find((field) => field?.kind === "router");
  }

  construct(type: Class, call: Call): Value {
    const made = this.#blank(type, call);
    const constructor = this.#constructorOf(type);
    if (constructor) this.#program.calls.apply({ ...constructor, self: made }, call);
    // Settings and data classes take their fields by name.
    else if (made.kind === "object") { for (const entry of call.named) made.fields.set(...entry); }
    return made;
  }

  /** `super(...)` in JavaScript, and in Python the `super()` that a method is then taken from. */
  callSuper(call: Call): Value {
    const { evaluator, calls, family } = this.#program;
    const { scope } = call.site;
    const base = scope.frame.owner && this.lineage(scope.frame.owner)[1];
    const self = evaluator.lookUp(scope, { name: scope.frame.closure?.step.self ?? "this" });
    if (base?.kind !== "class") return self.kind === "router" ? self : UNKNOWN;
    const constructor = this.#constructorOf(base);
    if (!constructor) return self.kind === "router" ? self : UNKNOWN;
    if (family === "python") return object([["__init__", { ...constructor, self }]]);
    return calls.apply({ ...constructor, self }, call);
  }

  /** What a declared type says of a value that is otherwise unknown. */
  typed(value: Value, step: Step | undefined, scope: Scope): Value {
    if (!step || !isOpaque(value)) return value;
    const type = this.#program.evaluator.evaluate(step, scope);
    if (type.kind === "class") return this.instanceOf(type);
    if (type.kind !== "library") return value;
    return this.#program.ask((framework) => framework.routerOfType?.(type.name)) ?? type;
  }

  /** The instance that a container would inject. */
  instanceOf(type: Class): Value {
    if (type.instance) return type.instance;
    const site = { scope: type.scope, line: type.step.line };
    const made = this.#blank(type, new Call(this.#program, { name: "", args: [], site }));
    const constructor = this.#constructorOf(type);
    if (constructor) this.#program.trials.run({ ...constructor, self: made });
    return made;
  }

  /** The receiver of a method that is called on nothing known. */
  receiverOf({ step, scope }: Closure): Value {
    const type = step.owner
      ? this.#program.evaluator.lookUp(scope, { name: step.owner })
      : scope.frame.owner;
    return type?.kind === "class" ? this.instanceOf(type) : UNKNOWN;
  }

  /** An instance of a class that extends a router is a router. */
  #blank(type: Class, { args, named, site }: Call): Value {
    const routers = this.#program.family === "go" ? [] : this.lineage(type).map((base) => {
      if (base.kind !== "library") return undefined;
      const call = new Call(this.#program, { name: base.name, args, named, site });
      return this.#program.ask((framework) => framework.callLibrary?.(call));
    });
    const router = routers.find((value) => value?.kind === "router");
    return type.instance = Object.assign(router ?? object([]), { of: type });
  }

  #constructorOf(type: Class): Closure | undefined {
    return this.ownLineage(type).flatMap((each) => each.methods)
      .find(({ step }) => step.name === "constructor" || step.name === "__init__");
  }
}
