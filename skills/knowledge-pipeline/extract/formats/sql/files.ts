/** What the path of an SQL file says of it. */

import { wordSet } from "../../../../../lib/text/word_set.ts";
import { splitIdentifier } from "../../../../../lib/text/words.ts";

const SQL_FILE = /\.(sql|ddl|pgsql)$/i;
const IN_CODE = /\.(rb|php)$/;
const MIGRATIONS_FOLDER =
  /migrat|^(changelogs?|changesets?|flyway|liquibase|evolutions|upgrades?|drizzle|deploy)$/i;
const NUMBERED = /^(V\d+([._]\d+)*__|\d+[-_.])/;
const WHOLE_SCHEMA = /^(latest|schema|structure)\b/i;
const UNDO = /(^|[/._-])(down|undo|rollback|revert)([._-]sql$|\/)|(^|\/)U\d[\d._]*__/i;
const SAMPLES =
  /(^|[/._-])(seeds?|seeders?|samples?|examples?|demo|benchmarks?|docs?)[/._-]|(^|\/)(data|import)(-\w+)?\.sql$/i;
const DIALECTS = wordSet(`
  postgres postgresql pg pgsql psql mysql mariadb sqlite mssql sqlserver oracle hsqldb derby
  cockroach cockroachdb clickhouse`);

/** Whether an SQL file is part of the product: no seed data, and not the way back of a migration. */
export function isProductSql(path: string): boolean {
  return SQL_FILE.test(path) && !UNDO.test(path) && !SAMPLES.test(path);
}

/** Equal for the migrations of one history. Nothing for a file that stands by itself. */
export function historyOf(path: string): string | undefined {
  if (!SQL_FILE.test(path) && !IN_CODE.test(path)) return undefined;
  const folders = path.split("/");
  const name = folders.pop()!;
  const root = folders.findLastIndex((it) => MIGRATIONS_FOLDER.test(it) && !/^v?\d/i.test(it));
  if (root < 0 && !NUMBERED.test(name)) return undefined;
  if (WHOLE_SCHEMA.test(name) && !/\d/.test(folders.at(-1) ?? "")) return undefined;
  // Each database has a history of its own, in a folder or under an ending.
  const marks = [
    ...folders.slice(root + 1).filter((it) => !/^\d/.test(it)),
    ...name.split(".").slice(1),
  ];
  const dialect = marks.flatMap(splitIdentifier).find((word) => DIALECTS.has(word));
  return `${folders.slice(0, root < 0 ? undefined : root + 1).join("/")}/${dialect ?? ""}`;
}

/** Migrations in the order in which they run. Flyway's repeatable ones come last. */
export function inOrder(paths: readonly string[]): string[] {
  const keyOf = (path: string): string =>
    /\/V(\d[\d._]*)__/.exec(`/${path}`)?.[1].replaceAll("_", ".").replace(/^/, "0 ") ??
      `${path.includes("/R__") ? 2 : 1} ${path}`;
  const byNumber = new Intl.Collator("en", { numeric: true });
  return paths.map((path) => ({ path, key: keyOf(path) }))
    .sort((a, b) => byNumber.compare(a.key, b.key)).map(({ path }) => path);
}
