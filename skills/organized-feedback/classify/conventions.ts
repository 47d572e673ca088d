/** Labels with which reviewers say outright what a comment is (conventionalcomments.org). */

import type { Necessity } from "../types.ts";
import type { Act } from "./language.ts";

/** What a label settles. */
export interface Convention {
  act: Act;
  necessity?: Necessity;
}

const OPTIONAL: Convention = { act: "directive", necessity: "nice-to-have" };
const REQUIRED: Convention = { act: "directive", necessity: "must-fix" };

const LABELS = new Map<string, Convention>(Object.entries({
  praise: { act: "courtesy" },
  note: { act: "explanation" },
  thought: { act: "explanation" },
  fyi: { act: "explanation" },
  question: { act: "question" },
  suggestion: { act: "directive" },
  issue: { act: "directive" },
  todo: { act: "directive" },
  chore: { act: "directive" },
  typo: { act: "directive" },
  nit: OPTIONAL,
  nitpick: OPTIONAL,
  polish: OPTIONAL,
  quibble: OPTIONAL,
  optional: OPTIONAL,
  minor: OPTIONAL,
  blocker: REQUIRED,
  blocking: REQUIRED,
  bug: REQUIRED,
  critical: REQUIRED,
  "must-fix": REQUIRED,
}));

const LABEL =
  /^[\s*_]{0,4}(?:\[([a-z-]{3,10})\]|([a-z-]{3,10})[*_]{0,2} ?(?:\(([^()]{1,60})\))?[*_]{0,2}[:：])/i;

/** The label at the start of a sentence, such as `issue (blocking):` or `[nit]`. */
export function conventionalLabel(text: string): Convention | undefined {
  const [, bracketed, word, decorations = ""] = LABEL.exec(text) ?? [];
  const convention = LABELS.get((word ?? bracketed)?.toLowerCase());
  if (!convention) return undefined;
  if (/non-?blocking|if-minor/i.test(decorations)) {
    return { ...convention, necessity: "nice-to-have" };
  }
  return /blocking/i.test(decorations) ? { ...convention, necessity: "must-fix" } : convention;
}
