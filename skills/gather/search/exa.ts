/** Code search by Exa, through `/search`: Exa has retired `/context` from its own tools. */

import { callBackend, type Connection } from "./call.ts";
import type { SearchRoute } from "./route.ts";
import type { SearchResult } from "./search.ts";

const RESULTS = 5;
const CHARACTERS_PER_TOKEN = 4;
const DAYS = { day: 1, week: 7, month: 31, year: 366 };
const DAY_MS = 86_400_000;

interface ExaReply {
  results?: { title?: string | null; url?: string; text?: string; highlights?: string[] }[];
}

export async function searchExa(
  route: SearchRoute,
  via: Connection,
  now: Date,
): Promise<SearchResult> {
  const { query, tokens = 5000, timeRange } = route;
  const body = {
    query,
    type: "fast",
    numResults: RESULTS,
    contents: { text: { maxCharacters: Math.round(tokens * CHARACTERS_PER_TOKEN / RESULTS) } },
    startPublishedDate: timeRange && new Date(+now - DAYS[timeRange] * DAY_MS).toISOString(),
  };
  const reply = await callBackend<ExaReply>({ backend: "exa", path: "/search", body }, via);
  const results = (reply.results ?? []).map((hit) => ({
    title: hit.title ?? "",
    url: hit.url ?? "",
    content: hit.text || (hit.highlights ?? []).join("\n\n"),
  }));
  return { route, results };
}
