import { posix } from "node:path";
import type { Func } from "../../../../../lib/model/form.ts";
import { has, walk } from "../../../../../lib/model/nodes.ts";
import type { Call } from "./call.ts";
import { parametersOf } from "./calls.ts";
import type { Program } from "./program.ts";
import type { Run, Scope } from "./scope.ts";
import { ANY_ITEM, type Class, type Closure, holdsRouter, type Value } from "./values.ts";

/** A trial makes functions, which are tried in turn; this ends that for any one piece of code. */
const MAX_TRIALS = 16;

/**
 * Decides what is run. Tracing starts at the files and functions that show a sign of a framework,
 * and spreads to the code that names something found to hold or give a router. A function that no
 * traced code calls, such as an entry point or a callback, is tried with unknown arguments.
 */
export class Trials {
  /** The functions that were called, and showed no reason to be followed. */
  readonly passedOver = new Set<Func>();
  /** Those among them that turned out to give a router. */
  readonly misjudged = new Set<Func>();
  /** Entry points go first and methods last, so that a caller tends to precede what it calls. */
  readonly #queues: Closure[][] = [[], [], []];
  /** Functions that have shown no reason to be tried, by file. */
  readonly #dormant = new Map<string, Set<Closure>>();
  readonly #tried: Closure[] = [];
  readonly #counts = new Map<Func, number>();
  readonly #mayRoute = new Map<Func, boolean>();
  /** The holders' names for whose sake each dormant function was tried after all. */
  readonly #wokenBy = new Map<Func, ReadonlySet<string>>();
  readonly #lostCalls: Call[] = [];
  /** The names that hold or give a router, by the file that declares them. */
  readonly #holders = new Map<string, Set<string>>();
  #newHolders = new Set<string>();

  constructor(private readonly program: Program) {}

  add(closure: Closure): void {
    const { name, declaration, scope } = closure;
    if (this.mayRoute(closure)) {
      const isMethod = declaration?.owner !== undefined || scope.frame.owner !== undefined;
      this.#queues[name === "main" || name === "init" ? 0 : isMethod ? 2 : 1].push(closure);
    } else if (!scope.frame.closure) {
      const { path } = scope.file;
      this.#dormant.set(path, (this.#dormant.get(path) ?? new Set<Closure>()).add(closure));
    }
  }

