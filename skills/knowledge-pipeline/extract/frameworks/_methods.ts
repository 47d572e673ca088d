import type { Call } from "../code/routes/call.ts";
import type { Role } from "../code/routes/router.ts";
import {
  asText,
  type Class,
  itemsOf,
  stringOf,
  type Text,
  text,
  undeclaredName,
  type Value,
  wordOf,
} from "../code/routes/values.ts";

/** The method of a route that takes every method, or does not say which. */
export const ANY = "ANY";

export const HTTP_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

const METHODS_BY_WORD = new Map([
  ...[...HTTP_METHODS, "TRACE", "CONNECT"].map((method) => [method, method] as const),
  ["DEL", "DELETE"],
  ["ALL", ANY],
  ["ANY", ANY],
]);

/** The signs of calls such as `get(path, handler)`, in each spelling of the methods. */
export function verbSigns(spell: (method: string) => string, fewestArguments = 2): string[] {
  return HTTP_METHODS.map((method) => `${spell(method)}/${fewestArguments}`);
}

/** `Get` for `GET`. */
export function capitalised(method: string): string {
  return method[0] + method.slice(1).toLowerCase();
}

/** A path and all below it as a pattern, where a wildcard in the path stands for all the rest. */
export function below(path: Value, { exact = false } = {}): Text {
  const [start, wildcard] = asText(path).text.split(/(\(\.\*\)|\{?\/?\*|:\w+[*+])/);
  return text(wildcard || !exact ? `${start}/**` : start);
}

/** The method that a word such as `get`, `Post` or `all` names. */
export function methodNamed(word: string | undefined): string | undefined {
  return METHODS_BY_WORD.get(word?.toUpperCase() ?? "");
}

/** The methods in `"GET"`, `["get", "post"]`, `http.MethodGet` or `RequestMethod.GET`. */
export function methodsIn(value: Value | undefined, otherwise = ANY): string[] {
  const methods = itemsOf(value).map((item) => {
    const word = wordOf(item)?.replace(/^Method/, "");
    const isCustom = item.kind === "text" && /^[A-Z]+$/i.test(item.text);
    return methodNamed(word) ?? (isCustom ? item.text.toUpperCase() : ANY);
  });
  return methods.length > 0 ? [...new Set(methods)] : [otherwise];
}

/** Whether a call on something unknown has a path and then a handler, as no client's call has. */
export function looksLikeRoute({ args, receiver }: Call, receiverName: RegExp): boolean {
  const handler = args.at(-1);
  return receiver?.kind === "unknown" && receiverName.test(wordOf(receiver) ?? "") &&
    args.length > 1 && /^\//.test(stringOf(args[0]) ?? "") &&
    (handler?.kind === "function" || (handler?.kind === "unknown" && !handler.parameter));
}

/** The role of a receiver that could not be traced. A global `app` can only be the application. */
export function roleOfUntraced({ receiver }: Call): Role {
  return /^(?:app|fastify)$/.test(undeclaredName(receiver) ?? "") ? "app" : "part";
}

/** Some names of one package, as a framework's `usualNames`. */
export function namesFrom(library: string, names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, `${library}.${name}`]));
}

/** The one among `candidates` whose file shares the most folders with `path`. */
export function nearestTo<T>(
  path: string,
  candidates: readonly T[],
  pathOf: (candidate: T) => string,
): T | undefined {
  const folders = path.split("/");
  const shared = (candidate: T): number => {
    const others = pathOf(candidate).split("/");
    return folders.findIndex((folder, index) => folder !== others[index]) >>> 0;
  };
  return candidates.toSorted((a, b) => shared(b) - shared(a))[0];
}

/** A class with the namespaces and classes round it. */
export function fullNameOf({ name, scope }: Class): string {
  const outer = scope.parent?.frame.owner;
  return outer ? `${fullNameOf(outer)}.${name}` : name;
}
