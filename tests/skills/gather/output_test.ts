import assert from "node:assert/strict";
import { gather, refresh } from "../../../skills/gather/mod.ts";
import { FakeGoogle } from "../../support/fake_google.ts";
import { TempProject } from "../../support/project.ts";
import { allowing, confirmed, metaOf, namesIn, OUT, page, run, Site } from "./_support.ts";

const DOC = "https://docs.google.com/document/d/doc/edit";

Deno.test("the output folder is the first of five that is given or usable", async () => {
  await using google = new FakeGoogle();
  google.files.set("doc", { title: "Plan", exports: { md: "Text" } });
  const general = { CWF_GATHER_OUTPUT_DIR: "all", CWF_GATHER_NOTION_OUTPUT_DIR: "notion" };
  const own = { ...general, CWF_GATHER_GOOGLE_OUTPUT_DIR: "google" };
  const cases: [string, string[], Record<string, string>, Record<string, string>?][] = [
    ["src/my, flag", ["--output-dir", "my, flag"], own],
    ["src/google", [], own],
    ["src/all", [], general],
    [OUT, [], {}],
    ["art/projects", [], { CWF_ARTIFACT_ROOT: "art" }],
    ["moved", [], { CWF_ARTIFACT_ROOT: "art", CWF_PROJECTS_DIR: "moved" }],
    ["gather-output", [], {}, { ".cwf": "a file" }],
  ];
  for (const [folder, flags, env, files] of cases) {
    using project = new TempProject({ ".git/HEAD": "", "src/a.ts": "", ...files });
    await run(project, [DOC, ...flags], {
      cwd: project.path("src"),
      env: { ...google.env, ...env },
    });
    assert.deepEqual(namesIn(project, folder), ["Plan.md", "Plan.meta.yaml"]);
  }
});

Deno.test("a folder that cannot be made stops its own targets only", async () => {
  using project = new TempProject({ taken: "a file" });
  await using google = new FakeGoogle();
  await using site = new Site({ "/a": () => page("A") });
  const env = { ...google.env, CWF_GATHER_GOOGLE_OUTPUT_DIR: "taken/sub" };
  const result = await run(project, [DOC, ...confirmed(site.url("/a"))], { env });
  assert.equal(result.code, 1);
  assert.match(result.stderr, /Cannot create the folder.*--output-dir/);
  assert.deepEqual([namesIn(project), google.requests.length], [["a.md", "a.meta.yaml"], 0]);
});

