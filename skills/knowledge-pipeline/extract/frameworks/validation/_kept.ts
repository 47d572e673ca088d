/** Rules that are written as statements, which a scanner keeps for its library to read. */
import { type Found, membersOf } from "../../../../../lib/model/declarations.ts";
import type { Folder } from "../../../../../lib/model/folder.ts";
import type { Declaration, Node } from "../../../../../lib/model/form.ts";
import type { Rule } from "../../code/validation/constraints.ts";
import type { Scanner } from "../../code/validation/library.ts";

/** One statement about a field, or about several if `field` is empty. */
export interface Kept {
  field: string;
  value: Node;
  line?: number;
}

/** Keeps the statements of one file. Those of one scope stay together, so a field is one fact. */
export class Keeper {
  readonly #holders = new Map<string, Declaration>();

  /** `library` is a name that no source can spell. */
  constructor(private readonly library: string) {}

  keep(scope: string, statements: Kept[]): ReturnType<Scanner["notice"]> {
    if (statements.length === 0) return undefined;
    const known = this.#holders.get(scope);
    const declaration: Declaration = known ??
      { kind: "declaration", declares: "value", name: this.library, line: statements[0].line };
    this.#holders.set(scope, declaration);
    declaration.annotations ??= [];
    for (const { field: name, value, line } of statements) {
      declaration.annotations.push({ kind: "declaration", declares: "value", name, value, line });
    }
    return known ? undefined : { declaration, scope };
  }
}

/** The rules that `read` finds in what a {@link Keeper} kept in `found`, joined by field. */
export function keptRules(
  found: Found,
  { library, folder }: { library: string; folder: Folder },
  read: (field: string, value: Node) => Rule[],
): Rule[] {
  const rules = membersOf(found).filter(({ declaration }) => declaration.name === library)
    .flatMap((member) =>
      (member.declaration.annotations as Declaration[]).flatMap(({ name, value = null, line }) =>
        read(name, folder.fold(value, member)).map((it) => ({
          ...it,
          at: { path: found.path, line },
        }))
      )
    );
  return [...Map.groupBy(rules, ({ field }) => field).values()]
    .map((same) => ({ ...same[0], constraints: same.flatMap((it) => it.constraints) }));
}
