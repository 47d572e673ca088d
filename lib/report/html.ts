/** A report as one page that loads nothing. Everything is in the markup; the script only filters. */

import { SCRIPT, STYLE } from "./_html_assets.ts";
import { type Markup, markup } from "./markup.ts";
import {
  type Entry,
  filled,
  type Location,
  locationText,
  quotedLines,
  type RenderOptions,
  type Report,
  type Section,
  sentenceParts,
  urlOf,
} from "./report.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
const MAX_ENTRIES = 2000;

/** What differs from page to page. The filter hides each `data-row`, and each `data-group` left empty. */
export interface Page {
  title: string;
  header: Markup;
  main: readonly (Markup | readonly Markup[])[];
}

/** The page for a report. */
export function htmlOf({ tool, headline, sections }: Report, options: RenderOptions): string {
  const header = markup`<h1>${tool}</h1>\n<p class="headline">${headline}</p>`;
  return htmlPage({ title: `${tool}: ${headline}`, header, main: htmlSections(sections, options) });
}

/** A whole document. */
export function htmlPage({ title, header, main }: Page): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
${header}
<search>
<input type="search" aria-label="Filter" placeholder="Filter by name, value or file">
<output></output>
</search>
<main>
${main}
</main>
<script>${SCRIPT}</script>
</body>
</html>
`.text;
}

/** A heading and a card for each entry. */
export function htmlSections(sections: readonly Section[], options: RenderOptions): Markup[] {
  return filled(sections).map(({ title, advice, folded, entries }) => {
    const heading = markup`${title} <small>${entries.length}${
      advice ? ` · ${advice}` : ""
    }</small>`;
    const cards = bounded(
      entries,
      (entry) =>
        markup`<article data-row class="${entry.level}">${card(entry, options)}</article>\n`,
    );
    return folded
      ? markup`<details data-group><summary>${heading}</summary>\n${cards}</details>\n`
      : markup`<section data-group><h2>${heading}</h2>\n${cards}</section>\n`;
  });
}

/** As many items as a browser shows with ease, and a line for the rest. */
export function bounded<Item>(items: readonly Item[], show: (item: Item) => Markup): Markup[] {
  const rest = items.length - MAX_ENTRIES;
  const note = rest > 0 ? [markup`<p>... and ${rest} more; --json has all.</p>\n`] : [];
  return [...items.slice(0, MAX_ENTRIES).map(show), ...note];
}

/** A location, as a link to the source where that is known. */
export function htmlLocation(location: Location, options: RenderOptions): Markup {
  const label = markup`<code class="place">${locationText(location)}</code>`;
  const url = urlOf(location, options);
  return url === undefined ? label : markup`<a href="${url}">${label}</a>`;
}

function card(entry: Entry, options: RenderOptions): Markup {
  const sentence = sentenceParts(entry.sentence)
    .map(({ text, isCode }) => isCode ? markup`<code>${text}</code>` : text);
  const places = entry.locations.map((location) => markup`${htmlLocation(location, options)} `);
  const quoted = quotedLines(entry).map(({ sign, text }) =>
    sign === "-" ? markup`<del><code>${text}</code></del>` : markup`<ins><code>${text}</code></ins>`
  );
  const consequences = bounded(
    entry.consequences ?? [],
    (next) => markup`<aside class="${next.level}">${card(next, options)}</aside>`,
  );
  return markup`<p>${sentence}</p>${places}${quoted}${consequences}`;
}
