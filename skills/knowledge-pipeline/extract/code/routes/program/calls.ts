import type { CallStep, FunctionStep } from "../notes.ts";
import { builtinFunction, builtinMethod } from "./builtins.ts";
import { Call, type CallParts } from "./call.ts";
import { oneOf } from "./choices.ts";
import { MAX_RECURSION } from "./limits.ts";
import type { Program } from "./program.ts";
import { Repeats } from "./repeats.ts";
import type { Router } from "./router.ts";
import type { Run, Scope } from "./scope.ts";
import {
  type Class,
  type Closure,
  isOpaque,
  list,
  renamed,
  stringOf,
  UNKNOWN,
  type Value,
  wordOf,
} from "./values.ts";

/** After this many calls with unknown arguments have come to nothing, no more are followed. */
const MAX_IDLE_CALLS = 8;
const SERVES = /^(?:serve|ListenAndServe(?:TLS)?|createServer|createAdaptorServer|handle)$/i;

/** What a call gives when only the name of its function is known. */
function resultOf(kind: "library" | "unknown", callee: string | undefined, { args }: Call): Value {
  const name = `${callee ?? ""}()`;
  const from = args.find((value) => value.kind === "text");
  return kind === "unknown" && from?.text.startsWith("/") ? { kind, name, from } : { kind, name };
}

function isData(value: Value): boolean {
  return value.kind === "object" || (value.kind === "list" && value.items.length > 0);
}

/** Makes and calls functions. */
export class Calls {
  /** Every function met so far that has annotations. */
  readonly annotated: Closure[] = [];
  readonly #program: Program;
  readonly #repeats = new Repeats();
  readonly #stack: { step: FunctionStep; args: Value[]; routesBefore: number }[] = [];
  readonly #idleCalls = new Map<FunctionStep, number>();

  constructor(program: Program) {
    this.#program = program;
  }

  define(step: FunctionStep, scope: Scope): Closure {
    const closure: Closure = { kind: "function", step, scope, use: { called: false } };
    if (step.body) this.#program.trials.add(closure);
    if (step.annotations) this.annotated.push(closure);
    this.decorate(closure, scope);
    return closure;
  }

  /** Applies the decorators that are methods, as in `@app.get("/")`. */
  decorate(decorated: Closure | Class, scope: Scope): void {
    if (this.#program.family !== "python") return;
    for (const step of decorated.step.annotations ?? []) {
      const { callee } = step;
      if (typeof callee === "object" && callee?.kind === "member") {
        this.evaluate(step, scope, decorated);
      }
    }
  }

  /** The annotations of a function or class, as calls that have not been made. */
  annotationsOf({ step, scope }: Closure | Class): Call[] {
    return (step.annotations ?? []).map((annotation) => {
      const receiver = this.#program.evaluator.evaluate(annotation.callee, scope);
      const name = receiver.kind === "library" ? receiver.name : wordOf(receiver) ?? "";
      return this.#call(annotation, scope, { name, receiver });
    });
  }

  evaluate(step: CallStep, scope: Scope, decorated?: Value): Value {
    const { evaluator, classes } = this.#program;
    const { callee } = step;
    if (typeof callee !== "object" || callee?.kind !== "member") {
      if (typeof callee === "object" && callee?.kind === "name" && callee.name === "super") {
        return classes.callSuper(this.#call(step, scope, { name: "super" }));
      }
      const value = evaluator.evaluate(callee, scope);
      const name = value.kind === "library" ? value.name : wordOf(value) ?? "";
      return this.apply(value, this.#call(step, scope, { name }));
    }
    const receiver = evaluator.evaluate(callee.of, scope);
    const name = stringOf(evaluator.evaluate(callee.name, scope)) ?? "";
    if (receiver.kind === "router") {
      return this.#onRouter(receiver, this.#call(step, scope, { name, receiver, decorated }));
    }
    const method = evaluator.member(receiver, name);
    const call = this.#call(step, scope, {
      name: method.kind === "library" ? method.name : name,
      receiver,
      decorated,
    });
    if (!isOpaque(method)) return this.apply(method, call);
    const embedded = receiver.kind === "object" ? classes.embeddedRouter(receiver) : undefined;
    if (embedded) return this.#onRouter(embedded, call);
    return builtinMethod(receiver, call) ?? this.apply(method, call);
  }

  /** Calls any value. */
  apply(callee: Value | undefined, call: Call): Value {
    if (callee?.kind === "function") return this.#callClosure(callee, call);
    if (callee?.kind === "class") return this.#program.classes.construct(callee, call);
    if (!callee || !isOpaque(callee)) return UNKNOWN;
    const known =
      this.#program.ask((framework) =>
        callee.kind === "library" ? framework.callLibrary?.(call) : framework.callUnknown?.(call)
      ) ?? builtinFunction(call);
    if (known) return known;
    if (SERVES.test(call.word)) {
      for (const router of call.args) {
        if (router.kind === "router" && router.role === "either") router.role = "app";
      }
    }
    if (callee.kind === "unknown" && call.receiver) this.#program.trials.noteLostCall(call);
    return this.#wrapped(call) ??
      resultOf(callee.kind, callee.name, call);
  }

