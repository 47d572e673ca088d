/** Reads the arguments of an ordinary call. */
import type { Call, Func, Node } from "../../model/form.ts";
import { is, resultOf } from "../../model/nodes.ts";
import { looksRandom } from "../../text/secrets.ts";
import type { ChangeKind } from "../change.ts";
import type { Link } from "../expressions.ts";
import * as says from "../vocabulary.ts";
import { asResult, readCondition } from "./conditions.ts";
import { declareLocals, keywordsOf, type Place, record, withSite } from "./place.ts";

/** Reads the arguments of `link`, which is called on `receiver`. */
export function readArguments({ name, call, span }: Link, outer: Place, receiver?: Link): void {
  if (!call) return;
  // In `attr_accessor :a, :b, :c` the words are a list, and their order is no matter.
  const isList = call.args.length > 2 &&
    call.args.every((it) => typeof it === "string" && /^\w+$/.test(it));
  const label = isList ? [] : labelOf(call);
  const kind = kindByName(name, call, receiver) ?? inheritedKind(name, call, outer.kind);
  const path = kind === "validation"
    ? []
    : name === "enum"
    ? label
    : [...outer.path, name, ...label];
  const store = receiver && says.namesCache(receiver.name) ? [receiver.name] : [];
  const inner = {
    ...outer,
    path,
    calls: [...outer.calls ?? [], ...store, name],
    span,
    isVariable: false,
  };
  const place = kind === "query" && outer.site ? inner : withSite(inner, span, kind);
  call.args.forEach((argument, index) => {
    const test = is(argument, "function") && says.selectsItems(name)
      ? bodyOf(argument, place)
      : undefined;
    if (test !== undefined) readCondition(test, place, asResult("selects"));
    else if (
      isList || (kind === "payload" && says.listsFields(name) && typeof argument === "string")
    ) {
      record(kind === "payload" ? { ...place, path: [name] } : place, argument, { sort: "member" });
    } else if (index === 0 && label.length > 0) {
      record(place, argument, { path: path.slice(0, -1), place: "0" });
    } else if (kind === "payload" && says.responds(name) && !is(argument, "table")) {
      place.read.value(argument, { ...inner, kind: "literal", site: undefined, place: `${index}` });
    } else place.read.value(argument, { ...place, place: String(index), arity: call.args.length });
  });
  // A generic function may be given a size among its types.
  for (const it of call.typeArguments ?? []) if (typeof it === "number") record(place, it);
  for (const entry of keywordsOf(call, place)) {
    const isBody = name === "render" && entry.key === "json" && is(entry.value, "table");
    place.read.entry(entry, isBody ? withSite(place, span, "payload") : place);
  }
}

/** The expression that is all of a lambda's body. Its parameters become known in `place`. */
export function bodyOf(lambda: Func, place: Place): Node | undefined {
  for (const { name, pattern } of lambda.parameters) {
    declareLocals(pattern ?? { kind: "name", name }, place, true);
  }
  return resultOf(lambda);
}

/** The word that says what the other arguments are for, as in `throttle("api", limit: 5)`. */
function labelOf({ args: [first, ...rest], named = [] }: Call): string[] {
  const isWord = typeof first === "string" && /^\S{1,60}$/.test(first) && !looksRandom(first);
  return isWord && rest.length + named.length > 0 ? [first] : [];
}

function kindByName(name: string, { args }: Call, receiver?: Link): ChangeKind | undefined {
  const hasTable = args.some((it) => is(it, "table"));
  const validates = name === "validate" || (name === "make" && receiver?.name === "Validator");
  if (hasTable && validates) return "validation";
  if (name === "enum" && !receiver) return "constant";
  const listsFields = says.listsFields(name) && args.some((it) => typeof it === "string");
  const hasContent = args.some((it) =>
    is(it, "table") && it.entries.some(({ key }) => !says.isEnvelope(String(key)))
  );
  return listsFields || (hasContent && says.responds(name)) ? "payload" : undefined;
}

/** What is passed to a function is no constant, unless the function only makes a collection. */
function inheritedKind(name: string, { constructs }: Call, kind: ChangeKind): ChangeKind {
  const collects = constructs || /^(of|freeze|asList)$|set$/i.test(name);
  return kind === "payload" || (kind === "constant" && !collects) ? "literal" : kind;
}
