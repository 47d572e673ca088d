/** The parts of the standard libraries that paths and lists of routers pass through. */
import { foldCall } from "../../../../../lib/model/fold/calls.ts";
import { foldOperation } from "../../../../../lib/model/fold/operators.ts";
import type { Node } from "../../../../../lib/model/form.ts";
import { is, isScalar, reference } from "../../../../../lib/model/nodes.ts";
import type { Call } from "./call.ts";
import {
  asText,
  holdsRouter,
  isNamed,
  isOpaque,
  itemsOf,
  joined,
  type List,
  list,
  literal,
  makingOf,
  object,
  stringOf,
  type Text,
  text,
  UNKNOWN,
  UNRESOLVED,
  type Value,
  viaOf,
} from "./values.ts";

const GIVES_ITS_ARGUMENT =
  /^(?:Object\.(?:freeze|seal)|Promise\.resolve|list|tuple|Ok|Some|(?:std\.\w+\.)?(?:Arc|Box|Rc)\.new|net\/http\.HandlerFunc|__importDefault|__importStar)$/;
const GIVES_ITS_RECEIVER =
  /^(?:clone|copy|to_string|to_owned|toString|as_str|as_ref|into|iter|into_iter|unwrap|expect|trim|filter|flat|sort|bind|freeze|stream|toArray|toList|collect)$/;
const JOINS_PATHS =
  /^(?:path(?:\/posix|\.posix)?\.(?:join|resolve|Join)|(?:os\.path|posixpath)\.join|join)$/;
const IMPORTS = /^(?:require|import|importlib\.import_module)$/;
const MAKES_LIST = /^(?:vec|Vec\.new|(?:java\.util\.)?(?:(?:List|Set)\.of|Arrays\.asList))$/;

const MACRO_MAKES_LIST = /^(?:routes|services)$/;

const COMBINATIONS = new Map([["&", ""], ["|", "either"], ["~", "not"]]);

/** The result of an operator. Lists are added here, and literals are left to the constant folder. */
export function applyOperator(operator: string, operands: Value[]): Value {
  if (operator === "+" && operands.some(({ kind }) => kind === "list" || kind === "router")) {
    return list(operands.filter((part) => !isOpaque(part)).flatMap(itemsOf));
  }
  if (COMBINATIONS.has(operator) && operands.every(isNamed)) return combined(operator, operands);
  if (operator === "text" || operator === ".") return joined(operands);
  if (!operands.some(({ kind }) => kind === "text")) return UNKNOWN;
  return fromFolded(foldOperation(operator, operands.map(toFold)), operands) ?? UNKNOWN;
}

/** Permissions and flags, as in `IsAdmin | IsOwner`. Where all must hold, each stands by itself. */
function combined(operator: string, operands: Value[]): Value {
  const name = COMBINATIONS.get(operator);
  if (!name) return list(operands.flatMap(itemsOf));
  const args = operands.flatMap((it) => {
    const making = makingOf(it);
    return making?.name === name ? making.args : it;
  });
  return { kind: "library", name, madeBy: { name, args } };
}

/** A call of a function that the project does not declare. */
export function builtinFunction(call: Call): Value | undefined {
  const { args, callee, word, program } = call;
  const [first] = args;
  const name = callee?.kind === "unknown" && callee.undeclared && callee.name || call.name;
  if (GIVES_ITS_ARGUMENT.test(name)) return first;
  const isMacro = is(call.node, "call") && call.node.macro;
  if (MAKES_LIST.test(name) || (isMacro && MACRO_MAKES_LIST.test(word))) return list(args);
  if (IMPORTS.test(name) && first?.kind === "text") {
    return program.modules.import(call.path, first.text);
  }
  if (JOINS_PATHS.test(name) && (!call.receiver || call.receiver.kind === "library")) {
    const { text: path, via } = joined(args.filter((part) => stringOf(part) !== ""), "/");
    const clean = path.replace(/\/{2,}/g, "/");
    return text(name === "path.Join" ? clean.replace(/(?<=.)\/$/, "") : clean, via);
  }
  if (/^Object\.(?:values|entries|keys)$/.test(name)) return first && entriesOf(first, word, call);
  if (/^(?:get|resolve)$/.test(word) && first?.kind === "class") {
    return program.classes.instanceOf(first);
  }
  if (/^format(?:cp)?$/.test(word) && !call.receiver && first?.kind === "text") {
    return filled(first, args.slice(1), call);
  }
  switch (name) {
    case "append":
      return call.receiver
        ? undefined
        : list([...first?.kind === "list" ? first.items : [], ...args.slice(1)]);
    case "new":
      return first?.kind === "class" ? first.instance = { ...object([]), of: first } : undefined;
    case "flag.String":
      return args[1];
    case "Object.assign":
      return args.find((value) => value.kind === "router");
    case "pydantic.Field":
      return [call.argument(0, "default")].find((it) => it?.kind === "text");
  }
  const words = name.split(".");
  // In `settings.String("key")` the word is a method of some object, and no function of a package.
  const isOfPackage = callee?.kind === "library" && !makingOf(call.receiver ?? UNKNOWN);
  return first?.kind !== "text" ? undefined : folded(reference(words.slice(-2)), call) ??
    (isOfPackage ? folded(reference([word]), call) : undefined);
}

