/** From a review to audited items. Whoever does the judging, the coverage is checked here. */

import { InputError } from "../../lib/errors.ts";
import { classify } from "./classify/classify.ts";
import { checkItems } from "./judges/check.ts";
import { renderReport } from "./report/render.ts";
import { type Finding, MAX_UNKNOWN } from "./taxonomy.ts";
import type { Audit, Item, Review } from "./types.ts";

/** Options of {@link organizeFeedback}. */
export interface OrganizeOptions {
  /** Items that an agent or model has judged. Units that they miss go to the embedded classifier. */
  items?: readonly Item[];
  /** The text of the file from an earlier round. Its ticks and notes are kept. */
  previous?: string;
}

/** A review, organized. */
export interface OrganizedFeedback {
  /** The given items, then the classifier's in reading order, each unit's main one first. */
  items: Item[];
  /** The last audit, whose `missing` is empty. */
  audit: Audit;
  /** The refs that the given items missed. */
  missed: string[];
  /** Whether more than three items are unknown, so that a person must agree to the result. */
  needsPermission: boolean;
  /** The text of the output file. */
  markdown: string;
}

/**
 * Splits, merges and classifies a review's comments so that every unit is in at least one item.
 *
 * @throws {InputError} If two units share a ref, or a given item is malformed or invents a ref.
 */
export function organizeFeedback(review: Review, options: OrganizeOptions = {}): OrganizedFeedback {
  const all = review.units.map(({ ref }) => ref);
  const known = new Set(all);
  if (known.size < all.length) throw new InputError("Cannot use the review: two units share a ref");
  const { items: given, problems } = checkItems(options.items ?? [], known);
  if (problems.length > 0) throw new InputError(`Cannot use the items: ${problems.join("; ")}`);

  const { missing } = auditOf(all, given);
  const findings = [...given, ...missing.length > 0 ? narrowed(classify(review), missing) : []];
  const audit = auditOf(all, findings);
  if (audit.missing.length > 0) throw new RangeError(`No item covers ${audit.missing.join(", ")}`);
  return {
    items: findings.map(toItem),
    audit,
    missed: options.items ? missing : [],
    needsPermission: findings.filter(({ kind }) => kind === "unknown").length > MAX_UNKNOWN,
    markdown: renderReport(findings, { units: review.units, previous: options.previous }),
  };
}

function toItem({ kind, scope, necessity, text, refs, location, passages }: Finding): Item {
  const withdrawn = passages?.every(({ isWithdrawn }) => isWithdrawn);
  return {
    kind,
    scope,
    necessity,
    text,
    refs,
    ...location && { location },
    ...withdrawn && { withdrawn },
  };
}

function auditOf(all: string[], items: readonly Item[]): Audit {
  const covered = new Set(items.flatMap(({ refs }) => refs));
  return {
    all,
    covered: all.filter((ref) => covered.has(ref)),
    missing: all.filter((ref) => !covered.has(ref)),
  };
}

/** The classifier reads the whole review for its context, but speaks only for `refs`. */
function narrowed(findings: readonly Finding[], refs: readonly string[]): Finding[] {
  const wanted = new Set(refs);
  return findings
    .map((finding) => ({
      ...finding,
      refs: finding.refs.filter((ref) => wanted.has(ref)),
      passages: finding.passages?.filter(({ ref }) => wanted.has(ref)),
    }))
    .filter((finding) => finding.refs.length > 0);
}