Deno.test("sources with one title get names in the order given, and keep them", async () => {
  using project = new TempProject({ [`${OUT}/Same.md`]: "My own notes" });
  const secondDone = Promise.withResolvers<void>();
  await using site = new Site({
    "/a": () => secondDone.promise.then(() => page("Same", "From a.")),
    "/b": () => (secondDone.resolve(), page("Same", "From b.")),
  });
  await run(project, confirmed(site.url("/a"), site.url("/b"), site.url("/a#again")));
  site.routes["/b"] = () => page("Renamed");
  await run(project, confirmed(site.url("/b")));
  assert.equal(namesIn(project).length, 5);
  assert.equal(project.read(`${OUT}/Same.md`), "My own notes");
  assert.match(project.read(`${OUT}/same-2.md`), /From a/);
  assert.match(project.read(`${OUT}/same-3.md`), /^# Renamed/);
});

Deno.test("runs at the same time do not overwrite each other", async () => {
  using project = new TempProject();
  await using site = new Site();
  site.override("/", () => page("Same"));
  const urls = ["/a", "/b", "/c", "/d"].map((path) => site.url(path));
  const runs = urls.map((url) => gather([url], { outputDir: project.root, allowPrivate: urls }));
  for (const [{ url, output }] of await Promise.all(runs)) {
    assert.ok(Deno.readTextFileSync(output!).includes(url));
  }
  assert.equal(namesIn(project, ".").length, 8);
});

Deno.test("titles give names that are short, harmless and not those of --local", async () => {
  using project = new TempProject();
  const titles = [
    "../../etc/passwd",
    "결제 Überblick",
    "word ".repeat(30),
    "CON",
    "Local cache",
    "!!",
  ];
  await using site = new Site();
  site.override("/", ({ path }) => page(titles[Number(path.slice(1))]));
  const { json } = await run(project, [
    ...confirmed(...titles.map((_, i) => site.url(`/${i}`))),
    "--json",
  ]);
  const stems = ["etc-passwd", "결제-überblick", "word-".repeat(10).slice(0, -1), "_con"];
  assert.deepEqual(
    json.results.map(({ output }: { output: string }) => output),
    [...stems, "page-local-cache", `127-0-0-1-${site.port}-5`].map((stem) => `${OUT}/${stem}.md`),
  );
});

Deno.test("a failure keeps the good copy, which a later refresh takes up again", async () => {
  using project = new TempProject();
  await using site = new Site({ "/a": () => page("A") });
  await run(project, confirmed(site.url("/a")));
  const before = project.read(`${OUT}/a.md`);
  site.fail("/a", 500, 2);
  for (let attempt = 0; attempt < 2; attempt++) {
    assert.equal((await run(project, confirmed(site.url("/a")))).code, 1);
    const { status, output_file, kept_file } = metaOf(project, "a");
    assert.deepEqual([status, output_file, kept_file], ["failed", "", "a.md"]);
    assert.equal(project.read(`${OUT}/a.md`), before);
  }
  const { results } = await refresh(project.path(OUT), { allowPrivate: [site.url("/a")] });
  assert.deepEqual([results[0].change, metaOf(project, "a").status], ["unchanged", "success"]);
});

Deno.test("--refresh says what changed and leaves the rest byte for byte", async () => {
  const notes = "# Notes\n\n> Source: https://example.invalid/\n\nMy own words.\n";
  using project = new TempProject({ [`${OUT}/notes.md`]: notes });
  await using site = new Site({ "/a": () => page("A"), "/b": () => page("B") });
  const urls = ["/a", "/b", "/never"].map((path) => site.url(path));
  await run(project, confirmed(...urls));
  const before = project.read(`${OUT}/a.md`);
  site.routes["/b"] = () => page("B", "New text.");
  const result = await run(project, ["--refresh", ...allowing(...urls)], { now: new Date(2e12) });
  assert.deepEqual([result.code, result.stdout], [
    0,
    `unchanged  ${OUT}/a.md\nchanged    ${OUT}/b.md\n`,
  ]);
  assert.match(result.stderr, /never been fetched[^]*notes.md: it has a source but no meta file/);
  assert.deepEqual([project.read(`${OUT}/a.md`), project.read(`${OUT}/notes.md`)], [before, notes]);
  assert.match(metaOf(project, "a").retrieved_at_utc, /^2033/);
});

Deno.test("a meta file cannot confirm a private URL, aim a write or hide its damage", async () => {
  await using site = new Site({ "/a": () => page("A") });
  using project = new TempProject({
    "README.md": "Mine",
    [`${OUT}/x.meta.yaml`]: `source_url: ${
      site.url("/a")
    }\noutput_file: ../../README.md\nsafety_precheck: {status: overridden}`,
  });
  assert.deepEqual([(await run(project, ["--refresh"])).code, site.requests.length], [1, 0]);
  project.write({
    [`${OUT}/x.meta.yaml`]: `source_url: ${site.url("/a")}\noutput_file: ../../README.md`,
    [`${OUT}/later.meta.yaml`]: "version: 2\n",
    [`${OUT}/torn.meta.yaml`]: "source_url: [",
  });
  const result = await run(project, ["--refresh", ...allowing(site.url("/a"))]);
  assert.deepEqual([result.code, result.stdout], [1, `created    ${OUT}/x.md\n`]);
  assert.match(result.stderr, /needs a later lorekit[^]*torn.meta.yaml:1/);
  assert.equal(project.read("README.md"), "Mine");
});

Deno.test("a file is fetched again in place, by its source line or its meta file", async () => {
  await using google = new FakeGoogle();
  google.files.set("doc", { title: "Plan", exports: { md: "New", txt: "New" } });
  using project = new TempProject({
    "docs/old copy.md": `\ufeff# Old\r\n\r\n> Source: ${DOC}  \r\n\r\nOld`,
    "docs/plain.txt": "Old",
    "docs/plain.meta.yaml": `source_url: ${DOC}\noutput_file: plain.txt\n`,
    "docs/mine.md": "No source here",
  });
  await run(project, ["docs/old copy.md", "docs/plain.txt"], { env: google.env });
  assert.equal(project.read("docs/old copy.md"), `# Plan\n\n> Source: ${DOC}\n\nNew\n`);
  assert.equal(project.read("docs/plain.txt"), "New");
  const result = await run(project, ["docs/mine.md"]);
  assert.equal(result.code, 2);
  assert.match(result.stderr, /no "> Source:" line/);
});

Deno.test("symbolic links in the output folder move no write", async () => {
  using project = new TempProject();
  using outside = new TempProject({ victim: "Safe" });
  await using site = new Site({ "/a": () => page("A") });
  await run(project, confirmed(site.url("/a")));
  project.remove(`${OUT}/a.md`);
  await using other = new Site({ "/b": () => page("B") });
  for (const name of ["a.md", ".a.meta.yaml.tmp", "b.md", "b-2.meta.yaml"]) {
    Deno.symlinkSync(outside.path("victim"), project.path(`${OUT}/${name}`));
  }
  const result = await run(project, confirmed(site.url("/a"), other.url("/b")));
  assert.match(result.stderr, /a.md": it is a symbolic link/);
  assert.match(project.read(`${OUT}/b-3.md`), /About B/);
  assert.equal(outside.read("victim"), "Safe");
});
