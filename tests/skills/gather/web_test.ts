import assert from "node:assert/strict";
import { brotliCompressSync, constants, deflateSync, gzipSync } from "node:zlib";
import { createRun } from "../../../skills/gather/gather.ts";
import { gather } from "../../../skills/gather/mod.ts";
import { gatherTargets } from "../../../skills/gather/targets.ts";
import { FakeTavily } from "../../support/fake_search.ts";
import { endless } from "../../support/fake_server.ts";
import { TempProject } from "../../support/project.ts";
import {
  allowing,
  confirmed,
  metaOf,
  namesIn,
  OUT,
  page,
  pdf,
  run,
  Site,
  typed,
} from "./_support.ts";

const redirect = (location: string) => () =>
  new Response(null, { status: 302, headers: { location } });

/** What gather makes of one reply: the text under the header, or the failure. */
async function gathered(reply: () => Response, path = "/it") {
  using project = new TempProject();
  await using site = new Site({ [path]: reply });
  const [result] = (await run(project, [...confirmed(site.url(path)), "--json"])).json.results;
  if (!result.failure) return project.read(result.output).replace(/^.*\n\n> Source: .*\n\n/, "");
  assert.equal(namesIn(project).length, 1);
  return `${result.failure.reason}: ${result.failure.message}`;
}

Deno.test("a page is saved under its title, with its source and a meta file", async () => {
  using project = new TempProject();
  await using site = new Site({ "/a": () => page("Retry: Rules & Limits") });
  const result = await run(project, confirmed(site.url("/a")));
  assert.deepEqual([result.code, result.stdout], [0, `created    ${OUT}/retry-rules-limits.md\n`]);
  assert.equal(
    project.read(`${OUT}/retry-rules-limits.md`),
    `# Retry: Rules & Limits\n\n> Source: ${site.url("/a")}\n\nAbout Retry: Rules & Limits.\n`,
  );
  assert.deepEqual(metaOf(project, "retry-rules-limits"), {
    version: 1,
    source_url: site.url("/a"),
    retrieved_at_utc: "2026-05-04T03:02:01Z",
    handler: "generic",
    safety_precheck: {
      status: "overridden",
      blocked_reason_code: "loopback_target",
      host: "127.0.0.1",
      resolved_ips: ["127.0.0.1"],
    },
    method: "webfetch-fallback",
    status: "success",
    output_file: "retry-rules-limits.md",
  });
});

Deno.test("a blocked URL gets no request, and confirming another does not cover it", async () => {
  using project = new TempProject();
  await using site = new Site({ "/a": () => page("A"), "/b": () => page("B") });
  const result = await run(project, [site.url("/b"), ...confirmed(site.url("/a"))]);
  assert.equal(result.code, 1);
  assert.ok(result.stderr.includes(`--allow-private '${site.url("/b")}'`));
  assert.deepEqual(site.requests.map(({ path }) => path), ["/a"]);
  const meta = metaOf(project, `127-0-0-1-${site.port}-b`);
  assert.deepEqual(
    [meta.status, meta.method, meta.output_file, meta.failure_reason, meta.safety_precheck.status],
    ["failed", "none", "", "url_safety_blocked", "blocked"],
  );
});

Deno.test("on a terminal each private URL is asked about, and the default is to skip", async () => {
  using project = new TempProject();
  await using site = new Site({ "/a": () => page("A"), "/b": () => page("B") });
  const result = await run(project, [site.url("/a"), site.url("/b")], { answers: ["", "y"] });
  assert.equal(result.code, 1);
  assert.deepEqual(site.requests.map(({ path }) => path), ["/b"]);
});

