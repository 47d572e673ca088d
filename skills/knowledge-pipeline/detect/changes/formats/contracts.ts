/** Changes of what an API accepts and returns, by its contract. */

import { addType, type Contract, emptyContract } from "../../../extract/formats/contract.ts";
import { isGenerated } from "../../../extract/formats/format.ts";
import { CONTRACT_FORMATS } from "../../../extract/formats/table.ts";
import type { Finder } from "../finder.ts";
import { compareContracts } from "./shapes.ts";
import { readVersions, type Versions } from "./versions.ts";
import { changesOf } from "./wording.ts";

export const findContractChanges: Finder = async (change, context) => {
  const files = await readVersions(change, { ...context, formats: CONTRACT_FORMATS });
  const notesOn = (some: Versions<Contract>[]) =>
    [...Map.groupBy(some, ({ format }) => format).values()].flatMap((same) => {
      // Each description is an API of its own, while a type may move among the files of one schema.
      const whole = same[0].format.parts ? same.filter((it) => it.before && it.after) : [];
      const parts = same.filter((it) => !whole.includes(it));
      return [...whole.map((it) => [it]), parts].flatMap((group) =>
        compareContracts(joined(group, "before"), joined(group, "after"))
      );
    });
  const copies = files.filter(({ path }) => isGenerated(path, change.after));
  const notes = notesOn(files.filter((it) => !copies.includes(it)));
  return changesOf(notes.length > 0 ? notes : notesOn(copies));
};

function joined(files: readonly Versions<Contract>[], side: "before" | "after"): Contract {
  const whole = emptyContract();
  for (const { operations, types } of files.flatMap((file) => file[side] ?? [])) {
    for (const [name, operation] of operations) whole.operations.set(name, operation);
    for (const [name, type] of types) addType(whole, name, type);
  }
  return whole;
}
