import type { BindStep } from "../notes.ts";
import type { Class, Closure, Value } from "./values.ts";

/**
 * One trial of a function that nothing was seen to call. It is withdrawn, with all that it
 * declared, when a caller turns up.
 */
export interface Run {
  withdrawn: boolean;
  /** The run that made the function. */
  parent?: Run;
}

/** Whether what a run declared still counts. Top-level code has no run, and always does. */
export function stillCounts(run: Run | undefined): boolean {
  return run === undefined || (!run.withdrawn && stillCounts(run.parent));
}

/** A variable. While it has only a `declaration`, it has not been evaluated. */
export interface Slot {
  value?: Value;
  declaration?: BindStep;
  evaluating?: boolean;
}

/** A source file, as its scopes know it. */
export interface SourceFile {
  path: string;
  family: string;
  wildcards: readonly string[];
}

/** What a scope adds to its parent. */
export interface Frame {
  run?: Run;
  /** The function being run. */
  closure?: Closure;
  /** Collects what that function returns. */
  results?: Value[];
  /** The class whose body or method this is. */
  owner?: Class;
  /** Set while inside an `if`. */
  isConditional?: boolean;
}

/** The variables of a file, class, function or block. */
export class Scope {
  readonly slots = new Map<string, Slot>();

  constructor(readonly file: SourceFile, readonly parent?: Scope, readonly frame: Frame = {}) {}

  child(frame?: Frame): Scope {
    return new Scope(this.file, this, frame ? { ...this.frame, ...frame } : this.frame);
  }

  set(name: string, value: Value): void {
    this.slots.set(name, { value });
  }
}
