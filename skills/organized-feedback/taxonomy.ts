import type { Item, Kind, Necessity, Scope } from "./types.ts";

/** In the order in which the report lists them. */
export const KINDS: readonly Kind[] = ["request-for-change", "question", "supplement", "unknown"];

/** Narrowest first. */
export const SCOPES: readonly Scope[] = ["local", "implement", "api-change", "requirement-change"];

/** Most pressing first. */
export const NECESSITIES: readonly Necessity[] = ["must-fix", "should-fix", "nice-to-have"];

/** More unknown items than this need a person's permission. */
export const MAX_UNKNOWN = 3;

/** What one unit said towards an item. */
export interface Passage {
  ref: string;
  text: string;
  /** Its own place, where that is not the unit's. */
  location?: string;
  isWithdrawn?: boolean;
}

/** An item, with what each of its units said towards it where that is less than the whole unit. */
export interface Finding extends Item {
  passages?: Passage[];
}
