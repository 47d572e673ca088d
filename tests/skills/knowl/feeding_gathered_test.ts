import assert from "node:assert/strict";
import { skill as gather } from "../../../skills/gather/command.ts";
import { FakeGoogle } from "../../support/fake_google.ts";
import { runInProcess } from "../../support/run.ts";
import { KnowlProject } from "./project.ts";

const SOURCES = [
  { url: "https://docs.google.com/document/d/policy/edit", format: "md" },
  // A sheet has no header, so only its meta file names the source.
  { url: "https://docs.google.com/spreadsheets/d/policy/edit", format: "csv" },
];

for (const { url, format } of SOURCES) {
  Deno.test(`a changed page makes the atom stale, through a hidden and ignored ${format} copy`, async () => {
    await using google = new FakeGoogle();
    using project = await KnowlProject.create({ ".gitignore": ".cwf/\n" });
    project.commit();
    const publish = (days: number) =>
      google.files.set("policy", {
        title: "Policy",
        exports: { md: `${days} days`, csv: `days\n${days}\n` },
      });
    const run = async (...args: string[]) =>
      (await runInProcess(gather, [...args, "--json"], { cwd: project.root, env: google.env }))
        .json;
    publish(30);
    const [{ output }] = (await run(url, "--format", format)).results;
    const id = await project.store("--evidence", output);
    const [file, page] = await project.json("evidence", id);
    assert.match(file.locator, /^\.cwf\/projects\//);
    assert.deepEqual([file.metadata, page.type, page.locator], [{ sourceUrl: url }, "url", url]);
    assert.equal((await project.json("about", url))[0].id, id);
    project.branch();

    await run("--refresh");
    assert.deepEqual(await project.flagged(), []);
    publish(14);
    await run("--refresh");
    const [candidate] = (await project.json("pr", "--since", "main")).candidates;
    assert.deepEqual(candidate.reasons, [`${file.locator}, the copy of ${url}, has changed`]);
    await project.json("reviewed", id);
    assert.deepEqual(await project.states(id), ["current", "untracked"]);
    publish(7);
    await run("--refresh");
    assert.ok((await project.json("evidence", id))[0].reason.includes(url));

    project.commit();
    using clone = project.clone();
    const [absent] = await clone.json("evidence", id);
    assert.deepEqual([absent.state, absent.reason.includes(url)], ["untracked", true]);
  });
}

Deno.test("the header alone names a page, and other files name none", async () => {
  const [url, key] = ["https://example.com/policy", "?token=a1b2c3d4e5f6g7h8"];
  using project = await KnowlProject.create({
    "header.md": `\ufeff# Policy\r\n\r\n> Source: ${url}${key}\r\n\r\nText\r\n`,
    "header.meta.yaml": "not: [yaml",
    "notes.md": "# Notes\n\n> Source: a meeting\n",
    "notes.meta.yaml": `source_url: ${url}\noutput_file: notes.csv\n`,
  });
  const id = await project.store("--evidence", "header.md", "--evidence", "notes.md");
  const locators = (await project.json("evidence", id)).map(({ locator }) => locator);
  assert.deepEqual(locators, ["header.md", url, "notes.md"]);
  project.remove("header.md");
  assert.deepEqual(await project.states(id), ["stale", "untracked", "current"]);
});
