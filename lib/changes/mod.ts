/**
 * Compares two versions of code, in any language, and says what differs in meaning.
 * @module
 */
import { inlineCode } from "../markdown/write.ts";
import type { TreeChange } from "../source/file_tree.ts";
import type { FoundChange } from "./change.ts";
import { type Difference, differencesOf } from "./compare/differences.ts";
import { accountsOf, type CodeDifference } from "./judge/account.ts";
import { lineAt, MAX_QUOTE, shorten } from "./judge/quotes.ts";
import { surroundingsOf } from "./surroundings.ts";
import { readVersions, type Unreadable, type Versions } from "./versions.ts";

export type { CodeDifference, Unreadable };

/** When more fields than this join or leave one type, they are told as one change. */
const MAX_FIELDS_APART = 3;

/** Every edit that alters what the changed code does, in the order of their weight. */
export async function compareCode(
  change: TreeChange,
  unreadable: Unreadable = () => {},
): Promise<CodeDifference[]> {
  const { before, after, damaged } = await readVersions(change, unreadable);
  const differences = differencesOf(before, after).filter((it) => !mayBeMisread(it, damaged));
  return accountsOf(differences).sort((a, b) => b.weight - a.weight);
}

/**
 * A syntax error can hide code, or put it into another function. So in a file that has a new one,
 * only what an old function gains or alters on other lines is believed.
 */
function mayBeMisread(difference: Difference, damaged: Versions["damaged"]): boolean {
  const { before, pairs, oldSite, newSite, twin, isLogic } = difference;
  const lines = [oldSite, newSite].flatMap((it) => (it && damaged.get(it.owner.source.id)) ?? []);
  if (lines.length === 0) return false;
  if (!newSite || !(oldSite ?? twin) || (before.length > pairs.length && !isLogic)) return true;
  const { span: { start = 0, end = 0 }, owner: { source } } = newSite;
  const [first, last] = [lineAt(source, start), lineAt(source, end)];
  return lines.some((line) => first <= line && line <= last);
}

/** The rules and other values that `change` alters in the product's own code. */
export async function findCodeChanges(
  change: TreeChange,
  context: { unreadable: Unreadable } = { unreadable() {} },
): Promise<FoundChange[]> {
  const files = change.files.filter(({ before, after }) =>
    after ? surroundingsOf(after, change.after) : surroundingsOf(before!, change.before)
  );
  const differences = await compareCode({ ...change, files }, context.unreadable);
  const reported = differences.filter(({ level }) => level !== "none");
  const groups = [...Map.groupBy(reported, togetherWith).values()];
  const changes = [...Map.groupBy(groups, typeOf).values()]
    .flatMap((fields) => fields.length > MAX_FIELDS_APART ? [ofType(fields.flat())] : fields)
    .map(changeOf);
  return [...Map.groupBy(changes, editOf).values()].map(toldOnce);
}

/** The same for a rule that is edited in the same way in several places of one file. */
function editOf(change: FoundChange): unknown {
  const { level, kind, path, before, after, breaking } = change;
  const isUse = /condition|guard|query|literal/.test(kind);
  return level === "rule" && isUse ? JSON.stringify([path, before, after, breaking]) : change;
}

function toldOnce([first, ...repeats]: FoundChange[]): FoundChange {
  const names = new Set(repeats.map(({ name }) => name)).difference(new Set([first.name]));
  const others = names.size === 1 ? inlineCode([...names][0]) : `${names.size} other places`;
  return {
    ...first,
    ...names.size > 0 && { summary: `${first.summary.slice(0, -1)}; the same goes for ${others}.` },
    values: [first, ...repeats].flatMap(({ values = [] }) => values),
  };
}

/** The conditions, the queries or the new fields of one symbol are one change, as is all new code. */
function togetherWith(difference: CodeDifference): unknown {
  const { isInOldCode, kind, level, symbol, before, after } = difference;
  const place = [level, (after ?? before)!.path, symbol];
  if (!isInOldCode) return [...place, before === undefined].join();
  const isField = /validation|schema|payload/.test(kind) && !(before && after);
  const isLogic = level === "rule" && /condition|guard|query/.test(kind);
  return isField || isLogic ? [...place, kind].join() : difference;
}

/** The same for the fields that one type gains or loses. */
function typeOf(group: CodeDifference[]): unknown {
  const [{ kind, level, symbol, before, after }] = group;
  const isField = kind === "payload" && !(before && after) && symbol.includes(".");
  return isField ? [level, (after ?? before)!.path, holderOf(symbol)].join() : group;
}

function ofType(fields: CodeDifference[]): CodeDifference[] {
  return fields.map((it) => ({ ...it, symbol: holderOf(it.symbol) }));
}

function holderOf(symbol: string): string {
  return symbol.slice(0, symbol.lastIndexOf("."));
}

function changeOf(differences: CodeDifference[]): FoundChange {
  const { weight } = differences[0];
  const [{ level, kind, name, symbol, before, after, summary }, ...others] = differences
    .sort((a, b) => Number(b.breaking) - Number(a.breaking));
  const { path, line, endLine } = after ?? before!;
  const quoted = (side: "before" | "after"): string | null =>
    shorten(
      [...new Set(differences.flatMap((it) => it[side]?.text ?? []))].join(" … "),
      MAX_QUOTE,
    ) ||
    null;
  const more = others.length === 1 ? "one more change" : `${others.length} more changes`;
  return {
    level: level === "rule" ? "rule" : "detail",
    kind,
    name: others.some((it) => it.name !== name) && symbol !== "" ? symbol : name,
    path,
    line,
    endLine,
    before: quoted("before"),
    after: quoted("after"),
    breaking: differences.some(({ breaking }) => breaking),
    summary: others.length > 0 && level === "rule"
      ? `${summary.slice(0, -1)}, with ${more}.`
      : summary,
    weight,
    values: differences.flatMap(({ values }) => values),
  };
}
