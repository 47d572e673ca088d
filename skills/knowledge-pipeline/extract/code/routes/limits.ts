/** Where tracing stops, and the record of where it did. */

/** How many steps any file or trial may take. Real applications stay below. */
export const FREE_STEPS = 50_000;
/** How many further steps they may take together, so that many heavy ones do not add up. */
export const MAX_STEPS = 2_000_000;
/** How deeply steps may nest, through all calls and imports, before the stack is at risk. */
export const MAX_NESTING = 1000;
/** A function may be on the stack this often, which lets it walk a tree of routes. */
export const MAX_RECURSION = 4;
/** How many calls deep short functions are followed that show no sign of a router. */
export const MAX_IDLE_DEPTH = 4;
/** Routers that are each mounted twice in a chain would double the paths at every link. */
export const MAX_PREFIXES = 64;
/** Doubling a list in a loop must not fill the memory. */
export const MAX_ITEMS = 10_000;

const REASONS = {
  steps: `tracing stopped after ${MAX_STEPS} steps`,
  nesting: "calls are chained or nested too deeply to trace",
  recursion: `a function that calls itself was followed only ${MAX_RECURSION} levels down`,
  prefixes: `a router has more than ${MAX_PREFIXES} prefixes`,
  items: `a list was cut at ${MAX_ITEMS} items`,
};

/** One of the limits at which routes can be lost. */
export type Limit = keyof typeof REASONS;

/** The limits that a trace has reached. */
export class ReachedLimits {
  readonly #paths = new Map<Limit, Set<string>>();

  add(limit: Limit, path: string): void {
    this.#paths.set(limit, (this.#paths.get(limit) ?? new Set<string>()).add(path));
  }

  /** One for each limit, naming the file in which it was first reached. */
  remarks(): string[] {
    return [...this.#paths].map(([limit, paths]) => {
      const [first, ...others] = paths;
      const more = others.length > 0 ? ` and ${others.length} more` : "";
      return `Routes may be missing from ${first}${more}: ${REASONS[limit]}`;
    });
  }
}
