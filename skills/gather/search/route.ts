/** Choosing the search service and its parameters from the wording of a query. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { InputError } from "../../../lib/errors.ts";

import * as triggers from "./triggers.ts";

const MIN_TOKENS = 1000;
const MAX_TOKENS = 50_000;
const MAX_QUERY_LENGTH = 2000;
/** Tavily answers a longer query with HTTP 400. */
const MAX_TAVILY_QUERY_LENGTH = 400;

/** How far back from now to search. */
export type TimeRange = "day" | "week" | "month" | "year";

/** The kind of sources to search. */
export type Topic = "news" | "finance";

/** Choices that override what the wording of a query suggests. */
export interface RouteOptions {
  /** Tavily searches the web and Exa code. */
  backend?: "tavily" | "exa";
  /** For Tavily; `general` searches without a topic. */
  topic?: Topic | "general";
  /** `any` searches without a time range. */
  timeRange?: TimeRange | "any";
  /** For Tavily: search in depth and return each page's content. */
  deep?: boolean;
  /** For Exa: the size of the result, from 1,000 to 50,000. */
  tokens?: number;
}

/** Where a query goes, and with which parameters. */
export interface SearchRoute {
  /** The query as it is sent, without a `code` prefix. */
  query: string;
  /** The service. */
  backend: "tavily" | "exa";
  /** Absent for a general search. */
  topic?: Topic;
  /** Absent for any time. */
  timeRange?: TimeRange;
  /** Set for Tavily's advanced depth. */
  deep?: true;
  /** Set for Exa. */
  tokens?: number;
}

/** @throws {InputError} If the query is unusable or the options contradict each other. */
export function routeQuery(text: string, options: RouteOptions, now: Date): SearchRoute {
  const whole = text.replace(/\s+/g, " ").trim();
  const hasPrefix = options.backend !== "tavily" && /^code( |$)/i.test(whole) &&
    !triggers.ORDINARY_CODE.test(whole);
  const query = hasPrefix ? whole.slice("code ".length) : whole;
  if (!query || query.length > MAX_QUERY_LENGTH) {
    throw new InputError(`Cannot search: expected a query of 1 to ${MAX_QUERY_LENGTH} characters`);
  }
  const { topic, timeRange, deep, tokens } = options;
  const wantsWeb = options.backend === "tavily" || topic !== undefined || deep;
  const wantsCode = options.backend === "exa" || hasPrefix || tokens !== undefined;
  if (wantsWeb && wantsCode) {
    throw new InputError("Cannot combine a code search (code, --tokens) with a topic or --deep");
  }
  const chosenRange = timeRange === "any" ? undefined : timeRange;
  if (wantsCode || (!wantsWeb && isAboutCode(query))) {
    return { query, backend: "exa", timeRange: chosenRange, tokens: sizeOf(query, tokens) };
  }
  if ([...query].length > MAX_TAVILY_QUERY_LENGTH) {
    throw new InputError(
      `Cannot search the web for ${
        [...query].length
      } characters: Tavily takes at most ${MAX_TAVILY_QUERY_LENGTH}. ` +
        "Shorten the query, or send it to Exa with --backend exa",
    );
  }
  const chosenTopic = topic === "general" ? undefined : topic;
  return {
    query,
    backend: "tavily",
    topic: topic || deep ? chosenTopic : firstMatch(triggers.TOPICS, query),
    timeRange: timeRange ? chosenRange : timeRangeOf(query, now),
    deep: deep || undefined,
  };
}

function isAboutCode(query: string): boolean {
  if (triggers.CODE.test(query)) return true;
  const names = new Set(query.toLowerCase().match(triggers.MAYBE_CODE));
  if (names.size === 0) return false;
  return triggers.TECHNICAL_TERM.test(query) || (names.size > 1 && triggers.COMPARISON.test(query));
}

/**
 * `year` means the last twelve months, which would cut off most of any year but the present one.
 */
function timeRangeOf(query: string, now: Date): TimeRange | undefined {
  const named = query.replace(new RegExp(`\\b${now.getUTCFullYear()}\\b`), "this year");
  return firstMatch(triggers.TIME_RANGES, named);
}

function sizeOf(query: string, asked?: number): number {
  if (asked !== undefined) {
    if (asked >= MIN_TOKENS && asked <= MAX_TOKENS) return asked;
    throw new InputError(`Cannot use ${asked} tokens: expected ${MIN_TOKENS} to ${MAX_TOKENS}`);
  }
  if (triggers.RESEARCH.test(query) || query.split(/, and |, | and /).length > 3) return 15_000;
  if (triggers.COMPARISON.test(query) || /architecture/i.test(query)) return 10_000;
  const isShort = query.split(" ").length <= 4 && !triggers.QUESTION.test(query);
  return isShort && triggers.LOOKUP.test(query) ? 3000 : 5000;
}

function firstMatch<T>(rules: readonly (readonly [T, RegExp])[], query: string): T | undefined {
  return rules.find(([, trigger]) => trigger.test(query))?.[0];
}

/** The route of a `--search` command line. The clock affects only its time range. */
export function routeOfInvocation(invocation: Invocation, now = new Date()): SearchRoute {
  const topic = invocation.value("topic");
  if (invocation.has("news") && topic && topic !== "news") {
    throw new InputError(`Cannot use --news with --topic ${topic}`);
  }
  // The parser has checked each value against the flag's choices.
  const options = {
    backend: invocation.value("backend"),
    topic: invocation.has("news") ? "news" : topic,
    timeRange: invocation.value("time-range"),
    deep: invocation.has("deep"),
    tokens: invocation.integer("tokens"),
  } as RouteOptions;
  return routeQuery(invocation.operands.join(" "), options, now);
}
