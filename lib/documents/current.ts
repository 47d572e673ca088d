/**
 * The parts of a document that claim to hold today.
 * @module
 */
import { type Block, blocksOf } from "./blocks.ts";
import { documentRoleOf } from "./catalogue.ts";

/** Sections that tell how things stood before, or how they might have. */
const OTHER_TIMES =
  /^\W*(change ?log|release notes|what's new|(version|revision|change) history|history$|(upgrad|migrat)\w+ (from|to|guide|notes)|breaking changes|alternatives|(considered|rejected) (options|alternatives)|deprecated|removed|roadmap|v?\d+\.\d+\.\d+)/i;
const NOT_DECIDED =
  /^(context|background|problem|motivation|(decision )?drivers|pros and cons|options)/i;
const OUT_OF_FORCE =
  /^\W{0,8}status\W{1,8}(superseded|deprecated|rejected|obsolete|archived|withdrawn|replaced|retired|proposed|draft)/im;
/** A status stands in the front matter or under the title. */
const HEAD_LENGTH = 1500;

/** The blocks of a document, less its history, and none if its status says that it does not apply. */
export async function currentBlocksOf(path: string, text: string): Promise<Block[]> {
  if (OUT_OF_FORCE.test(text.slice(0, HEAD_LENGTH))) return [];
  const isDecision = documentRoleOf(path) === "decision";
  const isAside = (heading: string): boolean =>
    OTHER_TIMES.test(heading) || (isDecision && NOT_DECIDED.test(heading));
  return (await blocksOf(path, text)).filter(({ headings }) => !headings.some(isAside));
}
