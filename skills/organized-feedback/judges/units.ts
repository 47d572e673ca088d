import { type Thread, unitsOf } from "../review/threads.ts";
import type { Unit } from "../types.ts";

/** A unit as an outside judge sees it. */
export interface UnitView extends Unit {
  /** The ref of its thread's first unit. */
  thread: string;
}

/** The units of a thread, each with the location and resolution that they share. */
export function viewsOf(thread: Thread): UnitView[] {
  const { ref, location, resolved } = thread.root;
  return unitsOf(thread).map(({ text, ...unit }) => ({
    ...unit,
    location: unit.location ?? location,
    resolved: unit.resolved ?? resolved,
    thread: ref,
    text,
  }));
}
