/** The page's style and script. They are strings so that no build step or read access is needed. */

import { Markup } from "./markup.ts";

export const STYLE: Markup = new Markup(`
:root {
  color-scheme: light dark;
  --ink: light-dark(#1f2328, #e6edf3);
  --faint: light-dark(#59636e, #9198a1);
  --paper: light-dark(#ffffff, #0d1117);
  --panel: light-dark(#f6f8fa, #151b23);
  --rule: light-dark(#d1d9e0, #3d444d);
  --bad: light-dark(#cf222e, #ff7b72);
  --wary: light-dark(#9a6700, #d29922);
  --good: light-dark(#1a7f37, #3fb950);
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 68rem; margin: 0 auto; padding: 1.5rem;
  font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper);
}
h1 { margin: 0 0 1rem; font-size: 1.6rem; }
h2 { margin: 2rem 0 .5rem; font-size: 1.2rem; }
h3 { margin: 1.25rem 0 .25rem; font-size: 1rem; text-transform: capitalize; }
h3 small { font-weight: normal; text-transform: none; }
code { font: 13px/1.5 ui-monospace, monospace; overflow-wrap: anywhere; }
small, dt, .place, .id { color: var(--faint); }
.fail, del { color: var(--bad); }
.warn { color: var(--wary); }
.pass, ins { color: var(--good); }
del, ins { display: block; text-decoration: none; }
del::before { content: "\\2212\\a0"; }
ins::before { content: "+\\a0"; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1rem; margin: 0; }
dd { margin: 0; }
search {
  position: sticky; top: 0; display: flex; gap: 1rem; align-items: center;
  margin-top: 1rem; padding: .5rem 0; background: var(--paper);
}
input { flex: 1; min-width: 0; padding: .4rem .6rem; font: inherit; }
article {
  margin: .5rem 0; padding: .5rem .75rem; background: var(--panel);
  border-left: 3px solid var(--wary);
}
article.gating, article.error { border-color: var(--bad); }
article.notice { border-color: var(--rule); }
article p { margin: 0; }
aside { margin: .5rem 0 .25rem; padding-left: .75rem; border-left: 3px solid var(--wary); }
a { color: var(--faint); }
p code { padding: 0 .2em; border-radius: 3px; background: var(--paper); }
.headline { margin: -.5rem 0 0; font-size: 1.1rem; }
h2 small, summary small { font-size: .85rem; font-weight: normal; }
main > details { margin-top: 1.5rem; }
article ol { margin: 0; padding-left: 1.25rem; }
.id { display: block; }
summary { padding: .25rem 0; font-weight: 600; cursor: pointer; }
table { width: 100%; margin-bottom: .75rem; border-collapse: collapse; table-layout: fixed; }
td { padding: .25rem .5rem; border-top: 1px solid var(--rule); vertical-align: top; }
td { overflow-wrap: anywhere; }
td:first-child { width: 9rem; color: var(--faint); }
.chart { display: grid; grid-template-columns: fit-content(30%) 1fr max-content; gap: .35rem 1rem; }
.chart > div { display: contents; overflow-wrap: anywhere; }
.bar { align-self: center; height: .9rem; background: var(--panel); outline: 1px solid var(--rule); }
.bar > span { display: block; height: 100%; background: var(--good); }
`);

export const SCRIPT: Markup = new Markup(`
const rows = [...document.querySelectorAll("[data-row]")].map((row) => ({
  row,
  text: (row.dataset.row + " " + row.textContent).toLowerCase(),
}));
document.querySelector("input").addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\\s+/).filter(Boolean);
  for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
  for (const group of document.querySelectorAll("[data-group]")) {
    group.hidden = !group.querySelector("[data-row]:not([hidden])");
    if (words.length > 0 && "open" in group) group.open = true;
  }
  const shown = rows.filter(({ row }) => !row.hidden).length;
  document.querySelector("output").value = words.length > 0 ? shown + " of " + rows.length : "";
});
`);
