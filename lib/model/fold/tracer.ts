/** Records what goes into a value while it is evaluated. */

/** What went into a value. */
export interface Trace {
  files: Set<string>;
  /** Whether a floating-point number did, which decides what `/` does. */
  floating: boolean;
}

/** Keeps the trace of the work under way, and stops work that needs its own result. */
export class Tracer {
  #trace: Trace = { files: new Set(), floating: false };
  readonly #underWay = new Set<object>();

  /** Runs `work` with a trace of its own. */
  apart<T>(work: () => T): [T, Trace] {
    const outer = this.#trace;
    const trace: Trace = this.#trace = { files: new Set(), floating: false };
    try {
      return [work(), trace];
    } finally {
      this.#trace = outer;
    }
  }

  /** Notes that a declaration of this file goes into the current value. */
  uses(path: string): void {
    this.#trace.files.add(path);
  }

  /** Adds a finished trace to the current one. */
  absorb({ files, floating }: Trace): void {
    for (const file of files) this.#trace.files.add(file);
    this.#trace.floating ||= floating;
  }

  /** Runs `work`, or gives nothing if work on `key` is already under way. */
  guarded<T>(key: object, work: () => T): T | undefined {
    if (this.#underWay.has(key)) return undefined;
    this.#underWay.add(key);
    try {
      return work();
    } finally {
      this.#underWay.delete(key);
    }
  }
}
