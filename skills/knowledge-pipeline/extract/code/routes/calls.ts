import type * as form from "../../../../../lib/model/form.ts";
import { has, is, lastName, operandsOf } from "../../../../../lib/model/nodes.ts";
import { builtinFunction, builtinMethod } from "./builtins.ts";
import { Call, type CallParts } from "./call.ts";
import { MAX_IDLE_DEPTH, MAX_RECURSION } from "./limits.ts";
import type { Program } from "./program.ts";
import type { Middleware, Router } from "./router.ts";
import { isShort } from "./scan.ts";
import type { Run, Scope } from "./scope.ts";
import {
  type Class,
  type Closure,
  holdsRouter,
  isOpaque,
  list,
  makingOf,
  oneOf,
  renamed,
  stringOf,
  UNKNOWN,
  type Value,
  wordOf,
} from "./values.ts";

/** After this many calls with unknown arguments have come to nothing, no more are followed. */
const MAX_IDLE_CALLS = 8;
const SERVES = /^(?:serve|ListenAndServe(?:TLS)?|createServer|createAdaptorServer|handle)$/i;

/** Makes and calls functions. */
export class Calls {
  /** Every function met so far that has annotations. */
  readonly annotated: Closure[] = [];
  readonly #stack: { func: form.Func; args: Value[]; routesBefore: number }[] = [];
  readonly #idleCalls = new Map<form.Func, number>();
  readonly #annotations = new Map<form.Declaration, Call[]>();
  /** How many of the latest calls were followed for their result alone. */
  #idleDepth = 0;

  constructor(private readonly program: Program) {}

  define(func: form.Func, scope: Scope, declaration?: form.Declaration): Closure {
    const isNameless = declaration?.name === "default" && has(declaration, "default");
    const name = isNameless ? "" : declaration?.name ?? "";
    const use = { called: false };
    const closure: Closure = { kind: "function", name, func, declaration, scope, use };
    this.program.trials.add(closure);
    if (declaration?.annotations) this.annotated.push(closure);
    this.decorate(closure, scope);
    return closure;
  }

  /** Applies the decorators that are methods, as in `@app.get("/")`. */
  decorate(decorated: Closure | Class, scope: Scope): void {
    for (const node of decorated.declaration?.annotations ?? []) {
      const call: form.Call = is(node, "call") ? node : { kind: "call", callee: node, args: [] };
      if (is(call.callee, "access")) this.evaluate(call, scope, decorated);
    }
  }

  /** The annotations of a function, class or parameter, as calls that have not been made. */
  annotationsOf({ declaration, scope }: Pick<Closure, "declaration" | "scope">): Call[] {
    if (!declaration?.annotations) return [];
    const outer = scope.frame.owner?.declaration === declaration &&
        !this.program.language.lookup.seesMembers && scope.parent || scope;
    const known = scope.frame.closure ? undefined : this.#annotations.get(declaration);
    const calls = known ?? declaration.annotations.map((node) => this.unmade(node, outer));
    this.#annotations.set(declaration, calls);
    return calls;
  }

  /** A call, or a bare name that stands for one, with its arguments evaluated. It is not made. */
  unmade(node: form.Node, scope: Scope): Call {
    const callee = this.program.evaluator.evaluate(is(node, "call") ? node.callee : node, scope);
    const name = callee.kind === "library" ? callee.name : wordOf(callee) || lastName(node);
    return this.#call(node, scope, { name, callee });
  }

  /** The annotations of a function or class as middleware: those below `first`, if it is one. */
  middlewareOn(target: Closure | Class, first?: form.Node): Middleware[] {
    const annotations = this.annotationsOf(target);
    return annotations.slice(annotations.findIndex(({ node }) => node === first) + 1).flatMap((
      it,
    ) => this.program.ask((framework) => framework.listedIn?.(it)) ?? it.middleware([it.itself]));
  }

