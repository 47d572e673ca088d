import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findUrls } from "../../../skills/gather/urls.ts";
import { TempProject } from "../../support/project.ts";
import { allowing, confirmed, namesIn, page, run, Site } from "./_support.ts";

Deno.test("no arguments, or help, prints the usage and writes nothing", async () => {
  using project = new TempProject();
  for (const args of [[], ["help"]]) {
    const { code, stdout } = await run(project, args);
    assert.equal(code, 0);
    assert.match(stdout, /^Usage: lorekit gather[^]*--search[^]*TAVILY_API_KEY/);
  }
  assert.deepEqual(namesIn(project, "."), []);
});

Deno.test("wrong usage exits 2 and says what is wrong", async () => {
  using project = new TempProject();
  const cases: [string[], RegExp][] = [
    [["just", "words"], /Found no URL in "just words"/],
    [["--news", "words"], /--news without --search/],
    [["--search", "--refresh"], /choose one/],
    [["--search"], /expected a query/],
    [["--refresh", "folder"], /--output-dir/],
    [["--allow-private", "everything"], /expected an http or https URL/],
    [["--format", "exe"], /expected one of/],
    [["missing.md"], /no such file/],
  ];
  for (const [args, message] of cases) {
    const { code, stderr } = await run(project, args);
    assert.equal(code, 2, args.join(" "));
    assert.match(stderr, message);
  }
});

Deno.test("URLs are picked out of pasted text and stdin", async () => {
  using project = new TempProject();
  await using site = new Site({ "/a": () => page("A"), "/b": () => page("B") });
  const [a, b] = [site.url("/a"), site.url("/b")];
  const args = [`As README.md says, see [this](${a}).`, "-", ...allowing(a, b)];
  const result = await run(project, args, { stdin: `\ufeffAlso <${b}|that>,\r\nand ${a}!` });
  assert.equal(result.code, 0);
  assert.deepEqual(site.requests.map(({ path }) => path).sort(), ["/a", "/b"]);
});

Deno.test("a URL given alone keeps its last character, and a bad file stops no other target", async () => {
  using project = new TempProject();
  await using site = new Site({ "/Inc.": () => page("A"), "/b": () => page("B") });
  assert.equal((await run(project, confirmed(site.url("/Inc.")))).code, 0);
  const { code, stdout, stderr } = await run(project, ["missing.md", ...confirmed(site.url("/b"))]);
  assert.equal(code, 1);
  assert.match(stdout + stderr, /^created .*b.md\nSkipped missing.md: no such file/);
});

Deno.test("findUrls ends a URL where a reader would", () => {
  const cases: Record<string, string[]> = {
    "(see https://a.example/Fork_(call)).": ["https://a.example/Fork_(call)"],
    "[https://a.example/1](https://a.example/2)": ["https://a.example/1", "https://a.example/2"],
    "https://a.example/1,https://a.example/2": ["https://a.example/1", "https://a.example/2"],
    "'https://a.example/?q=1&amp;to=https://b.example'": [
      "https://a.example/?q=1&to=https://b.example",
    ],
    "**http://[2001:db8::1]:80/x**": ["http://[2001:db8::1]:80/x"],
    "请看https://a.example/页面。": ["https://a.example/页面"],
    "https:// and www.example.com": [],
  };
  for (const [text, urls] of Object.entries(cases)) assert.deepEqual(findUrls(text), urls);
});

Deno.test("findUrls gives only URLs, whatever the text", async () => {
  const piece = fc.oneof(
    fc.constantFrom("https://", "a.example", "(", ")", "](", ".", ","),
    fc.string(),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    for (const url of findUrls(pieces.join(""))) assert.ok(URL.canParse(url) && !/\s/.test(url));
  });
  await fc.assert(property, { seed: 5, numRuns: 500 });
});

Deno.test("URLs on stdin that could not be passed on are refused with the limit", async () => {
  using project = new TempProject();
  const url = (length: number, index = 0) => `ftp://localhost/${index}${"a".repeat(length)}`;
  const many = Array.from({ length: 30 }, (_, index) => url(20_000, index));
  for (const stdin of [url(40_000), many.join("\n")]) {
    const { code, stderr } = await run(project, [], { stdin });
    assert.equal(code, 2);
    assert.match(stderr, /the limit is 30000 characters each and 500000 in all/);
  }
});
