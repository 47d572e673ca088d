import assert from "node:assert/strict";
import { search } from "../../../skills/gather/mod.ts";
import { FakeExa, FakeTavily } from "../../support/fake_search.ts";
import { json } from "../../support/fake_server.ts";
import { TempProject } from "../../support/project.ts";
import { namesIn, run } from "./_support.ts";

Deno.test("the wording of a query, or a flag, decides its route", async () => {
  using project = new TempProject();
  const routes: [string, string, ...string[]][] = [
    ["Tavily", "best hiking trails"],
    ["Tavily", "code of conduct examples"],
    ["Tavily", "how to remove rust from a pan"],
    ["Tavily", "gothic architecture in Java"],
    ["Tavily", "trusted marketing reporters"],
    ["Tavily", "elections of 2025"],
    ["Tavily, time range year", "elections of 2026"],
    ["Tavily, time range day", "latest today"],
    ["Tavily, time range month", "latest films this month"],
    ["Tavily, topic news, time range week", "recent headlines"],
    ["Tavily, topic finance", "earnings report"],
    ["Tavily, topic news", "python stock", "--news"],
    ["Tavily, advanced depth, time range week", "latest stock news", "--deep"],
    ["Tavily", "latest python news", "--topic", "general", "--time-range", "any"],
    ["Tavily", "code golf", "--backend", "tavily"],
    ["Exa, 5000 tokens", "code retry with backoff"],
    ["Exa, 5000 tokens", "Rust borrow checker"],
    ["Exa, 5000 tokens", "library for dates"],
    ["Exa, 3000 tokens", "python os.walk"],
    ["Exa, 10000 tokens", "react vs angular"],
    ["Exa, 10000 tokens", "microservices architecture"],
    ["Exa, 15000 tokens", "django caching, sharding, queues and tracing"],
    ["Exa, time range day, 2000 tokens", "knots", "--tokens", "2000", "--time-range", "day"],
  ];
  for (const [route, query, ...flags] of routes) {
    const { stderr } = await run(project, ["--search", ...flags, query, "--if-no-key", "skip"]);
    assert.equal(stderr.split("\n")[0], `Route: ${route}`, query);
  }
  for (const args of [["--tokens", "999", "x"], ["--news", "code", "x"], ["code"]]) {
    assert.equal((await run(project, ["--search", ...args])).code, 2);
  }
});

Deno.test("a web search sends every word and prints results that stay text", async () => {
  using project = new TempProject();
  await using tavily = new FakeTavily();
  tavily.answer = "Prices rose.";
  tavily.results = [
    { title: "Up [again]", url: "https://a.example/x_(y)", content: "More\x1b[2J" },
    { title: null, url: "https://b.example/", content: "Less" },
  ];
  const { stdout } = await run(project, ["--search", "tea", "prices", "today"], {
    env: tavily.env,
  });
  assert.deepEqual(JSON.parse(tavily.requests[0].body), {
    query: "tea prices today",
    search_depth: "basic",
    max_results: 5,
    include_answer: true,
    topic: "finance",
    time_range: "day",
  });
  const expected = [
    "## Search Results: tea prices today\n\nPrices rose.",
    "### 1. Up \\[again\\]\nMore\ufffd[2J\n- URL: https://a.example/x_(y)",
    "### 2. Untitled\nLess\n- URL: https://b.example/",
    "---\nSources:\n- [Up \\[again\\]](<https://a.example/x_(y)>)\n- [Untitled](https://b.example/)\n",
  ];
  assert.deepEqual([stdout, namesIn(project, ".")], [expected.join("\n\n"), []]);
});

Deno.test("a deep search prints the content it asked for", async () => {
  using project = new TempProject();
  await using tavily = new FakeTavily();
  tavily.results = [{
    title: "A",
    url: "https://a.example/",
    content: "Part",
    raw_content: "Whole",
  }];
  assert.match(
    (await run(project, ["--search", "--deep", "tea"], { env: tavily.env })).stdout,
    /> Whole/,
  );
  assert.equal(JSON.parse(tavily.requests[0].body).search_depth, "advanced");
  const { results } = await search("tea", { services: { tavily: tavily.endpoint }, deep: true });
  assert.equal(results[0].page, "Whole");
});

Deno.test("a code search needs only Exa's key, and its size follows the tokens", async () => {
  using project = new TempProject();
  await using exa = new FakeExa();
  const args = ["--search", "code", "retry loop", "--tokens", "1000"];
  const empty = await run(project, args, { env: exa.env });
  assert.equal(empty.stdout, "## Code Context: retry loop\n\n*Source: Exa*\n\nNo results\n");
  exa.results = [{ title: "A", url: "https://a.example/", text: "x".repeat(9000) }];
  const { json } = await run(project, [...args, "--json"], { env: exa.env });
  assert.equal(json.results[0].content.length, 800);
});

Deno.test("a refusal exits 1 with the service's words, once, and without the key", async () => {
  using project = new TempProject();
  await using tavily = new FakeTavily();
  const wrong = await run(project, ["--search", "tea"], {
    env: { ...tavily.env, TAVILY_API_KEY: "wrong-secret" },
  });
  assert.match(wrong.stderr, /401: Invalid Bearer \*\*\*. Check TAVILY_API_KEY/);
  for (const status of [429, 432]) {
    tavily.override("/search", () => json({ detail: { error: "Over the limit" } }, status));
    const { code, stderr } = await run(project, ["--search", "tea"], { env: tavily.env });
    assert.equal(code, 1);
    assert.match(stderr, /Over the limit. A rate limit or the plan's quota/);
  }
  assert.equal(tavily.requests.length, 3);
});

Deno.test("a missing key offers three choices on a terminal, and the commands otherwise", async () => {
  using project = new TempProject();
  await using tavily = new FakeTavily();
  const attempt = (answers?: string[]) =>
    run(project, ["--search", "tea"], { env: { TAVILY_API_URL: tavily.origin }, answers });
  const [piped, skipped, shown] = [await attempt(), await attempt(["2"]), await attempt(["3"])];
  assert.match(skipped.stderr, /1\. Configure now.*\n.*2\. Skip.*\n.*3\. Show setup/);
  assert.deepEqual(
    [piped, skipped, shown].map((
      { code, stderr },
    ) => [code, stderr.includes("export TAVILY_API_KEY=")]),
    [[3, true], [0, false], [0, true]],
  );
  assert.equal(tavily.requests.length, 0);
  assert.match((await attempt(["1", tavily.token])).stdout, /^## Search Results: tea/);
});

Deno.test("a query that is too long for Tavily is refused before it is sent", async () => {
  using project = new TempProject();
  await using tavily = new FakeTavily();
  const attempt = (length: number) =>
    run(project, ["--search", "t".repeat(length)], { env: tavily.env });
  assert.equal((await attempt(400)).code, 0);
  const { code, stderr } = await attempt(401);
  assert.deepEqual([code, tavily.requests.length], [2, 1]);
  assert.match(stderr, /Tavily takes at most 400/);
});
