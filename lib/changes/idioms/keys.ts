/** Telling whether two pieces of code are the same, to the letter. */
import { sha256 } from "../../hash.ts";

const UNMEANT = new Set(["line", "start", "end", "written"]);
const MAX_KEY_LENGTH = 200;

/** With these, and with long keys hashed, nested code costs no more than its size. */
const keys = new WeakMap<object, string>();

/** Equal for the same code, wherever it stands and in whatever order its nodes were put together. */
export function exactKey(code: unknown): string {
  if (typeof code !== "object" || code === null) return JSON.stringify(code);
  if (!keys.has(code)) {
    const meant = Object.entries(code).filter(([name, it]) =>
      it !== undefined && !UNMEANT.has(name)
    );
    const key = `{${meant.map(([name, value]) => `${name}:${exactKey(value)}`).sort()}}`;
    keys.set(code, key.length > MAX_KEY_LENGTH ? sha256(key, 16) : key);
  }
  return keys.get(code)!;
}

/** Whether two nodes, or two lists of them, are the same code. */
export function areSame(a: unknown, b: unknown): boolean {
  return exactKey(a) === exactKey(b);
}
