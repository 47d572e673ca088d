import type { Declaration, Node } from "../../../../../lib/model/form.ts";
import { bareType, has, is, lastName } from "../../../../../lib/model/nodes.ts";
import { Call } from "./call.ts";
import type { Program } from "./program.ts";
import type { Router } from "./router.ts";
import type { Scope } from "./scope.ts";
import {
  type Class,
  type Closure,
  heldAs,
  type Instance,
  isOpaque,
  object,
  renamed,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** Makes classes and their instances, and finds their members. */
export class Classes {
  /** Every class met so far. */
  readonly all: Class[] = [];
  readonly #lineages = new Map<Class, Value[]>();

  constructor(private readonly program: Program) {}

  /** The classes that can have instances of their own. */
  get concrete(): Class[] {
    return this.all.filter(({ declaration }) =>
      declaration.declares === "class" && !has(declaration, "abstract")
    );
  }

  define(declaration: Declaration, outer: Scope): Class {
    const { evaluator, calls, signs, trials } = this.program;
    const { name, members = [], declares } = declaration;
    const scope = outer.child({ self: undefined });
    const made: Class = { kind: "class", name, declaration, scope, methods: [] };
    scope.frame.owner = made;
    // Its own members may mention it before the declaration has a value.
    const slot = outer.slots.get(name);
    if (slot?.declaration === declaration) slot.value = made;
    evaluator.variables.declare(members, scope);
    for (const member of members) {
      // Fields wait until they are used, since each instance has its own.
      const waits = is(member, "declaration") && member.declares === "value" &&
        !((has(member, "static") || declares === "namespace") &&
          signs.inCode(member, scope.file.form.imports));
      const value = waits ? undefined : evaluator.evaluate(member, scope);
      if (value?.kind === "function" && value.declaration === member) made.methods.push(value);
    }
    this.all.push(made);
    calls.decorate(made, outer);
    trials.noteClass(made);
    return made;
  }

  /** A class, then all that it inherits from, nearest first. Library classes are among them. */
  lineage(start: Class): Value[] {
    const known = this.#lineages.get(start);
    if (known) return known;
    // A class that inherits from itself meets this entry.
    this.#lineages.set(start, [start]);
    const bases = this.basesOf(start);
    const inherited = bases.flatMap((base) => base.kind === "class" ? this.lineage(base) : [base]);
    const lineage = [...new Set([start, ...inherited])];
    this.#lineages.set(start, lineage);
    return lineage;
  }

  /** What a class itself extends, implements or mixes in. */
  basesOf(type: Class): Value[] {
    const { evaluator, modules } = this.program;
    return (type.declaration.bases ?? []).map(bareType).map((base) =>
      modules.innerBase(type, base) ?? evaluator.evaluate(base, type.scope.parent ?? type.scope)
    );
  }

  /** The project's own classes in a lineage. */
  ownLineage(start: Class): Class[] {
    return this.lineage(start).filter((value) => value.kind === "class");
  }

  /** Each method of a class, as its declarations from the class itself up to its interfaces. */
  inheritedMethods(type: Class, { overloads = false } = {}): Closure[][] {
    const keyed = this.ownLineage(type).flatMap(({ methods }) => {
      const signature = ({ name, func }: Closure): string =>
        overloads ? `${name}/${func.parameters.length}` : name;
      // Overloads of one length are told apart by their order.
      return [...Map.groupBy(methods, signature)].flatMap(([key, same]) =>
        same.map((method, index) => ({ key: `${key}/${index}`, method }))
      );
    });
    return [...Map.groupBy(keyed, ({ key }) => key).values()].map((it) => it.map((m) => m.method));
  }

  /** The class through which a method was reached, or else the one that declares it. */
  ownerOf({ self, scope }: Closure): Class | undefined {
    const type = self?.kind === "object" ? self.of : self;
    if (type?.kind === "class") return type;
    return scope.frame.owner?.scope === scope ? scope.frame.owner : undefined;
  }

  member(holder: Instance | Class, name: string): Value | undefined {
    const own = holder.kind === "object" ? holder.fields.get(name) : undefined;
    const type = holder.kind === "object" ? holder.of : holder;
    if (own?.kind === "function" && !own.self && !own.scope.frame.self) {
      return { ...own, self: holder };
    }
    if (!type || (own && !isOpaque(own))) return own;
    for (const each of this.ownLineage(type)) {
      const found = holder.kind === "object" && this.#field(holder, each, name) || own ||
        this.program.evaluator.variables.own(each.scope, name) ||
        this.program.modules.memberOutside(each, name);
      if (found?.kind !== "function") {
        if (found) return found;
        continue;
      }
      const method = { ...found, self: found.self ?? holder };
      const isGetter = holder.kind === "object" && found.declaration &&
        (has(found.declaration, "getter") || found.declaration.annotations?.some(isProperty));
      return isGetter ? this.#site(each).invoke(method) : method;
    }
    return own;
  }

  /** The router whose methods a struct has by embedding it. */
  embeddedRouter(holder: Instance): Router | undefined {
    return holder.of && this.ownLineage(holder.of).flatMap((it) => it.declaration.bases ?? [])
      .map((base) => this.member(holder, lastName(bareType(base))))
      .find((field) => field?.kind === "router");
  }

  construct(type: Class, call: Call): Value {
    const made = this.#blank(type, call);
    const constructor = this.#constructorOf(type);
    if (constructor) this.program.calls.apply({ ...constructor, self: made }, call);
    // Settings and data classes take their fields by name.
    else if (made.kind === "object") { for (const entry of call.named) made.fields.set(...entry); }
    return made;
  }

  /** A constructor's parameter may declare a field, and seldom shares the name of another. */
  offerField(self: Value | undefined, name: string, value: Value): void {
    if (self?.kind === "object" && !self.of?.scope.slots.has(name)) self.fields.set(name, value);
  }

  /** What the word for the instance, or `super`, means in a scope. */
  relative({ frame: { self, owner }, file }: Scope, word: string): Value | undefined {
    if (owner?.declaration.declares === "namespace" && self?.kind !== "object") {
      if (word !== "super") return owner;
      return owner.scope.parent?.frame.owner ?? { kind: "module", files: [file.path] };
    }
    if (word !== "super" || !owner) return word === "super" ? undefined : self ?? owner;
    const base = this.lineage(owner)[1];
    if (base?.kind !== "class") return self?.kind === "router" ? self : UNKNOWN;
    const methods = this.inheritedMethods(base).map(([it]) => [it.name, { ...it, self }] as const);
    return self?.kind === "router" && methods.length === 0 ? self : object(methods);
  }

  /** Runs the constructor of the parent class. */
  callSuper(call: Call): Value {
    const { owner, self } = call.site.scope.frame;
    const base = owner && this.lineage(owner)[1];
    const constructor = base?.kind === "class" ? this.#constructorOf(base) : undefined;
    return constructor ? this.program.calls.apply({ ...constructor, self }, call) : UNKNOWN;
  }

  /** What a declared type says of a value that is otherwise unknown. */
  typed(value: Value, written: Node | undefined, scope: Scope): Value {
    if (!written || !isOpaque(value)) return value;
    const bare = bareType(written);
    if (!is(bare, "name") && !is(bare, "access") && !is(bare, "declaration")) return value;
    const type = this.program.evaluator.evaluate(bare, scope);
    if (type.kind === "class") {
      return type.declaration.declares === "class" ? this.instanceOf(type) : value;
    }
    const name = isOpaque(type) ? type.name ?? "" : "";
    const router = this.program.ask((framework) => framework.routerOfType?.(name));
    if (router || type.kind !== "library") return router ?? value;
    // A guard that is passed as a `HandlerFunc` is still known by where it came from.
    const { madeBy, alias = madeBy ? undefined : value.name?.split(".").at(-1) } = value;
    return { ...type, ...madeBy && { madeBy }, ...alias && { alias } };
  }

  /** The instance that a container would inject. */
  instanceOf(type: Class): Value {
    if (type.instance) return type.instance;
    const made = this.#blank(type, this.#site(type));
    const constructor = this.#constructorOf(type);
    if (constructor && this.program.trials.mayRoute(constructor)) {
      this.program.trials.run({ ...constructor, self: made });
    }
    return made;
  }

  /** The receiver of a method that is called on nothing known. */
  receiverOf(method: Closure): Value | undefined {
    const { declaration, scope } = method;
    const type = declaration?.owner
      ? this.program.evaluator.variables.lookUp(scope, { name: declaration.owner })
      : this.ownerOf(method);
    if (type?.kind !== "class" || type.declaration.declares === "namespace") return undefined;
    return declaration && has(declaration, "static") ? type : this.instanceOf(type);
  }

  /** A field that `type` gives an instance. An embedded struct is a field, with fields of its own. */
  #field(holder: Instance, type: Class, name: string): Value | undefined {
    const embedded = holder.fields.get(type.name);
    if (type !== holder.of && embedded?.kind === "object" && embedded.of === type) {
      return this.member(embedded, name);
    }
    const slot = type.scope.slots.get(name);
    const field = slot?.declaration?.declares === "value" && !slot.value &&
        !has(slot.declaration, "static")
      ? slot.declaration
      : undefined;
    const embeds = this.program.language.lookup.importsPackages ? type.declaration.bases : [];
    const written = field?.type ?? embeds?.find((base) => lastName(bareType(base)) === name);
    if (!field && !written) return undefined;
    const own = holder.fields.get(name);
    holder.fields.set(name, own ?? UNKNOWN);
    const scope = type.scope.child({ self: holder });
    const given = own ?? this.program.evaluator.evaluate(field?.value, scope);
    // In `auth *auth.Service`, the field does not hide the package.
    const outer = this.program.language.lookup.seesMembers ? type.scope : type.scope.parent!;
    holder.fields.set(name, heldAs(renamed(this.typed(given, written, outer), name), name));
    return holder.fields.get(name);
  }

  /** An instance of a class that extends a router is a router. */
  #blank(type: Class, { args, named, site }: Call): Value {
    const router = this.lineage(type).values().filter((base) => base.kind === "library")
      .map(({ name }) => new Call(this.program, { name, args, named, site }))
      .map((call) => this.program.ask((framework) => framework.callLibrary?.(call)))
      .find((value) => value?.kind === "router");
    return type.instance = Object.assign(router ?? object([]), { of: type });
  }

  #constructorOf(type: Class): Closure | undefined {
    return this.ownLineage(type).flatMap((each) => each.methods)
      .find(({ declaration }) => declaration && has(declaration, "constructor"));
  }

  #site({ scope, declaration: { line = 1 } }: Class): Call {
    return new Call(this.program, { name: "", args: [], site: { scope, line } });
  }
}

function isProperty(annotation: Node): boolean {
  return /^(?:cached_)?property$/.test(lastName(annotation));
}
