/**
 * Model-labelled pairs in varied wording, a line each in wordings.jsonl. `in` is the document's
 * domain, or `README` or `ADR`; `missed` marks the contradictions that are known not to be found.
 */

import assert from "node:assert/strict";
import { formatReport, runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";
import { knowledge } from "./pairs.ts";

const PAIRS = Deno.readTextFileSync(new URL("wordings.jsonl", import.meta.url)).trim().split("\n")
  .map((line) => JSON.parse(line));

function documentOf(place: string, text: string) {
  if (place === "README") return { "README.md": `# Acme\n\n${text}\n` };
  if (place !== "ADR") return { [`docs/knowledge/${place}/rules.md`]: knowledge(text, place) };
  return {
    "docs/adr/0001-choice.md": `# 1. Choice\n\n## Status\n\nAccepted\n\n## Decision\n\n${text}\n`,
  };
}

async function contradicts(files: Record<string, string>) {
  using project = new TempProject(files);
  const { findings } = await runKnowledgePipeline(project.root, { write: false });
  return findings.some(({ classification }) => classification === "contradicting");
}

async function misjudged(pairs: typeof PAIRS) {
  const texts = [];
  for (const { in: place, text, path, other, contradicts: expected } of pairs) {
    const [, domain] = /^docs\/knowledge\/(\w+)/.exec(path) ?? [];
    const content = domain ? knowledge(other, domain) : `${other}\n`;
    const found = await contradicts({ ...documentOf(place, text), [path]: content });
    if (found !== expected) texts.push(text);
  }
  return texts;
}

Deno.test("at least 90% of contradictions are found, however they are worded", async () => {
  const contradicting = PAIRS.filter((pair) => pair.contradicts);
  const within = contradicting.filter((pair) => !pair.missed);
  assert.ok(within.length >= 0.9 * contradicting.length);
  assert.deepEqual(await misjudged(within), []);
});

Deno.test("no near miss in wording is a finding", async () => {
  assert.deepEqual(await misjudged(PAIRS.filter((pair) => !pair.contradicts)), []);
});

const NOT_ABOUT_THE_CODE: Record<string, Record<string, string>> = {
  "a guide's timeout, under a heading that shares a word with the holder": {
    "docs/clients.md": "# Clients\n\n## Web GUI\n\n- Timeout: `15 seconds`\n",
    "src/keys.ts": "export const WEB_AUTHN_DEFAULTS = { timeoutSeconds: 60 };\n",
  },
  "a guide's table of the variants that exist": {
    "docs/hashes.md": "| Algorithm | Variant |\n|--|--|\n| PBKDF2 | `sha1` |\n",
    "src/hash.ts": 'export const PASSWORD_SETTINGS = { pbkdf2: { variant: "sha512" } };\n',
  },
  "an upgrade guide": {
    "docs/2-0-upgrade-guide.md": "The refund window is 14 days.\n",
    "src/refunds.ts": "export const REFUND_WINDOW_DAYS = 30;\n",
  },
};

for (const [name, files] of Object.entries(NOT_ABOUT_THE_CODE)) {
  Deno.test(`no contradiction: ${name}`, async () => assert.equal(await contradicts(files), false));
}

Deno.test("a document that is nearly all markup is refused, with the limit", async () => {
  using project = new TempProject({ "README.md": "- 1 day\n".repeat(200_001) });
  const result = await runKnowledgePipeline(project.root, { write: false });
  assert.match(
    formatReport(result, { format: "markdown" }),
    /Cannot read README.md: it has more than the limit of 200,000 line ends and markup/,
  );
});

Deno.test("a claim takes only the start of an endless heading for its name", async () => {
  using project = new TempProject({
    "docs/knowledge/shop/a.md": knowledge(`## ${"word ".repeat(10_000)}\n\n30 minutes.`),
  });
  const { facts } = await runKnowledgePipeline(project.root, { write: false });
  assert.equal(facts.find(({ extractor }) => extractor === "linker")?.name.length, 200);
});
