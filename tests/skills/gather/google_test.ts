import assert from "node:assert/strict";
import { decode } from "@toon-format/toon";
import * as fc from "fast-check";
import { csvToToon } from "../../../skills/gather/google/toon.ts";
import { FakeGoogle, type GoogleFile } from "../../support/fake_google.ts";
import { TempProject } from "../../support/project.ts";
import { metaOf, namesIn, OUT, run } from "./_support.ts";

const DOCS = "https://docs.google.com";

function serving(files: Record<string, GoogleFile>) {
  const google = new FakeGoogle();
  for (const [id, file] of Object.entries(files)) google.files.set(id, file);
  return google;
}

Deno.test("every form of link is exported from the right address", async () => {
  const exports = {
    md: "a",
    "md:t.1": "a",
    txt: "a",
    pdf: "a",
    csv: "a",
    "csv:7": "a",
    html: "<p>a",
  };
  await using google = serving({ ID: { exports }, "e/KEY": { exports } });
  const forms = {
    "/document/d/ID/edit": "/document/d/ID/export?format=md",
    "/document/d/ID?usp=sharing": "/document/d/ID/export?format=md",
    "/document/u/0/d/ID/view": "/document/d/ID/export?format=md",
    "/a/acme.example/document/d/ID": "/document/d/ID/export?format=md",
    "/document/d/ID/edit?tab=t.1#heading=h.2": "/document/d/ID/export?format=md&tab=t.1",
    "/document/d/ID/export?format=pdf": "/document/d/ID/export?format=pdf",
    "/presentation/d/ID/edit?resourcekey=k": "/presentation/d/ID/export?format=txt&resourcekey=k",
    "/spreadsheets/d/ID/edit?gid=0#gid=7": "/spreadsheets/d/ID/export?format=csv&gid=7",
    "/spreadsheets/d/e/KEY/pubhtml?gid=7": "/spreadsheets/d/e/KEY/pub?output=csv&gid=7&single=true",
    "/document/d/e/KEY/pub": "/document/d/e/KEY/pub",
  };
  for (const [link, expected] of Object.entries(forms)) {
    using project = new TempProject();
    google.requests.length = 0;
    assert.equal((await run(project, [DOCS + link], { env: google.env })).code, 0, link);
    assert.equal(google.requests[0].url.href, google.origin + expected);
  }
});

Deno.test("a document loses its embedded images and leaves no dangling reference", async () => {
  using project = new TempProject();
  const md = "Text ![][image1] ![Chart][image2]\n\n[image1]: <data:image/png;base64,AA>\n" +
    "[image2]: <data:image/png;base64,AA>\n";
  await using google = serving({ ID: { title: "Q3/Q4 계획", exports: { md } } });
  const url = `${DOCS}/document/d/ID/edit`;
  const { stderr } = await run(project, [url], { env: google.env });
  assert.equal(
    project.read(`${OUT}/Q3-Q4 계획.md`),
    `# Q3/Q4 계획\n\n> Source: ${url}\n\nText (image left out) (image left out: Chart)\n`,
  );
  assert.match(stderr, /2 images.*docx or pdf/);
});

Deno.test("tabs, formats and files without a name each get a file of their own", async () => {
  using project = new TempProject();
  const xlsx = new Uint8Array([0x50, 0x4b, 0, 0xff]);
  await using google = serving({
    ID: { title: "Stock", exports: { "csv:1": "a\n1", "csv:2": "b\n2", xlsx } },
    BARE: { exports: { txt: "Slide" } },
  });
  const sheet = `${DOCS}/spreadsheets/d/ID/edit`;
  const { env } = google;
  await run(project, [`${sheet}#gid=1`, `${sheet}#gid=2`, `${DOCS}/presentation/d/BARE`], { env });
  await run(project, [sheet, "--format", "xlsx"], { env });
  assert.deepEqual(
    ["Stock.toon", "Stock-2.toon", "BARE.txt"].map((name) => project.read(`${OUT}/${name}`)),
    ['rows[1]{a}:\n  "1"\n', 'rows[1]{b}:\n  "2"\n', "Slide"],
  );
  assert.deepEqual(Deno.readFileSync(project.path(`${OUT}/Stock-3.xlsx`)), xlsx);
  assert.match((await run(project, ["--refresh"], { env })).stderr, /4 sources: 4 unchanged/);
});

Deno.test("a sign-in page, in any guise, is a failure that explains sharing", async () => {
  await using google = serving({ PAGE: { exports: { csv: "<!DOCTYPE html><p>Sign in" } } });
  google.fail("/REFUSED/", 403);
  google.override("/AWAY/", () => Response.redirect("http://127.0.0.1:1/ServiceLogin", 302));
  const sheets = ["PRIVATE", "PAGE", "REFUSED", "AWAY"].map((
    id,
  ) => [`${DOCS}/spreadsheets/d/${id}`]);
  for (const args of [...sheets, [`${DOCS}/document/d/PRIVATE`, "--format", "html"]]) {
    using project = new TempProject();
    const { code, stderr } = await run(project, args, { env: google.env });
    assert.deepEqual([code, namesIn(project).length], [1, 1]);
    assert.match(stderr, /Anyone with the link/);
  }
});

Deno.test("a format that the file lacks fails without a request", async () => {
  using project = new TempProject();
  await using google = new FakeGoogle();
  await run(project, [`${DOCS}/document/d/ID`, "--format", "toon"], { env: google.env });
  assert.match(metaOf(project, "docs-google-com-document-d-id").failure_detail, /expected md, txt/);
  assert.equal(google.requests.length, 0);
});

Deno.test("awkward sheets lose no row or column", async () => {
  const cases: [string, object[]][] = [
    ['a,b\n5" disk,x\nnext,y', [{ a: '5" disk', b: "x" }, { a: "next", b: "y" }]],
    ["a\n1,2\n,\n3", [{ a: "1", column_2: "2" }, { a: "3", column_2: "" }]],
    ['\ufeffa b,é-1\r\n#1,+1\r\n"x\ny",true', [{ "a b": "#1", "é-1": "+1" }, {
      "a b": "x\ny",
      "é-1": "true",
    }]],
    [",,n,n,n_2\n1,2,3,4,5", [{ column_1: "1", column_2: "2", n: "3", n_3: "4", n_2: "5" }]],
    ["a,b\n", []],
  ];
  for (const [csv, rows] of cases) {
    using project = new TempProject();
    await using google = serving({ ID: { exports: { csv } } });
    await run(project, [`${DOCS}/spreadsheets/d/ID`], { env: google.env });
    assert.deepEqual(decode(project.read(`${OUT}/ID.toon`)), { rows });
  }
  assert.equal(csvToToon("Item,2026\nbolt,x"), 'rows[1]{Item,"2026"}:\n  bolt,x\n');
  assert.throws(() => csvToToon(""), /empty/);
  assert.throws(() => csvToToon(",".repeat(2_000_001)), /limit of 2000000 cells/);
});

Deno.test("any grid of text comes back from TOON cell for cell", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1 ,"\n\t\\#-:[{é') });
  const row = fc.tuple(cell, cell, cell).filter((cells) => cells.some(Boolean));
  const property = fc.property(row, fc.array(row), (header, rows) => {
    const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
    const csv = [header, ...rows].map((cells) => cells.map(quoted).join()).join("\n");
    const decoded = (decode(csvToToon(csv)) as { rows: object[] }).rows;
    assert.deepEqual(
      decoded.map((it) => Object.values(it).sort()),
      rows.map((it) => it.toSorted()),
    );
  });
  await fc.assert(property, { seed: 5, numRuns: 200 });
});
