import assert from "node:assert/strict";
import { KnowlProject } from "./project.ts";

Deno.test("a word that most of a large project's atoms have still finds them, after rarer words", async () => {
  using project = await KnowlProject.create();
  const write = (name: string, category: string, title: string, content: string) =>
    project.write({
      [`.knowl/atoms/${name}.md`]: `---\ncategory: ${category}\ntitle: ${title}\n---\n${content}\n`,
    });
  for (let at = 0; at < 2001; at++) write(`n${at}`, "fact", "Filler", "A ledger.");
  write("titled", "fact", "Ledger", "In the title.");
  write("both", "goal", "Both", "A ledger and a zebra.");
  write("rare", "fact", "Rare", "A zebra.");
  const titles = async (...args: string[]) =>
    (await project.json("query", ...args, "--limit", "3")).map(({ title }) => title);
  assert.deepEqual((await titles("ledger"))[0], "Ledger");
  assert.deepEqual(await titles("ledger zebra"), ["Both", "Rare", "Ledger"]);
  assert.deepEqual(await titles("ledger", "--category", "goal"), ["Both"]);
});
