/** Format strings and the string methods that constants are built with. */
import type { Call, Node } from "../form.ts";
import { is, isScalar, lastName } from "../nodes.ts";

/** Fills `%s`, `%d`, `%v` and `{}` from literals. Gives nothing for any richer format. */
export function formatted(format: string, args: Node[]): string | undefined {
  const pieces = format.split(/%[sdv]|\{\}/);
  const isPlain = args.every((it) => typeof it === "string" || typeof it === "number");
  if (!isPlain || pieces.length !== args.length + 1) return undefined;
  const text = pieces.map((piece, index) => piece + (args[index] ?? "")).join("");
  return text.length > 100_000 ? undefined : text;
}

/** The result of a method called on a string, or of `join` on a list. */
export function foldStringMethod({ callee, args }: Call): Node | undefined {
  if (!is(callee, "access")) return undefined;
  // A setting's default is a number if it looks like one, though the program gets text.
  const receiver = isScalar(callee.of) && callee.of !== null ? `${callee.of}` : callee.of;
  if (callee.name === "join") {
    const [list, separator] = is(receiver, "list")
      ? [receiver, args[0] ?? ","]
      : [args[0], receiver];
    const isPlain = is(list, "list") && typeof separator === "string" &&
      list.items.every((it) => typeof it === "string" && it.length < 1000);
    return isPlain ? list.items.join(separator) : undefined;
  }
  if (typeof receiver !== "string") return undefined;
  switch (lastName(callee)) {
    case "format":
    case "formatted":
      return formatted(receiver, args);
    case "lower":
    case "toLowerCase":
      return receiver.toLowerCase();
    case "upper":
    case "toUpperCase":
      return receiver.toUpperCase();
    case "split":
      return typeof args[0] === "string" && args.length === 1
        ? { kind: "list", items: receiver.split(args[0]) }
        : undefined;
  }
}
