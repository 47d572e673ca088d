/** Tools that find and show knowledge. */

import { z } from "zod";
import { CATEGORIES } from "../../atoms/atom.ts";
import { freshnessNow, listAtoms, showAtom } from "../../atoms/show.ts";
import { listSymbols } from "../../code/symbols.ts";
import { configured } from "../../config.ts";
import { atomsAbout } from "../../search/about.ts";
import { queryAtoms } from "../../search/query.ts";
import { brief, whole } from "../atom_views.ts";
import { defineTool, ITEM_ID, type Tool } from "../tool.ts";

const SURFACE = "mcp";
const MOST_HITS = 25;

export const query: Tool = defineTool({
  name: "knowl_query",
  description: "Search what the team knows about this project, best first. Each hit is checked " +
    "against the code: unless its freshness is fresh, verify it before relying on it.",
  readOnly: true,
  input: {
    query: z.string().describe("Any words or identifiers"),
    limit: z.number().min(1).optional().describe(`Default 10; at most ${MOST_HITS} are given`),
    category: z.enum(CATEGORIES).optional(),
  },
  async run(store, { query, category, limit = configured(store.root, "query.limit") }) {
    const options = { category, limit: Math.min(limit, MOST_HITS), surface: SURFACE };
    let notice: string | undefined;
    const hits = await queryAtoms(store, query, { ...options, onNotice: (text) => notice = text });
    return { atoms: hits.map(brief), notice };
  },
});

export const about: Tool = defineTool({
  name: "knowl_about",
  description: "List what is known about a piece of code. Use it before changing that code.",
  readOnly: true,
  input: { path: z.string().describe("A file, a folder, symbol://path#name or a URL") },
  async run(store, { path }) {
    return { atoms: (await atomsAbout(store, path, { surface: SURFACE })).map(brief) };
  },
});

export const show: Tool = defineTool({
  name: "knowl_show",
  description: "Give one atom in full, with its evidence checked against the code.",
  readOnly: true,
  input: { itemId: ITEM_ID },
  run: async (store, { itemId }) => whole(await showAtom(store, itemId)),
});

export const status: Tool = defineTool({
  name: "knowl_status",
  description: "Count the active atoms, and list those that are stale or need a review.",
  readOnly: true,
  input: {},
  async run(store) {
    const atoms = await listAtoms(store);
    const doubtful = atoms.filter((atom) => freshnessNow(atom) !== "fresh");
    return {
      active: atoms.length,
      notFresh: doubtful.length,
      atoms: doubtful.map((atom) => (
        { id: atom.id, title: atom.title, freshness: freshnessNow(atom) }
      )),
    };
  },
});

export const symbols: Tool = defineTool({
  name: "knowl_symbols",
  description: "List the locators of a source file's declarations, to cite as evidence.",
  readOnly: true,
  input: { path: z.string() },
  async run(store, { path }) {
    return { symbols: (await listSymbols(store, path)).map(({ locator }) => locator) };
  },
});