Deno.test("a file URL is blocked without a question and cannot be confirmed", async () => {
  using project = new TempProject({ "secret.txt": "secret" });
  const url = `file://${project.path("secret.txt")}`;
  const { json, stderr } = await run(project, [url, "--json"], { answers: ["y"] });
  assert.match(json.results[0].failure.message, /non_http_scheme/);
  assert.doesNotMatch(stderr, /Override/);
  const [result] = await gather([url], { outputDir: project.path("out"), allowPrivate: [url] });
  assert.equal(result.failure?.reason, "url_safety_blocked");
});

Deno.test("each redirect is checked again, and links resolve against the last address", async () => {
  using project = new TempProject();
  await using inner = new Site({ "/d/b": () => page("B", '<a href="c">next</a>') });
  await using site = new Site({ "/a": redirect(inner.url("/d/b")) });
  const blocked = await run(project, confirmed(site.url("/a")));
  assert.deepEqual([blocked.code, inner.requests.length], [1, 0]);
  assert.ok(blocked.stderr.includes(`--allow-private '${inner.url("/d/b")}'`));
  await run(project, [...confirmed(site.url("/a")), ...allowing(inner.url("/d/b"))]);
  assert.deepEqual(namesIn(project), ["b.md", "b.meta.yaml"]);
  assert.ok(project.read(`${OUT}/b.md`).includes(`[next](${inner.url("/d/c")})`));
  assert.equal(metaOf(project, "b").final_url, inner.url("/d/b"));
});

Deno.test("redirects that loop, leave HTTP or hide in a refresh tag are stopped", async () => {
  assert.match(await gathered(redirect("/it")), /more than 10 times/);
  assert.match(await gathered(redirect("data:,x")), /^url_safety_blocked.*non_http_scheme/);
  const signpost = '<meta http-equiv="refresh" content="0;URL=other"><p>Redirecting</p>';
  assert.match(await gathered(() => typed("text/html", signpost)), /redirects to http.*\/other\./);
});

Deno.test("the connection goes to the checked address, and the name is resolved once", async () => {
  using project = new TempProject();
  await using site = new Site({ "/a": () => page("A") });
  // No resolver knows a name under .invalid, so only the pinned address can reach the server.
  const url = `http://pinned.invalid:${site.port}/a`;
  const asked: string[] = [];
  const resolve = (host: string) => (asked.push(host), Promise.resolve(["127.0.0.1"]));
  const [result] = await gather([url], { outputDir: project.root, allowPrivate: [url], resolve });
  assert.equal(result.status, "success");
  assert.deepEqual(asked, ["pinned.invalid"]);
  assert.equal(site.requests[0].headers.get("host"), `pinned.invalid:${site.port}`);
});

Deno.test("a password goes to its own origin and into no file", async () => {
  using project = new TempProject();
  await using other = new Site({ "/b": () => page("B") });
  await using site = new Site({ "/a": redirect(other.url("/b")) });
  const url = site.url("/a").replace("//", "//me:hunter2@");
  const result = await run(project, [url, ...allowing(site.url("/a"), other.url("/b")), "--json"]);
  assert.equal(site.requests[0].headers.get("authorization"), `Basic ${btoa("me:hunter2")}`);
  assert.equal(other.requests[0].headers.get("authorization"), null);
  const written = project.read(`${OUT}/b.md`) + project.read(`${OUT}/b.meta.yaml`);
  assert.doesNotMatch(written + result.stdout + result.stderr, /hunter2/);
});

Deno.test("an overridden URL is never sent to Tavily", async () => {
  using project = new TempProject();
  await using tavily = new FakeTavily();
  await using site = new Site({ "/a": () => page("A") });
  assert.equal((await run(project, confirmed(site.url("/a")), { env: tavily.env })).code, 0);
  assert.equal(tavily.requests.length, 0);
});

