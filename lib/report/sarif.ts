/** A report as SARIF 2.1.0, for code scanning. */

import { isLink } from "../files/paths.ts";
import { VERSION } from "../manifest.ts";
import {
  encodePath,
  type Entry,
  type Location,
  plainSentence,
  quotedLines,
  type RenderOptions,
  type Report,
  repositoryPath,
  withConsequences,
} from "./report.ts";

/** GitHub keeps no more results of one run. */
const MAX_RESULTS = 5000;
const LEVELS = { error: "error", warning: "warning", notice: "note" } as const;

/** Options of {@link sarifOf}. */
export interface SarifOptions extends RenderOptions {
  /** What could not be read. */
  notifications?: readonly string[];
  /** The file that stands in for a link, since GitHub refuses a whole upload that has one. */
  fileForLinks?: string;
}

/** One run, with a result for each entry of the sections that are not folded. */
export function sarifOf({ tool, sections }: Report, options: SarifOptions): string {
  const all = withConsequences(sections.flatMap(({ folded, entries }) => folded ? [] : entries));
  const entries = all.slice(0, MAX_RESULTS);
  const rules = [...new Map(entries.map(({ rule }) => [rule.id, rule])).values()]
    .map(({ id, description, help = description }) => ({
      id,
      shortDescription: { text: description },
      help: { text: help },
    }));
  const notifications = [
    ...options.notifications?.slice(0, MAX_RESULTS) ?? [],
    ...all.length > MAX_RESULTS ? [`${all.length - MAX_RESULTS} results are left out`] : [],
  ];
  const run = {
    tool: { driver: { name: tool, version: VERSION, rules } },
    invocations: [{
      executionSuccessful: true,
      toolExecutionNotifications: notifications
        .map((text) => ({ level: "warning", message: messageOf(text) })),
    }],
    results: entries.map((entry) => resultOf(entry, options)),
  };
  const schema = "https://json.schemastore.org/sarif-2.1.0.json";
  return `${JSON.stringify({ $schema: schema, version: "2.1.0", runs: [run] }, null, 2)}\n`;
}

function resultOf(entry: Entry, { base, fileForLinks = "." }: SarifOptions): unknown {
  const sentence = plainSentence(entry);
  const links = entry.locations.map(({ path }) => path)
    .filter((path) => isLink(path) && !sentence.includes(path));
  const quoted = quotedLines(entry).map(({ sign, text }) => `${sign} ${text}`);
  const [first = { path: fileForLinks }, ...others] = entry.locations
    .filter(({ path }) => !isLink(path));
  return {
    ruleId: entry.rule.id,
    level: LEVELS[entry.level],
    message: messageOf([sentence, ...quoted, ...links].join("\n")),
    locations: [locationOf(first, base)],
    relatedLocations: others.length > 0 ? others.map((it) => locationOf(it, base)) : undefined,
    partialFingerprints: { "lorekitId/v1": entry.id },
  };
}

/** In SARIF, square brackets make a link. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]") };
}

function locationOf({ path, line }: Location, base: string | undefined): unknown {
  const uri = encodePath(repositoryPath(path, base));
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line || 1 } } };
}
