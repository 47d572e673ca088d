import type { Category } from "../atoms/atom.ts";
import { atomsAbout } from "../search/about.ts";
import { queryAtoms } from "../search/query.ts";
import { hitLines } from "./atom_text.ts";
import { reporting } from "./session.ts";

export const query = reporting({
  run: (store, invocation) =>
    queryAtoms(store, invocation.operands.join(" "), {
      limit: invocation.integer("limit", 1),
      category: invocation.value("category") as Category | undefined,
    }),
  text: (hits, paint) =>
    hits.length > 0 ? hits.flatMap((hit) => hitLines(hit, paint)) : ["No atom matches."],
});

export const about = reporting({
  run: (store, { operands: [subject] }) => atomsAbout(store, subject),
  text: (hits, paint) =>
    hits.length > 0 ? hits.flatMap((hit) => hitLines(hit, paint)) : ["No atom is about that."],
});
