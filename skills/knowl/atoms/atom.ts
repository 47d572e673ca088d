/** What an atom is. */

export const CATEGORIES = [
  "fact",
  "decision",
  "goal",
  "constraint",
  "architecture",
  "state",
  "skill",
] as const;
export const STATUSES = ["active", "deprecated", "rejected", "archived", "superseded"] as const;
export const FRESHNESSES = ["fresh", "stale", "needs_review"] as const;
export const TIERS = ["asserted", "verified"] as const;
export const PROVENANCES = ["observed", "user_stated", "inferred"] as const;
export const RELATIONSHIPS = ["supports", "contradicts", "derived_from"] as const;
export const EVIDENCE_TYPES = [
  "file",
  "symbol",
  "commit",
  "test",
  "command",
  "url",
  "user",
  "agent",
] as const;

/** The kind of thing an atom says. */
export type Category =
  | "fact"
  | "decision"
  | "goal"
  | "constraint"
  | "architecture"
  | "state"
  | "skill";

/** Every status but `active` retires an atom. */
export type Status = "active" | "deprecated" | "rejected" | "archived" | "superseded";

/** Whether an atom can still be trusted. */
export type Freshness = "fresh" | "stale" | "needs_review";

/** Whether anyone has confirmed an atom. */
export type Tier = "asserted" | "verified";

/** How an atom came to be known. */
export type Provenance = "observed" | "user_stated" | "inferred";

/** How evidence bears on its atom. */
export type Relationship = "supports" | "contradicts" | "derived_from";

/** One piece of evidence, as stored. */
export interface Evidence {
  /** `file`, `symbol`, `commit`, `test`, `command`, `url`, `user`, `agent`, or an imported type. */
  type: string;
  /** A project-relative path, `symbol://path#name`, or the value of another type. */
  locator: string;
  /** How it bears on the atom. */
  relationship: Relationship;
  /** What the file or symbol meant when it was anchored. */
  fingerprint?: string;
  /** A symbol's fingerprint without its name, by which a move is recognised. */
  body?: string;
  /** Binds the fingerprint to the file's text, so that an untouched file need not be parsed. */
  seal?: string;
  /** Look-alikes that existed already, and so are never where it moved to. */
  twins?: string[];
  /** Set when part of the file did not parse even then. */
  partial?: boolean;
  /** Set when a review accepted that the file or symbol no longer exists. */
  gone?: boolean;
  /** The functions and constants that it uses, each with hashes. Absent if never recorded. */
  dependsOn?: string[];
  /** The hash that imported evidence came with. */
  contentHash?: string;
  /** A quotation. */
  excerpt?: string;
  /** When imported evidence was observed, in ISO 8601. */
  observedAt?: string;
  /** Any JSON object. */
  metadata?: Record<string, unknown>;
}

/** The state of a cited path when its atom was stored or last reviewed. */
export interface Baseline {
  /** The file, folder or glob. */
  path: string;
  /** Digests of its files. */
  state: string;
}

/** What an atom says, and its bookkeeping. Times are in ISO 8601. */
export interface AtomFields {
  /** Sixteen hex digits. */
  id: string;
  /** The kind of thing it says. */
  category: Category;
  /** One line. */
  title: string;
  /** Markdown. */
  content: string;
  /** Whether it is in force. */
  status: Status;
  /** Whether anyone has confirmed it. */
  tier: Tier;
  /** From 0 to 1. */
  confidence: number;
  /** How it came to be known. */
  provenance?: Provenance;
  /** Why it holds. */
  reasoning?: string;
  /** What else was considered. */
  alternatives: string[];
  /** Labels. One that looks like a path cites that path. */
  tags: string[];
  /** Where it comes from. Paths in it are cited. */
  source?: string;
  /** The commit it comes from. */
  sourceCommit?: string;
  /** The files, folders and globs it is about. */
  affectedPaths: string[];
  /** Advice for its paths: a change there is reminded of it, and never flags it. */
  guidance?: boolean;
  /** The atom that replaces it. */
  supersededById?: string;
  /** Kept from an import: the question that rival atoms answer. */
  conflictKey?: string;
  /** Kept from an import: where that question applies. */
  conflictScope?: Record<string, unknown>;
  /** Kept from an import: whether only one answer may hold. */
  conflictExclusive?: boolean;
  /** Kept from an import: the repository it came from. */
  originRepo?: string;
  /** Kept from an import: its author. */
  writtenBy?: string;
  /** Kept from an import: who may see it. */
  visibility: "repo" | "workspace";
  /** Counts its updates, from 1. */
  version: number;
  /** When it was stored. */
  createdAt?: string;
  /** When lorekit last changed it. */
  updatedAt?: string;
  /** When it reached its tier. */
  tierSince?: string;
  /** When it was last flagged. */
  lastDriftAt?: string;
  /** When it was last reviewed. */
  reviewedAt?: string;
  /** Why it was last found to hold. */
  reviewReason?: string;
  /** Front matter keys that lorekit does not know, kept as they are. */
  extra?: Record<string, unknown>;
}

/** One piece of knowledge, as stored. */
export interface Atom extends AtomFields {
  /** As last recorded. Evidence may have gone stale since. */
  freshness: Freshness;
  evidence: Evidence[];
  /** The state of each path that it cites. */
  baselines: Baseline[];
}

/** An atom file that cannot be used. */
export interface AtomProblem {
  /** Relative to the project. */
  file: string;
  /** From 1. */
  line: number;
  /** What is wrong. */
  message: string;
}

/** An atom with the file it was read from. */
export interface StoredAtom {
  atom: Atom;
  /** Relative to the project. */
  file: string;
  /** Of the file's text. */
  hash: string;
}
