/** The one second look at a passage whose words alone settle nothing. */

import type { Kind, Unit } from "../types.ts";
import type { Role } from "./roles.ts";
import type { Sentence } from "./sentences.ts";

/** What surrounds the passage. */
export interface Setting {
  unit: Unit;
  role: Role;
  /** The verdict of the review that it came with. */
  state?: string;
  /** The reply that follows it in its thread. */
  response: readonly Sentence[];
}

/** A plain statement this long is taken as context; a shorter one could be anything. */
const MIN_STATEMENT_LENGTH = 30;
/** A curt "This is not the default" objects to the code; at more length it is an account of it. */
const MAX_OBJECTION_LENGTH = 100;

/** Nothing but a code span, a quoted wording or a line of code. */
const REPLACEMENT =
  /^(?:CODE\W*|["“].{1,300}["”]\W*|[\w.]+ ?= ?\S.*|@?[\w.]+\(.*\);?|[a-z\d]+(?:_[a-z\d]+)+)$/;

/** Nothing but a link, a mention or an emoji. */
const POINTER = /^\W*(?:URL|:\w+:)?\W*$/;

/** The kind that the thread and the review show, or still `unknown`. */
export function reflect(sentences: readonly Sentence[], setting: Setting): Kind {
  const { unit, role, state } = setting;
  if (wasActedOn(setting)) return "request-for-change";
  const prose = sentences.filter(({ words, language }) => language.grammar.test(words));
  if (role !== "opener") {
    const says = prose.length > 0 || sentences.some((s) => isCode(s) || POINTER.test(s.words));
    return says ? "supplement" : "unknown";
  }
  // Code alone, left on a line of code, is what the reviewer would write there.
  if (unit.level === "comment" && sentences.some(isCode)) return "request-for-change";
  if (prose.length === 0) return "unknown";
  if (unit.level === "review") {
    return state === "CHANGES_REQUESTED" ? "request-for-change" : "supplement";
  }
  // In bytes, so that a Chinese character counts for about as much as it says.
  const length = new TextEncoder().encode(prose.map(({ words }) => words).join(" ")).length;
  const objects = prose.some(({ words, language }) => language.objection.test(words));
  if (objects && length <= MAX_OBJECTION_LENGTH) return "request-for-change";
  // A reviewer who picks out a line to state a fact about it means that the fact is a problem.
  const isOnCode = unit.author !== undefined || unit.location !== undefined;
  const states = prose.some(({ words, language }) => !language.musing.test(words));
  if (isOnCode && states && length >= MIN_STATEMENT_LENGTH / 2) return "request-for-change";
  return length >= MIN_STATEMENT_LENGTH ? "supplement" : "unknown";
}

/** Whatever was answered with "Done" was understood as a request. */
export function wasActedOn({ role, response }: Setting): boolean {
  return role !== "responder" && response.some(({ act }) => act === "report");
}

function isCode({ act, words }: Sentence): boolean {
  return act === "code" || REPLACEMENT.test(words);
}
