/** What a value is when the code gives it in more than one way. */
import type { Scope } from "./scope.ts";
import {
  isOpaque,
  itemsOf,
  joined,
  list,
  stringOf,
  text,
  UNKNOWN,
  UNRESOLVED,
  type Value,
} from "./values.ts";

function isResolved(value: Value): boolean {
  return value.kind === "text" && !value.text.includes(UNRESOLVED);
}

/** What a variable holds after an assignment. */
export function replacing(old: Value | undefined, value: Value, { frame }: Scope): Value {
  // `app = wrap(app)` leaves the router in reach.
  if (old?.kind === "router" && isOpaque(value)) return old;
  if (!old || !frame.isConditional) return value;
  if (old.kind === "list" && value.kind === "list") return oneOf([old, value]);
  if (!isResolved(old)) return old.kind === "text" ? old : value;
  // A setting that may override a default leaves the default, as in `setting || "/api"`.
  if (!isResolved(value) || stringOf(value) === stringOf(old)) return old;
  return text(UNRESOLVED);
}

/** `a + b`, of texts or of lists, among which a router stands for its patterns. */
export function added(parts: Value[]): Value {
  const isList = parts.some(({ kind }) => kind === "list" || kind === "router");
  return isList ? list(parts.filter((part) => !isOpaque(part)).flatMap(itemsOf)) : joined(parts);
}

/** The value of several branches. Texts must agree, since choosing one would be a guess. */
export function oneOf(options: Value[]): Value {
  const lists = options.filter((option) => option.kind === "list");
  if (lists.length > 1) return list([...new Set(lists.flatMap(({ items }) => items))]);
  const known = options.find((option) => option.kind === "router") ??
    options.find((option) => !isOpaque(option)) ?? options[0] ?? UNKNOWN;
  if (known.kind !== "text") return known;
  if (options.every((option) => stringOf(option) === known.text)) return known;
  const texts = options.map((option) => stringOf(option) ?? "");
  const end = texts.find((each) => each.startsWith("/") && texts.every((t) => t.endsWith(each)));
  return text(UNRESOLVED + (end ?? ""), known.via);
}
