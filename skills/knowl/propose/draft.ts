/** What is proposed, and the passages that it is made from. */

import { sha256 } from "../../../lib/hash.ts";
import { runsOf } from "../../../lib/text/words.ts";
import type { Category, Relationship } from "../atoms/atom.ts";

/** What a proposed atom would rest on. */
export interface ProposedEvidence {
  /** `symbol`, `file`, `url` or `commit`. */
  type: string;
  /** As `knowl store --evidence` takes it. */
  locator: string;
  /** `derived_from` for the place where it was written. Default `supports`. */
  relationship?: Relationship;
}

/** An atom that could be stored, in its author's words. */
export interface ProposedAtom {
  /** A digest of the words as they were found. A reworded draft keeps it. */
  id: string;
  /** The kind of thing it says. */
  category: Category;
  /** One line. */
  title: string;
  /** Markdown. */
  content: string;
  /** Why it holds, where that is written apart from it. */
  reasoning?: string;
  /** What else was considered. */
  alternatives?: string[];
  /** The code that it names, then where it was written. */
  evidence: ProposedEvidence[];
  /** The folders and globs it is about. */
  affectedPaths: string[];
  /** Set if it is advice for those paths, which a change there never flags. */
  guidance?: boolean;
  /** A file and line, or a URL. */
  source: string;
  /** What it names that the project does not have: it may be out of date. */
  unresolved?: string[];
  /** The id of an atom that says much the same. */
  repeats?: string;
}

/** Words that may be knowledge, before the names in them are looked up. */
export interface Passage
  extends
    Pick<ProposedAtom, "category" | "title" | "content" | "reasoning" | "alternatives" | "source"> {
  /** Where it was written. */
  origin: ProposedEvidence[];
  /** How much its wording promises. */
  weight: number;
  /** Set if it is worth keeping only when it names code that exists. */
  needsCode?: boolean;
  /** The file that its relative paths start from. */
  document?: string;
  /** The folders and globs that its whole document is about. */
  scope?: readonly string[];
  /** For a pull request, its files, in which an ambiguous name is looked for first. */
  near?: readonly string[];
  /** The code that a review thread was written on. */
  subject?: { path: string; hunk?: string };
}

/** Blind to markup, case and layout, so that a reflowed or moved passage is still known. */
export function draftId(content: string): string {
  return sha256(runsOf(content.toLowerCase()).join(" "), 12);
}
