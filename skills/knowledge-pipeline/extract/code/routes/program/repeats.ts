import type { FunctionStep } from "../notes.ts";
import type { Call } from "./call.ts";
import { type Run, stillCounts } from "./scope.ts";
import { type Closure, isOpaque, type Value } from "./values.ts";

/** How an argument bears on routes, or nothing if that is more than a word can say. */
function signatureOf(value: Value): string | undefined {
  if (isOpaque(value)) return "?";
  if (value.kind === "text") return JSON.stringify(value.text);
  if (value.kind !== "router") return undefined;
  return value.role === "app" && value.mounts.length === 0 ? "app" : undefined;
}

/** What identifies a call that sets up an application. Other calls have no key. */
function keyOf({ self, scope }: Closure, { args, named }: Call): string | undefined {
  if (self || scope.frame.closure || named.size > 0) return undefined;
  const parts = args.flatMap((value) =>
    value.kind === "object" && !value.of
      ? [...value.fields].flatMap(([name, field]) => [`${name}:`, signatureOf(field)])
      : signatureOf(value)
  );
  return parts.includes("app") && !parts.includes(undefined) ? parts.join() : undefined;
}

/**
 * A project often has many entry points (server, seed script, test helper) that each hand a new
 * application to the same set-up function. Tracing that once gives every path.
 */
export class Repeats {
  readonly #earlier = new Map<FunctionStep, Map<string, { run?: Run; result: Value }>>();

  /** Traces a call, unless another entry point has made it with an application of its own. */
  once(closure: Closure, call: Call, trace: () => Value): Value {
    const key = keyOf(closure, call);
    if (key === undefined) return trace();
    const { run } = call.site.scope.frame;
    const earlier = this.#earlier.get(closure.step)?.get(key);
    if (earlier && earlier.run !== run && stillCounts(earlier.run)) return earlier.result;
    const result = trace();
    const calls = this.#earlier.get(closure.step) ?? new Map();
    this.#earlier.set(closure.step, calls.set(key, { run, result }));
    return result;
  }
}
