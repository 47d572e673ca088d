import type { Program } from "../code/routes/program/program.ts";
import { type Class, fieldOf, type Value, wordOf } from "../code/routes/program/values.ts";
import { ANY, methodsIn } from "./_methods.ts";
import { ownMethods, viewClassOf } from "./_python_views.ts";

/** What the words in the name of a REST framework class, such as `ListCreateAPIView`, serve. */
const REST_WORDS: [RegExp, string[]][] = [
  [/List|Retrieve/, ["GET"]],
  [/Create/, ["POST"]],
  [/Update/, ["PUT", "PATCH"]],
  [/Destroy/, ["DELETE"]],
];
const DECORATORS: Record<string, string[] | undefined> = {
  require_GET: ["GET"],
  require_safe: ["GET"],
  require_POST: ["POST"],
};

/** The methods that a library's view class serves, if they are known. */
function inheritedMethods(base: Value): string[] | undefined {
  const word = wordOf(base) ?? "";
  if (/^(?:View|(?:Generic)?APIView|object|\w*Mixin)$/.test(word)) return [];
  if (word.endsWith("APIView")) {
    return REST_WORDS.flatMap(([pattern, methods]) => pattern.test(word) ? methods : []);
  }
  if (/^(?:Template|List|Detail)View$/.test(word)) return ["GET"];
  return /^(?:Form|Create|Update|Delete)View$/.test(word) ? ["GET", "POST"] : undefined;
}

/** Leaves out what a class's `http_method_names` does not list. */
export function allowedMethods(program: Program, view: Class, methods: string[]): string[] {
  const names = program.classes.member(view, "http_method_names");
  if (names?.kind !== "list") return methods;
  return methods.filter((method) => methodsIn(names).includes(method));
}

/** The methods that a Django view serves. URL patterns do not say, and often neither do views. */
export function methodsOfView(program: Program, view: Value | undefined): string[] {
  if (view?.kind === "function") {
    return program.calls.annotationsOf(view).map((call) => {
      const lists = call.word === "api_view" || call.word === "require_http_methods";
      return lists
        ? methodsIn(call.argument(0, "http_method_names"), "GET")
        : DECORATORS[call.word];
    }).find(Array.isArray) ?? [ANY];
  }
  const actions = fieldOf(view, "actions");
  if (actions?.kind === "object" && actions.fields.size > 0) {
    return [...actions.fields.keys()].map((method) => method.toUpperCase());
  }
  const type = viewClassOf(view);
  if (!type) return [ANY];
  const inherited = program.classes.lineage(type).filter((base) => base.kind !== "class").map(
    inheritedMethods,
  );
  const methods = [
    ...new Set([...ownMethods(program, type), ...inherited.flatMap((m) => m ?? [])]),
  ];
  const isKnown = methods.length > 0 && !inherited.includes(undefined);
  return isKnown ? allowedMethods(program, type, methods) : [ANY];
}
