/** The fallback: recognising and reading a manifest that is prose, or broken JSON. */

import { type Manifest, START_MARKER } from "./manifest.ts";
import { linksIn, withoutAddresses } from "./patterns.ts";

const TITLE =
  /^[^\p{L}\n]{0,12}evidence[ _-](?:bundle[ _-])?manifest\b(?![^\n]*\?)(?! +(?:is|was|has|looks)\b)/imu;
const NAMES_ITSELF =
  /\bevidence[ _-](?:bundle|manifest|sources)|\bEVD-\d|^\W{0,12}evidence\b[^\n?]{0,60}:|^[#*]{1,6} ?evidence\b/im;
const LABELLED_LINE = /^\W{0,12}(?:linear|slack|notion|memento|greptile)\b[\w *]{0,20}[:|]/gim;

const PR_NUMBER =
  /(?:"number"|\bpr[_ ]number\W?|\bmanifest (?:for|of) (?:PR|pull request)|^\W{0,6}PR\W{0,2}:)[\s:*#"]{0,6}(\d{1,10})\b/im;
const MERGE_SHA = /\bmerged?[_ ](?:sha|commit(?: sha)?|as)\W{1,8}([0-9a-f]{7,40})\b/i;
const SHA = /(?<![\w/-])[0-9a-f]{7,40}(?![\w/-])/g;
const NO_NOTES = /\{[^{}]*"has_notes"\s*:\s*false[^{}]*\}/g;
const NO_GREPTILE =
  /"greptile"\s*:\s*\[\s*\]|\bno greptile|greptile[\w ]{0,10}?[\s*:|-]{1,8}(?:0|none|no|n\/a|—)(?!\w)/gi;

/** How much a comment looks like a manifest: from 0, not at all, to 3, it has the marker. */
export function resemblance(text: string): number {
  // A marker in a code span is being talked about.
  if (text.replaceAll(`\`${START_MARKER}\``, "").includes(START_MARKER)) return 3;
  if (TITLE.test(text)) return 2;
  const { linear, slack, notion, memento } = parseProse(text, 0).identifiers;
  // Hex digits turn up everywhere, so here they count only beside a word about notes.
  const noted = /memento|git (?:note|session)/i.test(text) ? memento : [];
  const kinds = [linear, slack, notion, noted].filter((list) => list.length > 0).length;
  if (kinds >= 1 && NAMES_ITSELF.test(text)) return 1;
  const isList = (text.match(LABELLED_LINE) ?? []).length >= 2;
  return kinds >= 2 && (isList || /\bevidence\b/i.test(text)) ? 1 : 0;
}

/** Whatever patterns find in a comment on pull request `number`. */
export function parseProse(text: string, number: number): Manifest {
  const mergeSha = MERGE_SHA.exec(text)?.[1].toLowerCase();
  const greptile = text.match(/\bgreptile-pr-\d+/g) ??
    (/greptile/i.test(text.replace(NO_GREPTILE, "")) ? [`greptile-pr-${number}`] : []);
  const files = /"changed_files"\s*:\s*\[([^[\]]*)/.exec(text)?.[1] ?? "";
  return {
    prNumber: Number(PR_NUMBER.exec(text)?.[1]) || undefined,
    mergeSha,
    changedFiles: [...files.matchAll(/"([^"\n]+)"/g)].map(([, path]) => path),
    identifiers: {
      ...linksIn([{ text: text.replace(files, ""), source: "pr_comment" }]),
      memento: shasIn(text.replace(MERGE_SHA, "").replace(NO_NOTES, "")),
      greptile: [...new Set(greptile)],
    },
  };
}

/**
 * A run of digits alone, or of the letters a to f alone, counts only where commits are spoken of.
 */
function shasIn(text: string): string[] {
  const shas = withoutAddresses(text).split("\n").flatMap((line) => {
    const namesCommits = /memento|session|commit|\bsha\b|\bnotes?\b/i.test(line);
    return (line.match(SHA) ?? []).filter((sha) =>
      namesCommits || (/\d/.test(sha) && /\D/.test(sha))
    );
  });
  return [...new Set(shas)];
}
