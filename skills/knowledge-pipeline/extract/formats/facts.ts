/** What the graph keeps of contracts, schemas and settings. */

import type { ExtractorName, RawFact } from "../../fact.ts";
import { maskCredentials } from "../../../../lib/text/secrets.ts";
import { type Contract, describeField, describeShape } from "./contract.ts";
import { type FileLine, looseName } from "./format.ts";
import {
  columnsOf,
  describeColumn,
  describeConstraint,
  isScratch,
  type Schema,
  type Table,
} from "./schema.ts";
import type { Setting } from "./setting.ts";
import { RULE_WEIGHT, weightOfSetting } from "./setting_weight.ts";

/** A key that a file has more often is a column of data, as in a table of currencies. */
const MAX_ROWS = 50;

/** The tables in which Rails, Laravel and their packages keep queues, caches and files. */
const OF_FRAMEWORKS =
  /^(cache(_locks)?|(failed|delayed)_jobs|job_batches)$|^(telescope|pulse|active_storage|action_(mailbox|text)|solid_(queue|cache|cable))_|^good_job/;

/** A fact, with what is equal in a schema and in the migrations that build it. */
export type FormatFact = RawFact & { mirrorKey?: string };

function factOf(
  extractor: ExtractorName,
  { path, line }: FileLine,
  own: { name: string; content: string },
): RawFact {
  const content = maskCredentials(own.content);
  return {
    type: "business_rule",
    extractor,
    source: extractor,
    name: own.name,
    content,
    path,
    line,
  };
}

/** One for each operation and each named type. */
export function contractFacts({ operations, types }: Contract): FormatFact[] {
  return [
    ...Array.from(operations, ([key, operation]) => {
      const name = operation.label ?? key;
      return factOf("contracts", operation, { name, content: describeField(key, operation) });
    }),
    ...Array.from(
      types,
      ([name, type]) => factOf("contracts", type, { name, content: describeShape(type.shape) }),
    ),
  ];
}

/** What holds in the end, however many migrations led there. */
export function schemaFacts({ tables, enums, routines }: Schema): FormatFact[] {
  return [
    ...[...tables].flatMap(([key, table]) =>
      isScratch(key) || OF_FRAMEWORKS.test(key) ? [] : tableFacts(key, table)
    ),
    ...Array.from(enums, ([key, it]) => ({
      ...factOf("schemas", it, {
        name: it.name,
        content: `one of ${it.members.toSorted().join(", ")}`,
      }),
      mirrorKey: looseName(key),
    })),
    ...[...routines.values()].filter(({ isGuard }) => isGuard)
      .map((it) => ({
        ...factOf("schemas", it, { name: it.name, content: it.clauses[0] }),
        mirrorKey: it.name,
      })),
  ];
}

/** A fact for each column, for each key that spans several, and for each check, which Prisma lacks. */
function tableFacts(key: string, table: Table): FormatFact[] {
  const owned = Map.groupBy(
    table.constraints,
    ({ kind, columns: [first, second] }) =>
      kind !== "check" && second === undefined && table.columns.has(first) ? first : undefined,
  );
  const columns = [...table.columns].flatMap(([own, column]) => {
    const constraints = (owned.get(own) ?? []).map((it) => describeConstraint(it, table)).sort();
    // Ids and timestamps that the database fills in are the same everywhere.
    if (
      column.default && "computed" in column.default && /^(id|(cre|upd)ated_?(at|ts)?)$/.test(own)
    ) return [];
    // Another type of the same size is the database's own business.
    const traits = describeColumn({ ...column, type: column.size ? "size " : undefined });
    const content = [traits, ...constraints].filter(Boolean).join(", ");
    const fact = factOf("schemas", column, { name: `${table.name}.${column.name}`, content });
    return content ? [{ ...fact, mirrorKey: looseName(`${key}|${own}`) }] : [];
  });
  const others = (owned.get(undefined) ?? []).map((it) => ({
    ...factOf("schemas", it, {
      name: `${table.name} ${it.kind} (${columnsOf(it, table)})`,
      content: describeConstraint(it, table),
    }),
    mirrorKey: looseName(`${key}|${it.kind}|${it.columns.toSorted()}`),
  }));
  return [...columns, ...others];
}

/** Only the settings that are rules. Of two with one name, the last counts. */
export function settingFacts(settings: readonly Setting[]): FormatFact[] {
  const alike = Map.groupBy(settings, ({ keys }) => keys.at(-1));
  const isRule = (it: Setting): boolean =>
    alike.get(it.keys.at(-1))!.length <= MAX_ROWS && weightOfSetting(it) >= RULE_WEIGHT;
  return [...new Map(settings.map((it) => [it.keys.join("."), it]))]
    .filter(([, it]) => isRule(it)).map(([name, it]) => {
      const content = JSON.stringify(Array.isArray(it.value) ? it.value.toSorted() : it.value);
      return factOf("settings", it, { name, content });
    });
}