/** A call of a method that the receiver's class does not declare. */
export function builtinMethod(receiver: Value, call: Call): Value | undefined {
  if (isOpaque(receiver)) {
    return call.name === "bind" && holdsRouter(receiver) ? receiver : undefined;
  }
  if (GIVES_ITS_RECEIVER.test(call.name)) return receiver;
  if (call.name === "then") return call.invoke(call.args[0], receiver);
  switch (receiver.kind) {
    case "list":
      return listMethod(receiver, call);
    case "text":
      return textMethod(receiver, call);
    case "object":
      if (/^each(?:_pair)?$/.test(call.name)) {
        for (const [key, value] of receiver.fields) call.invoke(call.args[0], text(key), value);
        return receiver;
      }
      return entriesOf(receiver, call.name === "items" ? "entries" : call.name, call);
    case "function":
      return call.name === "call"
        ? call.invoke({ ...receiver, self: call.args[0] }, ...call.args.slice(1))
        : undefined;
    default:
      return undefined;
  }
}

/** A value as the constant folder takes it. What is not known goes on as a mark in any text. */
function toFold(value: Value): Node {
  if (value.kind === "list") return { kind: "list", items: value.items.map(toFold) };
  return value.kind === "text" ? value.literal ?? value.text : UNRESOLVED;
}

function fromFolded(result: Node, from: readonly Value[]): Text | undefined {
  const isKnown = isScalar(result) && result !== null && result !== UNRESOLVED;
  return isKnown ? literal(result, viaOf(from.flatMap(itemsOf))) : undefined;
}

function folded(callee: Node, { args, named, receiver = UNKNOWN }: Call): Text | undefined {
  const byName = [...named].map(([key, value]): [string, Node] => [key, toFold(value)]);
  const result = foldCall({ kind: "call", callee, args: args.map(toFold), named: byName });
  return fromFolded(result, [receiver, ...args, ...named.values()]);
}

/** Fills `{}`, `{0}` and `{name}`. A name that is no argument is a variable. */
function filled(format: Text, args: Value[], { named, program, site }: Call): Text {
  let next = 0;
  return joined(
    format.text.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, index) => {
      if (index % 2 === 0) return text(piece, format.via);
      if (piece === "{{" || piece === "}}") return text(piece[0]);
      const [name] = piece.slice(1, -1).split(/[:!]/);
      if (/^\d*$/.test(name)) return args[name === "" ? next++ : Number(name)] ?? UNKNOWN;
      return named.get(name) ?? program.evaluator.variables.lookUp(site.scope, { name });
    }),
  );
}

function entriesOf(of: Value, view: string, { program }: Call): Value | undefined {
  const fields = of.kind === "module"
    ? program.modules.exportsOf(of)
    : of.kind === "object" && of.fields;
  if (!fields) return undefined;
  if (view === "values") return list([...fields.values()]);
  if (view === "keys") return list([...fields.keys()].map((key) => text(key)));
  if (view !== "entries") return undefined;
  return list([...fields].map(([key, value]) => list([text(key), value])));
}

function listMethod(receiver: List, call: Call): Value | undefined {
  const { name, args } = call;
  if (/^(?:forEach|for_each|each|map)$/.test(name)) {
    return list([...receiver.items].map((item) => call.invoke(args[0], item)));
  }
  if (name === "concat" && args.length === 0) {
    const { items } = receiver;
    return items.some(({ kind }) => kind === "list") ? list(items.flatMap(itemsOf)) : joined(items);
  }
  if (name === "concat") return list([...receiver.items, ...args.flatMap(itemsOf)]);
  if (name === "join") return joined(receiver.items, asText(args[0]).text);
  if (!/^(?:push|append|unshift|insert|extend)$/.test(name)) return undefined;
  const added = name === "extend" ? itemsOf(args[0]) : args.slice(name === "insert" ? 1 : 0);
  receiver.items = list([...receiver.items, ...added]).items;
  return UNKNOWN;
}

function textMethod(receiver: Text, call: Call): Value | undefined {
  const { name, args } = call;
  if (name === "concat") return joined([receiver, ...args]);
  if (name === "format") return filled(receiver, args, call);
  if (!/^[lr]?strip$/.test(name)) return folded({ kind: "access", of: receiver.text, name }, call);
  if (stringOf(args[0]) !== "/") return undefined;
  const left = name === "rstrip" ? receiver.text : receiver.text.replace(/^\/+/, "");
  return text(name === "lstrip" ? left : left.replace(/\/$/, ""), receiver.via);
}
