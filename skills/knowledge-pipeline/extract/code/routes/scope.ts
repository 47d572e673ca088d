import type { Declaration, Module } from "../../../../../lib/model/form.ts";
import {
  type Class,
  type Closure,
  isOpaque,
  oneOf,
  stringOf,
  text,
  UNRESOLVED,
  type Value,
} from "./values.ts";

/**
 * One trial of a function that nothing was seen to call. It is withdrawn, with all that it
 * declared, when a caller turns up.
 */
export interface Run {
  withdrawn: boolean;
  /** The run that made the function. */
  parent?: Run;
}

/** A variable. While it has only a `declaration`, it has not been evaluated. */
export interface Slot {
  value?: Value;
  declaration?: Declaration;
  evaluating?: boolean;
  /** Whether its value is that of an assignment, and not of its declaration. */
  isAssigned?: boolean;
}

/** A source file, as its scopes know it. */
export interface SourceFile {
  path: string;
  form: Module;
  /** Whether it shows a sign of a framework. */
  isEntry: boolean;
}

/** What a scope adds to its parent. */
export interface Frame {
  run?: Run;
  /** The function being run. */
  closure?: Closure;
  /** What that function's word for its instance means. */
  self?: Value;
  /** Collects what it returns. */
  results?: Value[];
  /** What it last assigned to a name that nothing declares, which may be that of its result. */
  namedResult?: Value;
  /** The class whose body or method this is. */
  owner?: Class;
  /** Set while inside a branch. */
  isConditional?: boolean;
}

/** The variables of a file, class, function or block. */
export class Scope {
  readonly slots = new Map<string, Slot>();

  constructor(readonly file: SourceFile, readonly parent?: Scope, readonly frame: Frame = {}) {}

  /** Whether what was declared here still counts. Top-level code has no run, and always does. */
  get counts(): boolean {
    for (let run = this.frame.run; run; run = run.parent) if (run.withdrawn) return false;
    return true;
  }

  child(frame?: Frame): Scope {
    return new Scope(this.file, this, frame ? { ...this.frame, ...frame } : this.frame);
  }

  /** The nearest scope that has a variable of this name. */
  find(name: string): Scope | undefined {
    return this.slots.has(name) ? this : this.parent?.find(name);
  }

  set(name: string, value: Value): void {
    this.slots.set(name, {
      value,
      declaration: this.slots.get(name)?.declaration,
      isAssigned: true,
    });
  }

  /** What a variable or field holds after an assignment that is written here. */
  replacing(old: Value | undefined, value: Value): Value {
    // `app = wrap(app)` leaves the router in reach.
    if (old?.kind === "router" && isOpaque(value)) return old;
    if (!old || !this.frame.isConditional) return value;
    if (old.kind === "list" && value.kind === "list") return oneOf([old, value]);
    if (!isResolved(old)) return old.kind === "text" ? old : value;
    // A setting that may override a default leaves the default, as in `setting || "/api"`.
    if (!isResolved(value) || stringOf(value) === stringOf(old)) return old;
    return text(UNRESOLVED);
  }
}

function isResolved(value: Value): boolean {
  return value.kind === "text" && !value.text.includes(UNRESOLVED);
}