  evaluate(node: form.Call, scope: Scope, decorated?: Value): Value {
    const { evaluator, classes } = this.program;
    const written = node.callee;
    const [owner, key] = is(written, "access")
      ? [written.of, written.name]
      : operandsOf(written, "[]") ?? [];
    if (owner === undefined) {
      const found = evaluator.evaluate(written, scope);
      // Macros have names of their own, so `routes![...]` may stand in `fn routes`.
      const value: Value = node.macro && !isOpaque(found)
        ? { kind: "unknown", name: lastName(written), undeclared: true }
        : found;
      // `super().method()` names the parent, and `super()` alone runs its constructor.
      if (lastName(written) === "super") {
        return classes.callSuper(this.#call(node, scope, { name: "super" }));
      }
      const name = value.kind === "library" ? value.name : wordOf(value) ?? "";
      return this.apply(value, this.#call(node, scope, { name, callee: value }));
    }
    const isSuper = is(owner, "call") && lastName(owner) === "super";
    const given = evaluator.evaluate(isSuper ? owner.callee : owner, scope);
    const name = stringOf(evaluator.evaluate(key, scope)) ?? "";
    const router = given.kind === "module" ? this.program.routerIn(given) : given;
    const receiver = router ?? given;
    if (receiver.kind === "router") {
      return this.#onRouter(receiver, this.#call(node, scope, { name, receiver, decorated }));
    }
    const callee = evaluator.member(receiver, name);
    const call = this.#call(node, scope, {
      name: callee.kind === "library" ? callee.name : name,
      callee,
      receiver,
      decorated,
    });
    if (!isOpaque(callee)) return this.apply(callee, call);
    const embedded = receiver.kind === "object" ? classes.embeddedRouter(receiver) : undefined;
    if (embedded) return this.#onRouter(embedded, call);
    return builtinMethod(receiver, call) ?? this.apply(callee, call);
  }

  /** Calls any value. Unless `always`, a function that cannot touch a router may be passed over. */
  apply(given: Value | undefined, call: Call, { always = false } = {}): Value {
    const { program } = this;
    const callee = given?.kind === "module" ? program.modules.defaultOf(given) : given;
    if (callee?.kind === "function") return this.#callClosure(callee, call, always);
    if (callee?.kind === "class") return madeBy(program.classes.construct(callee, call), call);
    if (!callee || !isOpaque(callee)) return UNKNOWN;
    if (callee.kind === "library" && callee.methodOf) {
      const receiver = callee.methodOf;
      return this.#onRouter(
        receiver,
        new Call(program, { ...call, name: wordOf(callee)!, receiver }),
      );
    }
    const known =
      program.ask((framework) =>
        callee.kind === "library" ? framework.callLibrary?.(call) : framework.callUnknown?.(call)
      ) ?? builtinFunction(call);
    if (known) return known;
    if (SERVES.test(call.word)) {
      for (const router of call.args) {
        if (router.kind === "router" && router.role === "either") router.role = "app";
      }
    }
    if (callee.kind === "unknown" && call.receiver) program.trials.noteLostCall(call);
    return wrapped(call) ?? madeBy(resultOf(callee.kind, callee.name, call), call);
  }

  /** Runs a function's body as part of `run`. */
  enter(closure: Closure, call: Pick<Call, "args" | "named">, run: Run | undefined): Value {
    const { evaluator, classes, modules, trials } = this.program;
    const { func, declaration } = closure;
    const [results, handed]: Value[][] = [[], []];
    const self = closure.self ?? classes.receiverOf(closure) ?? closure.scope.frame.self;
    const scope = closure.scope.child({
      run,
      closure,
      self,
      results,
      namedResult: undefined,
      isConditional: false,
    });
    for (const [index, parameter] of parametersOf(closure).entries()) {
      const { name, value } = parameter;
      const given = has(parameter, "rest")
        ? list(call.args.slice(index))
        : call.named.get(name) ?? call.args[index];
      const fallback = given || value === undefined ? UNKNOWN : evaluator.evaluate(value, scope);
      const missing: Value = { kind: "unknown", name, parameter: true };
      // `const plugin: FastifyPlugin = (server) => ...` says what `server` is.
      const type = parameter.type ?? (index === 0 ? declaration?.type : undefined);
      const chosen = given ?? (isOpaque(fallback) ? missing : fallback);
      const argument = renamed(classes.typed(chosen, type, closure.scope), name);
      if (argument.kind === "router") handed.push(argument);
      evaluator.variables.bind(parameter.pattern ?? parameter, argument, scope);
      if (declaration && has(declaration, "constructor")) classes.offerField(self, name, argument);
    }
    this.#stack.push({ func, args: call.args, routesBefore: this.program.routes.length });
    evaluator.run(modules.bodyOf(closure), scope);
    this.#stack.pop();
    const given = oneOf(results);
    const result = given === UNKNOWN && func.returns ? scope.frame.namedResult ?? given : given;
    // To give back the router that it was handed is not to be a source of one.
    if (!handed.includes(result)) trials.noteResult(closure, result);
    return closure.use.result = result;
  }

  #callClosure(closure: Closure, call: Call, always: boolean): Value {
    const { func, name, scope } = closure;
    const result = this.#follow(closure, call, always);
    if (result.kind === "function") return wrapped(call) ?? madeBy(result, call);
    if (!isOpaque(result)) return madeBy(result, call);
    const opaque = result.kind === "library" ? result : resultOf("unknown", name, call);
    const type = is(func.returns, "list") ? func.returns.items[0] : func.returns;
    return wrapped(call) ?? madeBy(this.program.classes.typed(opaque, type, scope), call);
  }

  /** Enters a function, unless that cannot show anything new. */
  #follow(closure: Closure, call: Call, always: boolean): Value {
    const { func, use, self } = closure;
    const { routes, limits, trials } = this.program;
    const mayRoute = always || trials.mayRoute(closure) ||
      [self, ...call.args, ...call.named.values()].some((it) => holdsRouter(it));
    const givesValue = isShort(func) && func.body.length > 0 && this.#idleDepth < MAX_IDLE_DEPTH;
    if (!mayRoute && !givesValue) {
      trials.passedOver.add(func);
      return UNKNOWN;
    }
    const active = this.#stack.filter((entry) => entry.func === func);
    const depth = active.length;
    const isBlind = !self && call.named.size === 0 && call.args.every(isOpaque);
    const idleCalls = this.#idleCalls.get(func) ?? 0;
    if (isBlind && (depth > 0 || idleCalls >= MAX_IDLE_CALLS)) return UNKNOWN;
    if (depth >= MAX_RECURSION) {
      // With every branch taken, all recursion gets here. Only a walk with data left loses routes.
      const hasDataLeft = call.args.some((it) => isData(it) && !active[0].args.includes(it));
      const isFruitful = routes.length > active[0].routesBefore;
      if (hasDataLeft && isFruitful) limits.add("recursion", closure.scope.file.path);
      return UNKNOWN;
    }
    if (depth === 0) {
      use.called = true;
      if (use.run) use.run.withdrawn = true;
    }
    const [before, idleDepth] = [routes.length, this.#idleDepth];
    this.#idleDepth = mayRoute ? 0 : idleDepth + 1;
    const result = this.enter(closure, call, call.site.scope.frame.run);
    this.#idleDepth = idleDepth;
    const isIdle = isBlind && routes.length === before && isOpaque(result);
    this.#idleCalls.set(func, isIdle ? idleCalls + 1 : 0);
    return result;
  }

  #onRouter(router: Router, call: Call): Value {
    if (call.name === "then") return call.invoke(call.args[0], router);
    // An override of the framework's own method is taken to do what that method does.
    const known = router.framework.callRouter?.(router, call);
    if (known) return known;
    const added = router.of && this.program.classes.member(router.of, call.name);
    return added?.kind === "function" ? this.apply({ ...added, self: router }, call) : router;
  }

  #call(node: form.Node, scope: Scope, parts: Omit<CallParts, "args" | "site">): Call {
    const { evaluator } = this.program;
    const { args = [], named, callee = node } = is(node, "call") ? node : {};
    const values = evaluator.evaluateAll(args, scope);
    const byName = named &&
      new Map(named.map(([name, value]) => [name, evaluator.evaluate(value, scope)]));
    const site = { scope, line: (callee as form.Span | null)?.line ?? 1 };
    return new Call(this.program, { ...parts, args: values, named: byName, node, site });
  }
}

