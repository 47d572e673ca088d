/** Constants that get their content after their declaration, as in `RATES.set("a", 1)`. */
import type { Syntax } from "../syntax/tree/syntax.ts";
import { type Declaration, NEVER } from "./dialect.ts";

/** How one language changes what a name holds. */
export interface Changes {
  /** Node types whose code does not run where it stands. */
  deferred: ReadonlySet<string>;
  /** The name that a node assigns or adds to. */
  targetOf: (node: Syntax, statement: Syntax) => Syntax | undefined;
}

const HOLDERS = new Set(["constant", "variable", "field"]);

/** Makes each statement part of the value of those of `declared` that it changes. */
export function laterValues(
  statements: readonly Syntax[],
  { declared, changes }: { declared: readonly Declaration[]; changes: Changes },
): Declaration[] {
  if (statements.length === 0) return [];
  const holders = new Map(
    declared.filter(({ kind }) => HOLDERS.has(kind)).map((it) => [it.path.at(-1), it]),
  );
  return statements.flatMap((node) =>
    [...namesChangedBy(node, changes)].flatMap((name) => holders.get(name) ?? [])
      .map(({ path, kind }) => (
        {
          path,
          kind,
          node,
          exported: false,
          isValue: true,
          unlisted: true,
          seesMembersUntil: NEVER,
        }
      ))
  );
}

function namesChangedBy(statement: Syntax, { deferred, targetOf }: Changes): Set<string> {
  const names = new Set<string>();
  const visit = (node: Syntax): void => {
    if (deferred.has(node.type)) return;
    const target = targetOf(node, statement);
    if (target?.type === "identifier" || target?.type === "constant") names.add(target.text);
    node.children.forEach(visit);
  };
  visit(statement);
  return names;
}
