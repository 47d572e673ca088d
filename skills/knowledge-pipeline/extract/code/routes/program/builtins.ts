/** The parts of the standard libraries that paths and lists of routers pass through. */
import type { Call } from "./call.ts";
import {
  asText,
  isOpaque,
  itemsOf,
  joined,
  type List,
  list,
  stringOf,
  type Text,
  text,
  UNKNOWN,
  type Value,
} from "./values.ts";

const GIVES_ITS_ARGUMENT =
  /^(?:Object\.(?:freeze|seal)|Promise\.resolve|String|str|string|list|tuple|Ok|Some|(?:Arc|Box|Rc)\.new|String\.from|net\/http\.HandlerFunc|__importDefault|__importStar)$/;
const GIVES_ITS_RECEIVER =
  /^(?:clone|copy|to_string|to_owned|toString|as_str|as_ref|into|iter|into_iter|unwrap|expect|trim|filter|flat|sort|bind)$/;
const JOINS_PATHS =
  /^(?:path(?:\/posix|\.posix)?\.(?:join|resolve|Join)|(?:os\.path|posixpath)\.join|join)$/;
const READS_SETTING = /^(?:os\.(?:getenv|environ\.get)|(?:\w+\.)*(?:config|env)(?:\.str)?)$/;

/** A call of a function that the project does not declare. */
export function builtinFunction(call: Call): Value | undefined {
  const { name, args } = call;
  const [first] = args;
  if (GIVES_ITS_ARGUMENT.test(name)) return first;
  if (JOINS_PATHS.test(name) && !isMethodOfUnknown(call)) {
    const { text: path, via } = joined(args.filter((part) => stringOf(part) !== ""), "/");
    const clean = path.replace(/\/{2,}/g, "/");
    return text(name === "path.Join" ? clean.replace(/(?<=.)\/$/, "") : clean, via);
  }
  if (name === "append" && !call.receiver) {
    return list([...first?.kind === "list" ? first.items : [], ...args.slice(1)]);
  }
  if (name === "Object.values" || name === "Object.entries" || name === "Object.keys") {
    return first && entriesOf(first, call.word, call);
  }
  if (name === "flag.String") return args[1];
  if (name === "importlib.import_module" && first?.kind === "text") {
    return call.program.modules.import(call.site.scope.file.path, first.text);
  }
  if (name === "Object.assign") return args.find((value) => value.kind === "router");
  if (READS_SETTING.test(name) || name === "pydantic.Field") {
    const fallback = call.argument(name === "pydantic.Field" ? 0 : 1, "default");
    return fallback?.kind === "text" ? fallback : undefined;
  }
  if (/^(?:get|resolve)$/.test(call.word) && first?.kind === "class") {
    return call.program.classes.instanceOf(first);
  }
  return undefined;
}

function isMethodOfUnknown({ receiver }: Call): boolean {
  return receiver !== undefined && receiver.kind !== "library";
}

/** A call of a method that the receiver's class does not declare. */
export function builtinMethod(receiver: Value, call: Call): Value | undefined {
  if (isOpaque(receiver)) return undefined;
  if (GIVES_ITS_RECEIVER.test(call.name)) return receiver;
  if (call.name === "then") return call.invoke(call.args[0], receiver);
  switch (receiver.kind) {
    case "list":
      return listMethod(receiver, call);
    case "text":
      return textMethod(receiver, call);
    case "object":
      return entriesOf(receiver, call.name === "items" ? "entries" : call.name, call);
    case "function":
      return call.name === "call"
        ? call.invoke({ ...receiver, self: call.args[0] }, ...call.args.slice(1))
        : undefined;
    default:
      return undefined;
  }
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
  switch (call.name) {
    case "forEach":
    case "for_each":
    case "map":
      return list([...receiver.items].map((item) => call.invoke(call.args[0], item)));
    case "push":
    case "append":
    case "unshift":
    case "insert":
      receiver.items =
        list([...receiver.items, ...call.args.slice(call.name === "insert" ? 1 : 0)]).items;
      return UNKNOWN;
    case "extend":
      receiver.items = list([...receiver.items, ...itemsOf(call.args[0])]).items;
      return UNKNOWN;
    case "concat":
      return list([...receiver.items, ...call.args.flatMap(itemsOf)]);
    case "join":
      return joined(receiver.items, asText(call.args[0]).text);
    default:
      return undefined;
  }
}

function textMethod(receiver: Text, call: Call): Value | undefined {
  const changed = (to: string): Text => text(to, receiver.via);
  const isSlash = stringOf(call.args[0]) === "/";
  switch (call.name) {
    case "toLowerCase":
    case "lower":
      return changed(receiver.text.toLowerCase());
    case "concat":
      return joined([receiver, ...call.args]);
    case "rstrip":
    case "lstrip":
    case "strip": {
      const left = call.name === "rstrip" ? receiver.text : receiver.text.replace(/^\/+/, "");
      return isSlash ? changed(call.name === "lstrip" ? left : left.replace(/\/$/, "")) : undefined;
    }
    default:
      return undefined;
  }
}
