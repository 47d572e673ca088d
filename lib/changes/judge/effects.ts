/** The weight of what old code newly does to stored records, or no longer does. */
import { is } from "../../model/nodes.ts";
import type { Difference } from "../compare/differences.ts";
import { chainOf } from "../expressions.ts";
import type { Owner, Part } from "../part.ts";
import * as says from "../vocabulary.ts";

/** From 0 to 1. An edit that deletes or stores something else changes what the product keeps. */
export function weightOfEffect(difference: Difference): number {
  return changesDeletions(difference) ? 0.5 : changesColumns(difference) ? 0.4 : 0;
}

/** Whether a function deletes more or less than it did, and not just in another way. */
function changesDeletions({ before, after, oldSite, newSite, twin }: Difference): boolean {
  if (!twin || ![...before, ...after].some(deletes)) return false;
  const count = ({ parts }: Owner): number => parts.filter(deletes).length;
  return count((newSite ?? oldSite!).owner) !== count(twin);
}

function deletes({ node, sort, site }: Part): boolean {
  if (sort !== "step" || !is(node, "call") || site.owner.source.surroundings !== "product") {
    return false;
  }
  const { links } = chainOf(node);
  const at = links.findIndex(({ name, call }) => call && says.deletesRecords(name));
  // By itself, `delete(key)` is a method of every map and set.
  const isPlain = at === links.length - 1 && links[at].name === "delete" &&
    links[at].call!.args.length > 0;
  return at >= 0 && !isPlain && !links.some(({ name }) => says.speaksOfMachinery(name));
}

/** Whether a call that writes a record gains or loses a column. */
export function changesColumns({ before, after, oldSite, newSite, pairs }: Difference): boolean {
  const parts = [...before, ...after];
  return oldSite !== undefined && newSite !== undefined && pairs.length === 0 &&
    (before.length === 0 || after.length === 0) && newSite.kind === "literal" &&
    says.writesRecord(newSite.calls?.at(-1) ?? "") &&
    parts.every(({ sort, path }) => sort === "value" && path.length > newSite.path.length);
}
