/** What is declared without a declaration: default exports, CommonJS and prototypes. */
import type { Export } from "../../syntax/outline/types.ts";
import type { Syntax } from "../../syntax/tree/syntax.ts";
import type { Declaration } from "../dialect.ts";
import { exportedName, requireIn } from "./_imports.ts";
import { bareValue, propertiesOf, withValue } from "./_members.ts";

const DOTTED_NAME = /^[\p{ID_Continue}$.]+$/u;

/** `export default value` or `module.exports = value`. */
export function* defaultExport(
  value: Syntax,
  exports: Export[],
  context: Syntax[] = [],
): Iterable<Declaration> {
  const bare = bareValue(value);
  const nameNode = bare.get("name");
  const local = bare.type === "identifier" ? bare.text : nameNode?.text ?? "default";
  exports.push({ name: "default", local });
  if (bare.type === "identifier") return;
  const path = [local];
  yield* withValue(
    { path, kind: "constant", node: value, nameNode, context, exported: false },
    value,
  );
}

/** An assignment at the top of a file. */
export function* assigned(node: Syntax, exports: Export[]): Iterable<Declaration> {
  const [target, value] = [node.get("left"), node.get("right")];
  if (!target || !value) return;
  if (value.type === "assignment_expression") yield* assigned(value, exports);
  const name = exportedName(target);
  if (name === undefined) return yield* assignedToLocal(node, target, value);
  if (requireIn(value)) return;
  if (target.spelling === "module.exports") return yield* moduleExports(value, exports);
  if (value.type === "identifier") return void exports.push({ name, local: value.text });
  const nameNode = target.get("property");
  yield* withValue({ path: [name], kind: "constant", node, nameNode, exported: true }, value);
}

/** `limit = 2`, `app.use = function () {}`, `Cart.prototype.total = ...`, `RATES["a"] = 1`. */
function assignedToLocal(node: Syntax, target: Syntax, value: Syntax): Iterable<Declaration> {
  const isIndexed = target.type === "subscript_expression";
  const { spelling } = isIndexed ? target.children[0] : target;
  if (!DOTTED_NAME.test(spelling) || spelling === "exports") return [];
  const path = spelling.split(".").filter((word) => word !== "prototype");
  const nameNode = isIndexed ? undefined : target.get("property") ?? target;
  const kind = path.length > 1 ? "field" : "variable";
  const declaration = {
    path,
    kind,
    node,
    nameNode,
    exported: path.length > 1,
    unlisted: true,
  } as const;
  return isIndexed ? [{ ...declaration, isValue: true }] : withValue(declaration, value);
}

/** The properties of `module.exports = { ... }` are the module's named exports. */
function* moduleExports(value: Syntax, exports: Export[]): Iterable<Declaration> {
  const object = bareValue(value);
  if (object.type !== "object") return yield* defaultExport(value, exports);
  const aliases = new Set<Syntax>();
  for (const property of object.children) {
    const local = property.get("value") ?? property;
    if (local.type !== "identifier" && local.type !== "shorthand_property_identifier") continue;
    exports.push({ name: property.get("key")?.spelling ?? local.text, local: local.text });
    aliases.add(property);
  }
  for (const found of propertiesOf(object, [])) {
    if (found.path.length > 1) yield found;
    else if (!aliases.has(found.node)) {
      yield { ...found, kind: found.isValue ? "constant" : "function", unlisted: false };
    }
  }
}