  /** Runs a function's body as part of `run`. */
  enter(closure: Closure, call: Pick<Call, "args" | "named">, run: Run | undefined): Value {
    const { evaluator, classes } = this.#program;
    const { step } = closure;
    const results: Value[] = [];
    const scope = closure.scope.child({ run, closure, results, isConditional: false });
    if (step.self) scope.set(step.self, closure.self ?? classes.receiverOf(closure));
    for (const [index, { name, type, value, rest }] of (step.params ?? []).entries()) {
      const given = rest ? list(call.args.slice(index)) : call.named.get(name) ?? call.args[index];
      const fallback: Value = value === undefined || value === null
        ? { kind: "unknown", name, parameter: true }
        : evaluator.evaluate(value, scope);
      const argument = classes.typed(given ?? fallback, type, closure.scope);
      scope.set(name, renamed(argument, name));
    }
    this.#stack.push({ step, args: call.args, routesBefore: this.#program.routes.length });
    for (const each of step.body ?? []) evaluator.evaluate(each, scope);
    this.#stack.pop();
    return oneOf(results);
  }

  #callClosure(closure: Closure, call: Call): Value {
    const { step, scope } = closure;
    const result = this.#repeats.once(closure, call, () => this.#follow(closure, call));
    if (!isOpaque(result)) return result;
    const opaque = result.kind === "library" ? result : resultOf("unknown", step.name, call);
    return this.#wrapped(call) ?? this.#program.classes.typed(opaque, step.returns, scope);
  }

  /** Enters a function, unless that cannot show anything new. */
  #follow(closure: Closure, call: Call): Value {
    const { step, use } = closure;
    if (!step.body) return UNKNOWN;
    const { routes, limits } = this.#program;
    const active = this.#stack.filter((entry) => entry.step === step);
    const depth = active.length;
    const isBlind = !closure.self && call.named.size === 0 && call.args.every(isOpaque);
    const idleCalls = this.#idleCalls.get(step) ?? 0;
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
    const before = routes.length;
    const result = this.enter(closure, call, call.site.scope.frame.run);
    const isIdle = isBlind && routes.length === before && isOpaque(result);
    this.#idleCalls.set(step, isIdle ? idleCalls + 1 : 0);
    return result;
  }

  #onRouter(router: Router, call: Call): Value {
    if (call.name === "then") return call.invoke(call.args[0], router);
    // An override of the framework's own method is taken to do what that method does.
    const known = router.framework.callRouter?.(router, call);
    if (known) return known;
    const added = router.of && this.#program.classes.member(router.of, call.name);
    if (added?.kind !== "function" || !added.step.body) return router;
    return this.apply({ ...added, self: router }, call);
  }

  /** In Go and Rust, middleware takes a router and gives what is served in its place. */
  #wrapped(call: Call): Value | undefined {
    if (this.#program.family !== "go" && this.#program.family !== "rust") return undefined;
    const routers = call.args.filter((value) => value.kind === "router");
    return routers.length === 1 && !/^New(?!Handler$)/.test(call.word) ? routers[0] : undefined;
  }

  #call(
    step: CallStep,
    scope: Scope,
    parts: Pick<CallParts, "name" | "receiver" | "decorated">,
  ): Call {
    const { evaluator } = this.#program;
    const args = evaluator.evaluateAll(step.args, scope);
    const named = step.named &&
      new Map(step.named.map(([name, value]) => [name, evaluator.evaluate(value, scope)]));
    return new Call(this.#program, { ...parts, args, named, site: { scope, line: step.line } });
  }
}