  /** Whether a function shows a sign, or is known to name a holder of a router. */
  mayRoute({ func, declaration, scope }: Closure): boolean {
    const { signs, followed } = this.program;
    // A constructor prepares what the methods of its class use.
    const code = declaration && has(declaration, "constructor") && scope.frame.owner?.declaration;
    const answer = this.#mayRoute.get(func) ?? (followed.has(func) ||
      ((scope.file.isEntry || scope.frame.closure !== undefined) &&
        signs.inCode(code || func, scope.file.form.imports)));
    this.#mayRoute.set(func, answer);
    return answer;
  }

  /** Takes note of a top-level variable, if it holds a router. */
  noteHolder(name: string, value: Value, scope: Scope): void {
    if (holdsRouter(value)) this.#addHolder(name, scope);
  }

  /** Takes note of a function that gave a router, or put one in its instance. */
  noteResult(closure: Closure, result: Value): void {
    const { name, func, scope, self } = closure;
    if (scope.frame.closure) return;
    if (scope.frame.owner && holdsRouter(self)) this.#addHolder(scope.frame.owner.name, scope);
    if (!holdsRouter(result)) return;
    this.#addHolder(closure.declaration?.name ?? name, scope);
    if (result.kind === "object" && result.of) this.#addHolder(result.of.name, result.of.scope);
    if (closure.use.run && this.passedOver.has(func)) this.misjudged.add(func);
  }

  /** Takes note of a class whose annotations another may inherit. */
  noteClass({ name, methods, scope }: Class): void {
    const annotated = methods.flatMap(({ declaration: it }) =>
      it?.annotations ? { ...it, value: undefined } : []
    );
    if (this.program.signs.inCode(annotated, scope.file.form.imports)) this.#addHolder(name, scope);
  }

  /** Remembers a router given to a method of an unknown receiver, such as an interface. */
  noteLostCall(call: Call): void {
    if (call.args.some((value) => value.kind === "router")) this.#lostCalls.push(call);
  }

  runAll(): void {
    const { sources, modules } = this.program;
    for (const path of sources.entries) modules.start(path);
    do this.#drain(); while (this.#spread());
    this.#matchLostCalls();
    this.#drain();
  }

  /** Runs a function with unknown arguments. */
  run(closure: Closure): void {
    const run: Run = { withdrawn: false, parent: closure.scope.frame.run };
    closure.use.run = run;
    this.#tried.push(closure);
    const { calls, classes } = this.program;
    const result = calls.enter(closure, { args: [], named: new Map() }, run);
    // Its work may be left to the function that it gives, which something untraced then calls.
    const names = this.#wokenBy.get(closure.func);
    if (names && result.kind === "function" && !result.declaration && this.#mayUse(result, names)) {
      this.#wake(result, names);
    }
    // A function whose body is generated elsewhere says only by its type that it gives a router.
    const promised = classes.typed(result, closure.func.returns, closure.scope);
    if (promised !== result && promised.kind === "object") this.noteResult(closure, promised);
  }

  #addHolder(name: string, { file: { path } }: Scope): void {
    const names = this.#holders.get(path) ?? new Set();
    if (!names.has(name)) this.#newHolders.add(path);
    this.#holders.set(path, names.add(name));
  }

  #drain(): void {
    const { evaluator, classes } = this.program;
    for (let queue; (queue = this.#queues.find((each) => each.length > 0));) {
      for (const closure of queue.splice(0)) {
        const count = this.#counts.get(closure.func) ?? 0;
        if (closure.use.called || count >= MAX_TRIALS || !closure.scope.counts) continue;
        evaluator.resetStepCount();
        // Making the receiver runs its constructor, which may call this method.
        classes.receiverOf(closure);
        if (closure.use.called || closure.use.run) continue;
        this.#counts.set(closure.func, count + 1);
        this.run(closure);
      }
    }
  }

  /** Starts the files that use the newly found holders, and says whether there were any. */
  #spread(): boolean {
    const { sources, modules, language } = this.program;
    const homes = this.#newHolders;
    if (homes.size === 0) return false;
    this.#newHolders = new Set();
    const names = new Set([...homes].flatMap((home) => [...this.#holders.get(home) ?? []]));
    const sought = new Set([...homes].flatMap((home) => {
      const offered = modules.offered(home, this.#holders.get(home) ?? new Set());
      return offered.length > 0
        ? [...offered, moduleName(home, language.lookup.importsPackages)]
        : [];
    }));
    sought.delete("default");
    const neighbours = [...homes].flatMap((home) => [home, ...modules.packageOf(home)]);
    for (const path of new Set([...neighbours, ...sources.mentioning(sought)])) {
      const local = modules.namesFor(path, { homes, names });
      if (local.size === 0) continue;
      modules.start(path);
      for (const closure of this.#dormant.get(path) ?? []) {
        if (!this.#mayUse(closure, local)) continue;
        this.#dormant.get(path)?.delete(closure);
        this.#wake(closure, local);
      }
    }
    return true;
  }

  #wake(closure: Closure, names: ReadonlySet<string>): void {
    this.#wokenBy.set(closure.func, names);
    this.#mayRoute.set(closure.func, true);
    this.add(closure);
  }

  #mayUse(closure: Closure, names: ReadonlySet<string>): boolean {
    const body = this.program.modules.bodyOf(closure);
    let found = this.program.signs.inCode(body, closure.scope.file.form.imports);
    walk(
      [...body, closure.func.returns ?? null],
      (node) =>
        !(found ||= (node.kind === "name" || node.kind === "access") && names.has(node.name)),
    );
    return found;
  }

  /**
   * Where the lost calls of a name all pass one router or are all one call, and are enough to reach
   * every uncalled function of that name, it makes no difference which call reaches which.
   */
  #matchLostCalls(): void {
    const standing = this.#lostCalls.filter((call) => call.site.scope.counts);
    const tried = Map.groupBy(this.#tried, ({ name }) => name);
    for (const [name, calls] of Map.groupBy(standing, (call) => call.name)) {
      const routers = calls.map((call) => call.args.find((value) => value.kind === "router"));
      const candidates = tried.get(name)?.filter(({ use }) => !use.called) ?? [];
      const isInLoop = calls.some(({ receiver }) =>
        receiver?.kind === "unknown" && receiver.name?.includes(ANY_ITEM)
      );
      // One call that is reached in several ways is given another router on each.
      const isOneCall = new Set(calls.map(({ node }) => node)).size === 1;
      const hasOneRouter = new Set(routers).size <= 1;
      if (!hasOneRouter && !isOneCall) continue;
      if (candidates.length > (hasOneRouter ? calls.length : 1) && !isInLoop) continue;
      for (const closure of candidates) {
        const call = calls.find(({ args }) => args.length === parametersOf(closure).length);
        this.program.evaluator.resetStepCount();
        if (call && !closure.use.called) this.program.calls.apply(closure, call);
      }
    }
  }
}

/** The word by which an import names a file. */
export function moduleName(path: string, isPackage = false): string {
  const { name, dir } = posix.parse(path);
  const standsForFolder = isPackage || /^(?:index|__init__|mod|lib)$/.test(name);
  return standsForFolder ? posix.basename(dir) : name;
}
