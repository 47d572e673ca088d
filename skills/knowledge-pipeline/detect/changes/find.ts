/** Everything that a change alters, by every finder. */

import type { FoundChange } from "../../../../lib/changes/change.ts";
import { findCodeChanges } from "../../../../lib/changes/mod.ts";
import type { TreeChange } from "../../../../lib/source/file_tree.ts";
import { SCHEMA_FORMATS } from "../../extract/formats/table.ts";
import type { Finder, FinderContext } from "./finder.ts";
import { findContractChanges } from "./formats/contracts.ts";
import { findSchemaChanges } from "./formats/schemas.ts";
import { findSettingChanges } from "./formats/settings.ts";
import { rankChanges } from "./rank.ts";
import { findRouteChanges } from "./routes.ts";

const FINDERS: readonly Finder[] = [
  findRouteChanges,
  findInOtherCode,
  findContractChanges,
  findSchemaChanges,
  findSettingChanges,
];

/** Code that is read as a schema is not compared as code too. */
function findInOtherCode(change: TreeChange, context: FinderContext): Promise<FoundChange[]> {
  const files = change.files.filter(({ before, after = before! }) =>
    !SCHEMA_FORMATS.some((format) => format.matches(after))
  );
  return findCodeChanges({ ...change, files }, context);
}

/** The most important first. */
export async function findChanges(
  change: TreeChange,
  context: FinderContext,
): Promise<FoundChange[]> {
  const accounts: FoundChange[][] = [];
  for (const finder of FINDERS) accounts.push(await finder(change, context));
  return rankChanges(accounts);
}