/** A function's parameters, without the one in which a method takes its receiver. */
export function parametersOf({ func: { parameters }, scope }: Closure): form.Declaration[] {
  const isMethod = scope.frame.owner?.scope === scope;
  return isMethod && /^(?:self|cls)$/.test(parameters[0]?.name) ? parameters.slice(1) : parameters;
}

/** What a call gives when only the name of its function is known. */
function resultOf(kind: "library" | "unknown", callee: string | undefined, { args }: Call): Value {
  const name = `${callee ?? ""}()`;
  const from = args.find((value) => value.kind === "text");
  return kind === "unknown" && from?.text.startsWith("/") ? { kind, name, from } : { kind, name };
}

/** A result that remembers its call. One without arguments only names what an inner call made. */
function madeBy(result: Value, call: Call): Value {
  if (!isOpaque(result) && result.kind !== "function" && result.kind !== "object") return result;
  if (makingOf(result) && call.args.length + call.named.size === 0) {
    return call.word ? { ...result, alias: call.word } : result;
  }
  const { alias: _, ...kept } = result;
  return { ...kept, madeBy: call };
}

/** Where a router is itself a handler, middleware takes one and gives what is served in its place. */
function wrapped(call: Call): Value | undefined {
  const [router, other] = call.args.filter((value) => value.kind === "router");
  if (!router?.framework.isWrapped || other || /^New(?!Handler$)/.test(call.word)) return undefined;
  const { callee, itself } = call;
  const [takes, gives] = callee?.kind === "function"
    ? [callee.func.parameters.at(-1)?.type, callee.func.returns].map(lastName)
    : [];
  // Only a function from a handler to a handler is surely middleware, and no set-up.
  return takes && takes === gives && takes.endsWith("Handler")
    ? call.use(router, [itself])
    : router;
}

function isData(value: Value): boolean {
  return value.kind === "object" || (value.kind === "list" && value.items.length > 0);
}
