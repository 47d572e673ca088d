/** Choosing the manifest among a pull request's comments. */

import type { Post } from "../../../lib/services/github/types.ts";
import type { ManifestOrigin } from "../bundle.ts";
import type { Warn } from "../run.ts";
import { isTrusted } from "../trust.ts";
import { isGreptile, type Manifest, START_MARKER } from "./manifest.ts";
import { parseProse, resemblance } from "./prose.ts";
import { parseStrict } from "./strict.ts";

/** Above every resemblance. */
const STRICT = 4;

/** The manifest that counts. */
export interface FoundManifest {
  manifest: Manifest;
  origin: ManifestOrigin;
  /** The comments that are this manifest or an earlier edition, and so not conversation. */
  comments: Post[];
}

interface Candidate {
  comment: Post;
  manifest: Manifest;
  rank: number;
  remarks: string[];
}

/** How the warning about a manifest that was passed over begins. */
export const IGNORED = "Ignored a manifest";

/** The best-formed manifest from a trusted author for this pull request; of equals, the latest. */
export function findManifest(
  comments: readonly Post[],
  { number, warn }: { number: number; warn: Warn },
): FoundManifest | undefined {
  const candidates = comments.flatMap((comment) => candidatesIn(comment, number)).filter(
    ({ comment, manifest: { prNumber = number }, rank }) => {
      const objection = !isTrusted(comment)
        ? "its author is not an owner, member, collaborator or bot"
        : prNumber !== number && `it is for PR #${prNumber}`;
      if (objection && rank > 1) warn(`${IGNORED} by ${comment.author}: ${objection}`);
      return !objection;
    },
  );
  const best = candidates.toSorted((a, b) => a.rank - b.rank).at(-1);
  if (!best) return undefined;
  const editions = candidates.filter((other) => other === best || other.rank === STRICT);
  const rivals = candidates.filter(({ rank }) => rank > 2).length;
  if (rivals > 1) warn(`Found ${rivals} manifests: the latest well-formed one is used`);
  best.remarks.forEach(warn);
  const { author, url, body } = best.comment;
  const method = best.rank === STRICT ? "strict" : "patterns";
  return {
    manifest: best.manifest,
    // Prose may say more than the patterns caught.
    origin: { method, author, url, ...!body.includes(START_MARKER) && { body } },
    comments: editions.map(({ comment }) => comment),
  };
}

function candidatesIn(comment: Post, number: number): Candidate[] {
  // Quoting a manifest does not adopt it: the original may be anyone's.
  const text = comment.body.split(/\r\n?|\n/).filter((line) => !/^\s*>/.test(line)).join("\n");
  const blocks = parseStrict(text);
  const strict = blocks.flatMap((block) =>
    block.manifest
      ? {
        comment,
        manifest: block.manifest,
        rank: STRICT,
        remarks: block.unusable.map((entry) => `Skipped an entry of the manifest: ${entry}`),
      }
      : []
  );
  if (strict.length > 0) return strict;
  const rank = resemblance(text);
  // A reviewer's summary can mention evidence and several links without listing anything.
  if (rank === 0 || (rank === 1 && isGreptile(comment))) return [];
  const problem = blocks.find((block) => !block.manifest)?.problem ?? "it has no markers";
  const remarks = [`The manifest by ${comment.author} was read by patterns, since ${problem}`];
  return [{ comment, manifest: parseProse(text, number), rank, remarks }];
}
