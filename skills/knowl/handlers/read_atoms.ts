import { listAtoms, type ListOptions, showAtom } from "../atoms/show.ts";
import { atomLines, evidenceLines, headline } from "./atom_text.ts";
import { reporting } from "./session.ts";

export const list = reporting({
  run: (store, invocation) =>
    listAtoms(store, {
      category: invocation.value("category"),
      status: invocation.has("all") ? "all" : invocation.value("status"),
      freshness: invocation.value("freshness"),
      tag: invocation.value("tag"),
    } as ListOptions),
  text: (atoms, paint) =>
    atoms.length > 0 ? atoms.map((atom) => headline(atom, paint)) : ["No atoms."],
});

export const show = reporting({
  run: (store, { operands: [id] }) => showAtom(store, id),
  text: atomLines,
});

export const evidence = reporting({
  run: async (store, { operands: [id] }) => (await showAtom(store, id)).evidence,
  text: (checked, paint) => checked.length > 0 ? evidenceLines(checked, paint) : ["No evidence."],
});
