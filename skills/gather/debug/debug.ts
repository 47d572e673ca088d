/** Browser debugging: open a page, save the evidence, and trace its faults to the project. */

import { join } from "node:path";
import { lstatIfPresent, projectPath } from "../../../lib/files/paths.ts";
import { ensureFolder, writeAtomic } from "../../../lib/files/write.ts";
import { escapeLine } from "../../../lib/markdown/write.ts";
import { printable } from "../../../lib/terminal/text.ts";
import type { Corpus } from "../local/corpus.ts";
import { quoted } from "../local/report/phrases.ts";
import { withoutSecrets } from "../secrets.ts";
import { collect } from "./collect.ts";
import type { Evidence } from "./evidence.ts";
import { Locator, type SourceLocation } from "./locate.ts";
import { describeVisit, type Fault, logsOf } from "./report.ts";
import type { BrowserOptions, BrowserResult } from "./types.ts";

const HEADING = "### Browser debugging";
/** The likeliest causes first. */
const FAULT_KINDS = ["exception", "error", "request", "layout"];

interface Context {
  corpus: Corpus;
  /** The output folder. */
  folder: string;
  query: string;
  slug: string;
  time: Date;
}

/** A missing or failing browser is no error: the result and the `blocks` of Markdown say so. */
export async function debugPage(
  options: BrowserOptions,
  context: Context,
): Promise<{ result: BrowserResult; blocks: string[]; suspects: SourceLocation[] }> {
  const { corpus, folder, query } = context;
  const page = withoutSecrets(new URL(options.page));
  const evidence = await collect(options, folder);
  const faults = faultsOf(evidence, new Locator(corpus, { page, evidence }));
  const limitation = evidence.limitations.join(" ") || undefined;
  if (evidence.steps.length === 0) {
    const stated = `Limitation: ${escapeLine(printable(limitation ?? ""))}`;
    return {
      result: { page, suspects: [], limitation },
      blocks: [HEADING, `Page: ${quoted(page)}`, stated],
      suspects: [],
    };
  }

  const saved = claimFolder(context);
  const files = new Map([...evidence.files, ...logsOf(evidence)]);
  const names = [...files.keys()];
  const intro = `Page: ${quoted(page)}. No code was changed.`;
  const report = [
    `# Browser debugging: ${escapeLine(printable(query))}`,
    intro,
    ...describeVisit(evidence, { faults, artifacts: names, marks: "##" }),
  ];
  files.set("report.md", `${report.join("\n\n")}\n`);
  for (const [name, content] of files) {
    writeAtomic(join(saved, name), content, { within: folder, flush: false });
  }
  const artifacts = [...files.keys()].map((name) => projectPath(folder, join(saved, name)));
  const suspects = faults.flatMap(({ places }) => places);
  const paths = [...new Set(suspects.map(({ path }) => path))];
  return {
    result: { page, folder: saved, suspects: paths, ...limitation && { limitation } },
    suspects,
    blocks: [HEADING, intro, ...describeVisit(evidence, { faults, artifacts, marks: "####" })],
  };
}

function faultsOf({ entries }: Evidence, locator: Locator): Fault[] {
  return FAULT_KINDS.flatMap((wanted) => entries.filter(({ kind }) => kind === wanted))
    .map((entry) => ({
      ...entry,
      places: entry.kind === "layout"
        ? locator.locateRule(entry.text)
        : locator.locate(entry.frames),
    }));
}

/** Creates `debug/<timestamp>-<slug>`, with a number after it if that is taken. */
function claimFolder({ folder, slug, time }: Context): string {
  const base = join(folder, "debug", `${time.toISOString().replace(/[-:]|\.\d+/g, "")}-${slug}`);
  let path = base;
  for (let number = 2; lstatIfPresent(path); number++) path = `${base}-${number}`;
  ensureFolder(folder, path);
  return path;
}
