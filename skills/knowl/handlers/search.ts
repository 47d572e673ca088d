import type { Category } from "../atoms/atom.ts";
import type { Handler } from "../commands/subcommand.ts";
import { atomsAbout } from "../search/about.ts";
import { queryAtoms } from "../search/query.ts";
import { hitLines } from "./atom_text.ts";
import { reporting } from "./session.ts";

export const query: Handler = (invocation, io) => {
  const notices = new Set<string>();
  return reporting({
    run: (store) =>
      queryAtoms(store, invocation.operands.join(" "), {
        limit: invocation.integer("limit", 1),
        category: invocation.value("category") as Category | undefined,
        onNotice: (notice) => notices.add(notice),
      }),
    text: (hits, paint) =>
      hits.length > 0 ? hits.flatMap((hit) => hitLines(hit, paint)) : ["No atom matches."],
    remarks: () => [...notices],
  })(invocation, io);
};

export const about = reporting({
  run: (store, { operands: [subject] }) => atomsAbout(store, subject),
  text: (hits, paint) =>
    hits.length > 0 ? hits.flatMap((hit) => hitLines(hit, paint)) : ["No atom is about that."],
});