Deno.test("a URL that passes goes to Tavily first, and to our own fetch if that gives nothing", async () => {
  using project = new TempProject();
  await using tavily = new FakeTavily();
  await using site = new Site({ "/blank": () => page("Blank"), "/unknown": () => page("Unknown") });
  tavily.pages.set(site.url("/a"), { title: null, raw_content: "# Extracted\n\nBy Tavily." });
  tavily.pages.set(site.url("/blank"), { title: "Blank", raw_content: " \n" });
  // The real guard passes only public addresses, and no test may aim at one.
  const guard = () =>
    Promise.resolve({ status: "passed" as const, host: "", addresses: ["127.0.0.1"] });
  const options = createRun({ services: { tavily: tavily.endpoint } }, () => project.path(OUT));
  const targets = ["/a", "/blank", "/unknown"].map((path) => ({ url: site.url(path) }));
  const results = await gatherTargets(targets, { ...options, guard });
  assert.deepEqual(
    ["extracted", "blank", "unknown"].map((stem) => metaOf(project, stem).method),
    ["tavily-extract", "webfetch-fallback", "webfetch-fallback"],
  );
  assert.match(
    project.read(`${OUT}/extracted.md`),
    /^# Extracted\n\n> Source: \S+\n\nBy Tavily.\n$/,
  );
  assert.match(results[2].notes[0], /Failed to fetch url/);
  assert.deepEqual([site.received("/a").length, site.saw(tavily.token)], [0, false]);
});

Deno.test("text is decoded by its byte order mark, its header or its own declaration", async () => {
  const bytes = (...parts: (string | number[])[]) =>
    new Blob(parts.map((part) => typeof part === "string" ? part : new Uint8Array(part)));
  const cases: [string, Blob, string][] = [
    ["text/html; charset=Shift_JIS", bytes("<p>", [0x93, 0xfa, 0x96, 0x7b]), "日本"],
    ["text/html", bytes('<meta charset="euc-kr"><p>', [0xc7, 0xd1]), "한"],
    ["text/html", bytes('<meta content="text/html; charset=koi8-r"><p>', [0xc4, 0xc1]), "да"],
    ["text/html; charset=iso-8859-1", bytes('<meta charset="utf-8"><p>caf', [0xe9]), "café"],
    ["text/html; charset=iso-8859-1", bytes([0xef, 0xbb, 0xbf], "<p>café"), "café"],
    ["text/html; charset=nonsense", bytes("<p>café"), "café"],
    ["text/markdown", bytes([0xff, 0xfe, 0x68, 0, 0xe9, 0]), "hé"],
  ];
  for (const [type, body, text] of cases) {
    assert.equal(await gathered(() => typed(type, body)), `${text}\n`);
  }
});

Deno.test("Markdown, JSON, plain text and PDF keep their content", async () => {
  const markdown = "---\r\nid: 1\r\n---\r\n# Title\r\n\r\n* a_b <i>\r\n";
  assert.equal(
    await gathered(() => typed("text/plain", markdown), "/x.md"),
    "```yaml\nid: 1\n```\n\n* a_b <i>\n",
  );
  assert.equal(
    await gathered(() => typed("application/ld+json", '{"id": 12345678901234567890}')),
    '```json\n{"id": 12345678901234567890}\n```\n',
  );
  assert.equal(await gathered(() => typed("text/plain", "<b>\n```")), "````text\n<b>\n```\n````\n");
  const text = "BT /F 12 Tf 50 700 Td (First *line*) Tj 0 -14 Td (next) Tj 0 -40 Td (Second) Tj ET";
  assert.equal(
    await gathered(() => typed("application/octet-stream", pdf(new TextEncoder().encode(text)))),
    "<!-- page 1 -->\n\nFirst \\*line\\*\nnext\n\nSecond\n",
  );
});

