/** Web search and page extraction by Tavily. */

import { ServiceError } from "../../../lib/http/errors.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import { callBackend, type Connection } from "./call.ts";
import type { SearchRoute } from "./route.ts";
import type { SearchResult } from "./search.ts";

interface TavilyReply {
  answer?: string | null;
  results?: {
    title?: string | null;
    url?: string;
    content?: string;
    raw_content?: string | null;
  }[];
  failed_results?: { error?: string }[];
}

export async function searchTavily(route: SearchRoute, via: Connection): Promise<SearchResult> {
  const body = {
    query: route.query,
    search_depth: route.deep ? "advanced" : "basic",
    max_results: 5,
    include_answer: true,
    include_raw_content: route.deep && "markdown",
    topic: route.topic,
    time_range: route.timeRange,
  };
  const reply = await callBackend<TavilyReply>({ backend: "tavily", path: "/search", body }, via);
  const results = (reply.results ?? []).map((hit) => ({
    title: hit.title ?? "",
    url: hit.url ?? "",
    content: hit.content ?? "",
    page: hit.raw_content || undefined,
  }));
  return { route, answer: reply.answer || undefined, results };
}

export async function extractWithTavily(
  url: URL,
  via: Connection,
): Promise<{ title: string; markdown: string }> {
  const body = { urls: [url.href], extract_depth: "basic", format: "markdown" };
  const reply = await callBackend<TavilyReply>({ backend: "tavily", path: "/extract", body }, via);
  const page = reply.results?.[0];
  if (page?.raw_content?.trim()) return { title: page.title ?? "", markdown: page.raw_content };
  // A failed extraction comes as a successful reply.
  const reason = oneLine(reply.failed_results?.[0]?.error ?? "it found no text", 200);
  throw new ServiceError("unavailable", `Tavily could not extract the page: ${reason}`);
}
