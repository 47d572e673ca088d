/**
 * Compares the routes that the pipeline finds with lists of true ones.
 *
 *     deno run -A scripts/eval/routes.ts <truth folder> <checkouts folder>
 *
 * Each `<name>.json` in the first folder holds `{ repo, commit, routes: [[method, path], ...] }`, and
 * is compared with the checkout `<name>` in the second. Exits with 1 on any missed or false route.
 * @module
 */
import { basename, join } from "node:path";
import { z } from "zod";
import { runKnowledgePipeline } from "../../skills/knowledge-pipeline/mod.ts";
import { exitWithUsage } from "../_script.ts";

const Truth = z.object({
  repo: z.string(),
  commit: z.string(),
  routes: z.array(z.tuple([z.string(), z.string()])),
});

/** Prints one application's result, and tells whether it is exact. */
async function evaluate(truthFile: string, checkout: string): Promise<boolean> {
  const { repo, commit, routes } = Truth.parse(JSON.parse(await Deno.readTextFile(truthFile)));
  const expected = new Set(routes.map((route) => route.join(" ")));
  const { facts } = await runKnowledgePipeline(checkout, { write: false });
  const found = new Set(
    facts.filter(({ extractor }) => extractor === "api-paths").map(({ name }) => name),
  );
  const missed = expected.difference(found);
  const wrong = found.difference(expected);
  console.log(
    `${repo}@${commit.slice(0, 8)}: ${expected.size - missed.size} of ${expected.size} found, ` +
      `${wrong.size} false`,
  );
  for (const name of missed) console.log(`  missed ${name}`);
  for (const name of wrong) console.log(`  false  ${name}`);
  return missed.size + wrong.size === 0;
}

const [truths, checkouts] = Deno.args;
const files = truths && checkouts
  ? [...Deno.readDirSync(truths)].map(({ name }) => name).filter((name) => name.endsWith(".json"))
  : [];
if (files.length === 0) {
  exitWithUsage("routes.ts <folder of NAME.json truth files> <folder of NAME checkouts>");
}
for (const file of files.sort()) {
  const isExact = await evaluate(join(truths, file), join(checkouts, basename(file, ".json")));
  if (!isExact) Deno.exitCode = 1;
}
