/** Laravel's migrations. */

import type { Call, Node } from "../../../../../lib/model/form.ts";
import { is, lastName, namedArgument, walk } from "../../../../../lib/model/nodes.ts";
import { splitIdentifier } from "../../../../../lib/text/words.ts";
import { plural } from "../_inflection.ts";
import {
  columnList,
  type Emit,
  isMachinery,
  literalOf,
  namesIn,
  quoted,
  sized,
} from "./translate.ts";

/** The calls on a blueprint that take a name and neither make a column nor constrain one. */
const NO_COLUMN =
  /^(?:drop|rename)|[iI]ndex$|^(?:fullText|comment|engine|charset|collation|after)$/;
const KEYS = /^(?:id|\w*[iI]ncrements)$/;
const USUAL_LENGTH = 255;

/** `$table->string("a")->nullable()` as its calls, by name. */
type Steps = Map<string, Call>;

/** Says in SQL what a migration does on its way up. */
export function translateLaravel(body: readonly Node[], emit: Emit): void {
  walk(body, (node) => {
    if (node.kind === "declaration") return node.name !== "down";
    if (node.kind !== "call" || !is(node.callee, "access")) return true;
    const [name, [first, second]] = [node.callee.name, node.args];
    const owner = rootOf(node);
    if (typeof first !== "string") return true;
    if (owner === "DB" && /^(?:statement|unprepared)$/.test(name)) emit(node.line, first);
    if (!/^schema$/i.test(owner)) return true;
    if (isMachinery(first)) return false;
    const table = quoted(first);
    if (name === "create") emit(node.line, `CREATE TABLE ${table} ()`);
    if (name === "drop" || name === "dropIfExists") emit(node.line, `DROP TABLE ${table}`);
    const alter = (line: number | undefined, actions: string[]): void =>
      emit(line, ...actions.map((action) => `ALTER TABLE ${table} ${action}`));
    if (name === "rename") alter(node.line, [`RENAME TO ${quoted(second)}`]);
    if (name === "dropColumns") alter(node.line, drops(namesIn(second)));
    if (!is(second, "function")) return true;
    walk(second.body, (inner) => {
      if (inner.kind !== "call" || rootOf(inner) !== second.parameters[0]?.name) return true;
      const calls = callsOf(inner);
      alter(inner.line, actionsOf(calls[0], new Map(calls.map((it) => [lastName(it), it])), first));
      // `$table->after("a", function …)` holds more.
      return lastName(calls[0]) === "after";
    });
    return false;
  });
}

function callsOf(call: Call): Call[] {
  const inner = is(call.callee, "access") ? call.callee.of : undefined;
  return is(inner, "call") ? [...callsOf(inner), call] : [call];
}

/** What a chain of calls starts from. */
function rootOf(call: Call): string {
  const { callee } = callsOf(call)[0];
  return is(callee, "access") ? lastName(callee.of) : "";
}

function drops(columns: string[]): string[] {
  return columns.map((it) => `DROP ${quoted(it)}`);
}

function actionsOf(first: Call, steps: Steps, table: string): string[] {
  const [name, [given, second]] = [lastName(first), first.args];
  const columns = namesIn(given);
  /** Laravel's name for a key, by which a later migration drops it. */
  const key = (kind: string, own?: Node, of = columns): string =>
    `CONSTRAINT ${quoted(namesIn(own)[0] ?? [table, ...of, kind].join("_"))}`;
  const unique = (own?: Node): string => `ADD ${key("unique", own)} UNIQUE ${columnList(columns)}`;
  const foreign = (of: string[], target: Node | undefined): string[] =>
    namesIn(target).map((it) =>
      `ADD ${key("foreign", name === "foreign" ? second : undefined, of)} FOREIGN KEY ${
        columnList(of)
      } REFERENCES ${quoted(it)}${onDelete(steps)}`
    );
  if (name === "foreignIdFor") columns.splice(0, 1, namesIn(second)[0] ?? keyOf(given));
  if (columns.length === 0 || KEYS.test(name) || name === "primary") return [];
  if (name === "dropColumn") return drops(first.args.flatMap(namesIn));
  if (name === "dropConstrainedForeignId") return drops(columns);
  if (name === "renameColumn") return [`RENAME ${quoted(given)} TO ${quoted(second)}`];
  if (name === "unique") return [unique(second)];
  if (name === "foreign") return foreign(columns, steps.get("on")?.args[0]);
  const [, dropped] = /^drop(Unique|Foreign)$/.exec(name) ?? [];
  if (dropped) return [`DROP ${key(dropped.toLowerCase(), is(given, "list") ? undefined : given)}`];
  if (NO_COLUMN.test(name) || /morphs$/i.test(name)) return [];
  const constrained = steps.get("constrained");
  const target = constrained
    ? constrained.args[0] ?? namedArgument(constrained, "table") ??
      plural(name === "foreignIdFor" ? keyOf(given).slice(0, -3) : columns[0].replace(/_id$/, ""))
    : steps.get("on")?.args[0];
  return [
    `${steps.has("change") ? "MODIFY" : "ADD"} ${quoted(columns[0])} ${definition(first, steps)}`,
    ...isSet(steps, "unique") ? [unique(steps.get("unique")?.args[0])] : [],
    ...foreign(columns, target),
  ];
}

/** `user_id` for `User::class`. */
function keyOf(model: Node | undefined): string {
  return [...splitIdentifier(lastName(model)), "id"].join("_");
}

function isSet(steps: Steps, name: string): boolean {
  return steps.has(name) && steps.get(name)?.args[0] !== false;
}

function definition(first: Call, steps: Steps): string {
  const [name, [, ...sizes]] = [lastName(first), first.args];
  const members = name === "enum" ? namesIn(sizes[0]) : [];
  const type = name === "string"
    ? sized("varchar", [sizes[0] ?? USUAL_LENGTH])
    : members.length > 0
    ? `enum(${members.map(literalOf)})`
    : sized(name.replace(/^enum$/, "varchar").replace(/^foreignId\w*/, "bigint"), sizes);
  const given = steps.get("default")?.args[0];
  const value = steps.has("useCurrent") ? "now()" : given === undefined ? "" : literalOf(given);
  const mayBeNull = isSet(steps, "nullable") || name.startsWith("softDeletes");
  return `${type}${mayBeNull ? "" : " NOT NULL"}${value && ` DEFAULT ${value}`}`;
}

function onDelete(steps: Steps): string {
  const [written] = namesIn(steps.get("onDelete")?.args[0]);
  const action = steps.has("cascadeOnDelete")
    ? "cascade"
    : steps.has("nullOnDelete")
    ? "set null"
    : written?.replace(/[^a-z ]/gi, "");
  return action ? ` ON DELETE ${action}` : "";
}
