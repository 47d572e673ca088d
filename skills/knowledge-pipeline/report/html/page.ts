/** The report as one page that loads nothing. */

import type { PipelineResult } from "../../result.ts";
import { summaryRows } from "../phrases.ts";
import { SCRIPT, STYLE } from "./assets.ts";
import { markup } from "./markup.ts";
import { coverageChart, factsByDomain, findingList, otherNotes } from "./sections.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/** Everything is in the markup; the script only filters it. */
export function htmlReport(result: PipelineResult): string {
  const verdict = result.verdict.toUpperCase();
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Knowledge pipeline: ${verdict}</title>
<style>${STYLE}</style>
</head>
<body>
<h1>Knowledge pipeline: <span class="${result.verdict}">${verdict}</span></h1>
<dl>${summaryRows(result).map(([label, text]) => markup`<dt>${label}</dt><dd>${text}</dd>`)}</dl>
<search>
<input type="search" aria-label="Filter" placeholder="Filter by name, value, file or domain">
<output></output>
</search>
<main>
${[findingList(result), otherNotes(result), coverageChart(result), factsByDomain(result)]}
</main>
<script>${SCRIPT}</script>
</body>
</html>
`.text;
}
