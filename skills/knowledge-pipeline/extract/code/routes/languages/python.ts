import type { SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { decodeString } from "../../values/read/literals.ts";
import type { CallStep, ClassStep, FunctionStep, Step, Variable } from "../notes.ts";
import { anyOf } from "./_patterns.ts";
import { forTypes, type Grammar, type Reader, shared } from "./_reader.ts";
import {
  bind,
  childrenOf,
  concat,
  conditional,
  either,
  fieldText,
  flatten,
  formatted,
  is,
  lineOf,
  member,
  percentFormatted,
  sequence,
} from "./_steps.ts";

const WIRES = anyOf([
  /FastAPI|Flask\b|[rR]outers?\b|Blueprint|urlpatterns|ROOT_URLCONF|_blueprint\b|create_app/,
  /add_(?:url_rule|api_route|resource|namespace)|\b(?:re_)?path\(\s*r?["']|\(\s*app\s*[,)]/,
  /^[ \t]*@(?:[\w.]+\.(?:route|get|post|put|patch|delete|api_route|websocket)\(|api_view|action|require_)/,
  /^class \w+\([^)]{0,400}(?:View|Resource|Endpoint)/,
  /^[ \t]+def (?:get|post|put|patch|delete|list|create|update|destroy)\(\s*self,\s*request/,
  /-> \w*Settings\b/,
], "m");
const OFFERS_VALUES = anyOf([
  /^[ \t]{0,4}\w+(?:: ?\w+)? *= *\(?\s*f?["']\/|^[A-Z]\w*(?:: ?\w+)? *= *f?["'][\w/-]+["']/,
  /Settings\b|^class \w*(?:Route|Path|Prefix)/,
], "m");
const NEEDED_BODY = anyOf([
  /FastAPI\(|Flask\(|\bApi\(|[rR]outer|[bB]lueprint|urlpatterns|_routes|_urls\b|prefix=/,
  /\.(?:add_\w*(?:rule|route|resource|namespace)|route|mount|as_view|init_app)\(|\bpath\(/,
  /@[\w.]+\.(?:get|post|put|patch|delete|api_route|websocket)\(|\bapp\s*[,)]|-> \w*Settings\b/,
], "g");
/** A call that may give a setting. */
const SETTING = /(?:Settings|Config|settings)\(|\b(?:env|config|getenv|environ|Field)\b/;

function string(node: SyntaxNode, reader: Reader): Step {
  const { text } = node;
  if (!/^r?f/i.test(text)) return text.length > 500 ? null : decodeString(text, "python");
  return concat(
    node.namedChildren.slice(1, -1).map((part) =>
      part.type === "interpolation"
        ? reader.field(part, "expression")
        : part.text.replace(/([{}])\1/g, "$1")
    ),
  );
}

function call(node: SyntaxNode, reader: Reader): Step {
  const callee = reader.field(node, "function");
  if (callee === null) return null;
  const args: Step[] = [];
  const named: [string, Step][] = [];
  const list = node.childForFieldName("arguments");
  for (const child of list?.type === "argument_list" ? childrenOf(list) : []) {
    if (child.type === "keyword_argument") {
      named.push([fieldText(child, "name") ?? "", reader.field(child, "value")]);
    } else if (child.type !== "dictionary_splat") args.push(reader.step(child));
  }
  if (is(callee, "member") && callee.name === "format" && typeof callee.of === "string") {
    const byName = new Map(named);
    return formatted(
      callee.of,
      (key) => (typeof key === "number" ? args[key] : byName.get(key)) ?? null,
    );
  }
  return { kind: "call", callee, args, ...named.length > 0 && { named }, line: lineOf(node) };
}

function binary(node: SyntaxNode, reader: Reader): Step {
  const operator = fieldText(node, "operator");
  const [left, right] = [reader.field(node, "left"), reader.field(node, "right")];
  if (operator === "%" && typeof left === "string") {
    return percentFormatted(left, is(right, "list") ? right.items : [right]);
  }
  if (operator === "or" || operator === "|") return either([left, right]);
  return operator === "+" ? concat([left, right]) : null;
}

function assign(target: SyntaxNode | null, value: Step, reader: Reader): Step {
  if (!target) return null;
  if (target.type === "identifier") return bind(target.text, value);
  if (!/pattern/.test(target.type)) return { kind: "assign", target: reader.step(target), value };
  return sequence(
    childrenOf(target).map((part, index) => assign(part, member(value, String(index)), reader)),
  );
}

function assignment(node: SyntaxNode, reader: Reader): Step {
  const right = node.childForFieldName("right");
  if (!right) return null;
  if (!reader.wires && right.type === "call" && !SETTING.test(right.text)) return null;
  return assign(node.childForFieldName("left"), reader.step(right), reader);
}

function parameter(node: SyntaxNode, reader: Reader): Variable {
  const [, stars, name] = /^(\**)(\w*)/.exec(node.text) ?? ["", "", ""];
  if (node.type === "identifier") return { name };
  if (stars === "*") return { name, rest: true };
  return { name, type: reader.field(node, "type"), value: reader.field(node, "value") };
}

function routine(node: SyntaxNode, reader: Reader): Step {
  const needed = reader.needs(node);
  if (!needed && !reader.wires) return null;
  const name = fieldText(node, "name") ?? "";
  const step: FunctionStep = { kind: "function", name, line: lineOf(node) };
  if (needed) {
    const params = childrenOf(node.childForFieldName("parameters"))
      .filter((child) => !child.type.endsWith("separator"))
      .map((child) => parameter(child, reader));
    if (/^(?:self|cls)$/.test(params[0]?.name)) step.self = params.shift()?.name;
    step.params = params;
    step.returns = reader.field(node, "return_type");
    step.body = flatten([reader.field(node, "body")]);
  }
  return bind(name, step);
}

function classOf(node: SyntaxNode, reader: Reader): Step {
  if (!reader.wires && !/Settings|Config|= *f?["']/.test(node.text)) return null;
  const step: ClassStep = {
    kind: "class",
    name: fieldText(node, "name") ?? "",
    line: lineOf(node),
    bases: flatten(reader.children(node.childForFieldName("superclasses"))),
    members: flatten([reader.field(node, "body")])
      .filter((child) => typeof child === "object" && !(is(child, "bind") && child.value === null)),
  };
  return bind(step.name, step);
}

function decorated(node: SyntaxNode, reader: Reader): Step {
  const definition = reader.field(node, "definition");
  if (!reader.wires || !is(definition, "bind")) return definition;
  if (is(definition.value, "function") || is(definition.value, "class")) {
    definition.value.annotations = childrenOf(node).slice(0, -1)
      .filter((decorator) => !/^@\w*(?:schema|swagger)/.test(decorator.text))
      .map((decorator): CallStep => {
        const step = shared.first(decorator, reader);
        if (is(step, "call")) return step;
        return { kind: "call", callee: step, args: [], line: lineOf(decorator) };
      });
  }
  return definition;
}

function loop(node: SyntaxNode, reader: Reader): Step {
  const item = "loop item";
  const names = assign(node.childForFieldName("left"), reader.name(item), reader);
  const body = sequence([names, reader.field(node, "body")]);
  return { kind: "each", of: reader.field(node, "right"), item, body };
}

function comprehension(node: SyntaxNode, reader: Reader): Step {
  const [value, clause, ...others] = childrenOf(node);
  if (!clause || others.length > 0) return null;
  const [name, line] = ["loop item", lineOf(node)];
  const names = assign(clause.childForFieldName("left"), reader.name(name), reader);
  const body = flatten([names, { kind: "return", value: reader.step(value) }]);
  const callee = member(reader.field(clause, "right"), "map");
  return {
    kind: "call",
    callee,
    args: [{ kind: "function", line, params: [{ name }], body }],
    line,
  };
}

function imports(node: SyntaxNode, reader: Reader, wanted: (name: string) => boolean): Step {
  const text = node.text.replace(/#.*|[()\\]/g, " ");
  const [, from, names] = /^(?:from\s+([\w.]+)\s*)?import\s+([^]*)/.exec(text) ?? ["", "", ""];
  return sequence(
    names.split(",").map((entry) => {
      const [name, alias] = entry.trim().split(/\s+as\s+/);
      if (name === "*") reader.wildcards.push(from);
      const local = alias ?? name.split(".")[0];
      if (!/^\w/.test(local) || !wanted(local)) return null;
      if (from) return bind(local, { kind: "import", from, name });
      return bind(local, { kind: "import", from: alias ? name : local });
    }),
  );
}

/** Whatever a module imports can be imported from it, which packages and routers rely on. */
function isOffered(name: string, reader: Reader): boolean {
  return reader.uses(name) || reader.file.path.endsWith("__init__.py") ||
    /router|urlpatterns|settings|^(?:app|api|bp)$/.test(name);
}

/** Python. */
export const python: Grammar = {
  wires: ({ path, text }) => WIRES.test(text) || /(?:^|\/)(?:__init__|urls|routes)\.py$/.test(path),
  offersValues: OFFERS_VALUES,
  neededBody: NEEDED_BODY,
  imports: forTypes(
    "import_statement import_from_statement",
    (node, reader) => imports(node, reader, (name) => isOffered(name, reader)),
  ),
  rules: {
    ...forTypes(
      "import_statement import_from_statement",
      (node, reader) => imports(node, reader, () => true),
    ),
    ...forTypes("expression_statement parenthesized_expression await type", shared.first),
    ...forTypes("list tuple set expression_list", shared.list),
    ...forTypes("binary_operator boolean_operator", binary),
    ...forTypes(
      "elif_clause else_clause except_clause finally_clause with_statement while_statement",
      shared.last,
    ),
    ...forTypes("block try_statement", (node, reader) => sequence(reader.children(node))),
    if_statement: (node, reader) =>
      conditional(childrenOf(node).slice(1).map((child) => reader.step(child))),
    identifier: shared.name,
    integer: shared.text,
    true: () => "true",
    false: () => "false",
    string,
    concatenated_string: (node, reader) => concat(reader.children(node)),
    list_splat: shared.spread,
    dictionary: (node, reader) =>
      reader.isData(node) ? null : {
        kind: "object",
        entries: childrenOf(node)
          .map((pair) => [reader.field(pair, "key"), reader.field(pair, "value")]),
      },
    attribute: (node, reader) =>
      member(reader.field(node, "object"), fieldText(node, "attribute") ?? null),
    subscript: (node, reader) => {
      const [of, key] = [reader.field(node, "value"), reader.field(node, "subscript")];
      // `Base[Model]` is a generic class, not an element.
      return /^(?:\w+\.)*[A-Z]\w*[a-z]\w*\[[A-Z]/.test(node.text) ? of : member(of, key);
    },
    call,
    conditional_expression: (node, reader) => {
      const [first, , second] = childrenOf(node);
      return either([reader.step(first), reader.step(second)], true);
    },
    assignment,
    augmented_assignment: (node, reader) =>
      assign(
        node.childForFieldName("left"),
        concat([reader.field(node, "left"), reader.field(node, "right")]),
        reader,
      ),
    for_statement: loop,
    list_comprehension: comprehension,
    return_statement: shared.return,
    function_definition: routine,
    class_definition: classOf,
    decorated_definition: decorated,
  },
};
