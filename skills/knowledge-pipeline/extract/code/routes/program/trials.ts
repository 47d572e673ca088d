import type { FunctionStep } from "../notes.ts";
import type { Call } from "./call.ts";
import type { Program } from "./program.ts";
import { type Run, stillCounts } from "./scope.ts";
import { ANY_ITEM, type Closure } from "./values.ts";

/** A trial makes functions, which are tried in turn; this ends that for any one piece of code. */
const MAX_TRIALS = 16;

/** Runs the functions that no traced code calls: entry points, callbacks and injected code. */
export class Trials {
  readonly #program: Program;
  /** Entry points go first and methods last, so that a caller tends to precede what it calls. */
  readonly #queues: Closure[][] = [[], [], []];
  readonly #tried: Closure[] = [];
  readonly #counts = new Map<FunctionStep, number>();
  readonly #lostCalls: Call[] = [];

  constructor(program: Program) {
    this.#program = program;
  }

  add(closure: Closure): void {
    const { name, owner } = closure.step;
    const isMethod = owner !== undefined || closure.scope.frame.owner !== undefined;
    this.#queues[name === "main" || name === "init" ? 0 : isMethod ? 2 : 1].push(closure);
  }

  /** Remembers a router given to a method of an unknown receiver, such as an interface. */
  noteLostCall(call: Call): void {
    if (call.args.some((value) => value.kind === "router")) this.#lostCalls.push(call);
  }

  runAll(): void {
    this.#drain();
    this.#matchLostCalls();
    this.#drain();
  }

  /** Runs a function with unknown arguments. */
  run(closure: Closure): void {
    const run: Run = { withdrawn: false, parent: closure.scope.frame.run };
    closure.use.run = run;
    this.#tried.push(closure);
    this.#program.calls.enter(closure, { args: [], named: new Map() }, run);
  }

  #drain(): void {
    const { evaluator, classes } = this.#program;
    for (let queue; (queue = this.#queues.find((each) => each.length > 0));) {
      for (const closure of queue.splice(0)) {
        const count = this.#counts.get(closure.step) ?? 0;
        if (closure.use.called || count >= MAX_TRIALS || !stillCounts(closure.scope.frame.run)) {
          continue;
        }
        evaluator.resetStepCount();
        // Making the receiver runs its constructor, which may call this method.
        if (closure.step.self) classes.receiverOf(closure);
        if (closure.use.called || closure.use.run) continue;
        this.#counts.set(closure.step, count + 1);
        this.run(closure);
      }
    }
  }

  /**
   * Where the lost calls of a name all pass one router, and are enough to reach every uncalled
   * function of that name, it makes no difference which call reaches which.
   */
  #matchLostCalls(): void {
    const standing = this.#lostCalls.filter((call) => stillCounts(call.site.scope.frame.run));
    const tried = Map.groupBy(this.#tried, ({ step }) => step.name);
    for (const [name, calls] of Map.groupBy(standing, (call) => call.name)) {
      const routers = calls.map((call) => call.args.find((value) => value.kind === "router"));
      const candidates = tried.get(name)?.filter(({ use }) => !use.called) ?? [];
      const isInLoop = calls.some(({ receiver }) =>
        receiver?.kind === "unknown" && receiver.name?.includes(ANY_ITEM)
      );
      if (new Set(routers).size > 1 || (candidates.length > calls.length && !isInLoop)) continue;
      for (const closure of candidates) {
        const call = calls.find(({ args }) => args.length === closure.step.params?.length);
        this.#program.evaluator.resetStepCount();
        if (call && !closure.use.called) this.#program.calls.apply(closure, call);
      }
    }
  }
}