Deno.test("compressed replies are read, and bombs and endless replies refused", async () => {
  const brotli = (data: Uint8Array | string) =>
    brotliCompressSync(data, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });
  for (
    const [encoding, pack] of Object.entries({ gzip: gzipSync, deflate: deflateSync, br: brotli })
  ) {
    const reply = (data: Uint8Array | string) => () =>
      typed("text/html", pack(data), { "content-encoding": encoding });
    assert.equal(await gathered(reply("<p>Packed")), "Packed\n");
    assert.match(await gathered(reply(new Uint8Array(17 << 20))), /^too_large.*16 MiB/);
  }
  assert.match(await gathered(endless), /^too_large/);
  const bomb = pdf(new Uint8Array(129 << 20));
  assert.match(await gathered(() => typed("application/pdf", bomb)), /limit of 128 MiB/);
});

Deno.test("a reply with no usable text is a failure that leaves only a meta file", async () => {
  assert.match(await gathered(() => new Response("Gone", { status: 404 })), /^not_found.*404/);
  const shell = '<title>App</title><div id="root"></div><noscript>Enable scripts</noscript>';
  assert.match(await gathered(() => typed("text/html", shell)), /^empty_content/);
  assert.match(await gathered(() => typed("text/plain", " \n")), /^empty_content/);
  assert.match(await gathered(() => typed("image/png", "\x89PNG")), /^unsupported_content/);
  assert.match(
    await gathered(() => typed("application/pdf", "%PDF-1.4 torn")),
    /Cannot read the PDF/,
  );
  assert.match(await gathered(() => typed("text/html", "<div>".repeat(10_000))), /limit of 512/);
});

Deno.test("a reply that stalls or breaks off is a failure, not a partial file", async () => {
  using project = new TempProject();
  const length = "content-length: 99\r\n";
  const replies = [
    { name: "stalls", length, ending: false },
    { name: "stalls-with-no-length", length: "", ending: false },
    { name: "breaks", length, ending: true },
  ];
  for (const { name, length, ending } of replies) {
    using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const url = `http://127.0.0.1:${listener.addr.port}/${name}`;
    const timeoutMs = ending ? 30_000 : 500;
    const pending = gather([url], { outputDir: project.root, allowPrivate: [url], timeoutMs });
    using connection = await listener.accept();
    await connection.read(new Uint8Array(4096));
    const head = `HTTP/1.1 200 OK\r\ncontent-type: text/plain\r\n${length}\r\n`;
    await connection.write(new TextEncoder().encode(`${head}The first half`));
    if (ending) await connection.closeWrite();
    const [{ failure }] = await pending;
    assert.match(failure!.message, ending ? /Cannot fetch from/ : /within 0.5 s/);
  }
  assert.deepEqual(namesIn(project, ".").filter((name) => name.endsWith(".md")), []);
});

Deno.test("large replies that take turns all arrive whole", async () => {
  using project = new TempProject();
  const paths = Array.from({ length: 8 }, (_, index) => `/large${index}`);
  const reply = () => typed("text/markdown", `${"a".repeat(5 << 20)} end`);
  await using site = new Site(Object.fromEntries(paths.map((path) => [path, reply])));
  const urls = paths.map((path) => site.url(path));
  const results = await gather(urls, { outputDir: project.root, allowPrivate: urls });
  const endings = results.map(({ output }) => Deno.readTextFileSync(output!).slice(-6));
  assert.deepEqual(endings, paths.map(() => "a end\n"));
});

Deno.test("fifty URLs are in flight at once", async () => {
  using project = new TempProject();
  const allArrived = Promise.withResolvers<void>();
  await using site = new Site();
  site.override("/", async ({ path, index }) => {
    if (index === 49) allArrived.resolve();
    await allArrived.promise;
    return page(path);
  });
  const urls = Array.from({ length: 50 }, (_, index) => site.url(`/${index}`));
  const progress: number[] = [];
  const onProgress = (done: number) => progress.push(done);
  const results = await gather(urls, { outputDir: project.root, allowPrivate: urls, onProgress });
  allArrived.resolve();
  assert.deepEqual(
    results.map(({ url, status }) => [url, status]),
    urls.map((url) => [url, "success"]),
  );
  assert.deepEqual(progress, [...Array(51).keys()]);
});
