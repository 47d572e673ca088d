/**
 * Compares the diagram readers with the official parsers.
 *
 *     deno run -A scripts/eval/diagrams.ts DATA_FOLDER [--show]
 *
 * Beside each `NAME.mmd` or `NAME.d2` may stand `NAME.truth.json`, with `entities` (ids), `edges`
 * (pairs of ids, duplicates kept; D2's `<-` turned round) and, for Mermaid, `groups`. Files without one are
 * only read. `--show` prints their facts.
 */

import { join } from "node:path";
import { MIB, readText, readTextIfPresent } from "../../lib/files/text.ts";
import {
  type Diagram,
  DiagramError,
} from "../../skills/knowledge-pipeline/extract/diagrams/diagram.ts";
import { factsOf } from "../../skills/knowledge-pipeline/extract/diagrams/facts.ts";
import { formatOfFile } from "../../skills/knowledge-pipeline/extract/diagrams/formats.ts";

interface Truth {
  entities: string[];
  edges: string[][];
  groups?: string[];
}

const LIMIT = { maxBytes: 4 * MIB };
const [folder, flag] = Deno.args;
if (!folder) throw new Error("Name the folder that holds the diagrams");

const scores = new Map<string, { right: number; found: number; true: number }>();
const tallies = new Map<string, { files: number; read: number; compared: number; equal: number }>();

/** Adds to a score, prints what differs, and says whether nothing does. */
function compare(
  measure: string,
  lists: { name: string; found: string[]; truth: string[] },
): boolean {
  const missing = [...lists.truth];
  const extra = lists.found.filter((item) => {
    const at = missing.indexOf(item);
    return at < 0 || missing.splice(at, 1).length === 0;
  });
  const score = scores.get(measure) ?? { right: 0, found: 0, true: 0 };
  score.right += lists.found.length - extra.length;
  score.found += lists.found.length;
  score.true += lists.truth.length;
  scores.set(measure, score);
  const isEqual = missing.length + extra.length === 0;
  if (!isEqual) console.log(`${lists.name}, ${measure}: ${JSON.stringify({ missing, extra })}`);
  return isEqual;
}

function asTruth({ entities, relationships }: Diagram, followsArrows: boolean): Required<Truth> {
  return {
    entities: entities.filter(({ isGroup }) => !isGroup).map(({ id }) => id),
    groups: entities.filter(({ isGroup }) => isGroup).map(({ id }) => id),
    edges: relationships.map(({ from, to }) =>
      followsArrows && from.head && !to.head ? [to.id, from.id] : [from.id, to.id]
    ),
  };
}

for (const name of [...Deno.readDirSync(folder)].map((entry) => entry.name).sort()) {
  const format = formatOfFile(name);
  if (!format) continue;
  const tally = tallies.get(format.name) ?? { files: 0, read: 0, compared: 0, equal: 0 };
  tallies.set(format.name, tally);
  tally.files++;
  let diagrams: Diagram[] = [];
  try {
    ({ diagrams } = await format.read(readText(join(folder, name), LIMIT)));
    tally.read++;
  } catch (error) {
    if (!(error instanceof DiagramError)) throw error;
    console.log(`${name}:${error.line}: ${error.message}`);
  }
  const json = readTextIfPresent(join(folder, name.replace(/\.\w+$/, ".truth.json")), LIMIT);
  if (json === undefined) {
    if (flag !== "--show") continue;
    console.log(`\n${name}`);
    const facts = diagrams.flatMap((diagram) => factsOf(diagram, { path: name, firstLine: 1 }));
    for (const fact of facts) console.log(`  ${fact.line} ${fact.name} = ${fact.content}`);
    continue;
  }
  const truth: Truth = JSON.parse(json);
  const found = asTruth(diagrams[0] ?? { entities: [], relationships: [] }, format.name === "D2");
  const results = (["entities", "edges", "groups"] as const).filter((part) => truth[part]).map((
    part,
  ) =>
    compare(`${format.name} ${part}`, {
      name,
      found: found[part].map(String),
      truth: truth[part]!.map(String),
    })
  );
  tally.compared++;
  if (results.every(Boolean)) tally.equal++;
}

console.table(Object.fromEntries(tallies));
console.table(Object.fromEntries(
  scores.entries().map(([measure, score]) => [
    measure,
    { ...score, f1: Number((2 * score.right / (score.found + score.true)).toFixed(4)) },
  ]),
));
