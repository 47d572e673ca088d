import assert from "node:assert/strict";
import { TempProject } from "../../support/project.ts";
import { confirmed, namesIn, OUT, page, run, Site } from "./_support.ts";

const SECRET = "made-up-0a1b2c3d4e5f";

function everythingIn(project: TempProject) {
  return namesIn(project).map((name) => name + project.read(`${OUT}/${name}`)).join("\n");
}

Deno.test("a credential in an address reaches the server and no saved file", async () => {
  using project = new TempProject();
  await using site = new Site({ "/a": () => page("Report", `Signed in with ${SECRET}`) });
  const ends = [
    "?access_token=",
    "?id=7&X-Amz-Signature=",
    "?key=",
    "#id_token=",
    "?to=%2Fb%3FapiKey%3D",
  ];
  const urls = ends.map((end) => site.url(`/a${end}${SECRET}`));
  const failing = [site.url(`/gone?token=${SECRET}`), site.url(`/gone/ghp_${"a1".repeat(18)}`)];
  const { json } = await run(project, [
    ...confirmed(...urls, ...failing),
    site.url(`/blocked?sig=${SECRET}`),
    "--json",
  ]);
  assert.equal(json.results.filter((it: { status: string }) => it.status === "success").length, 5);
  assert.ok(site.requests.some(({ url }) => url.searchParams.get("access_token") === SECRET));
  assert.doesNotMatch(everythingIn(project), /0a1b2c|a1a1a1/);
  assert.match(everythingIn(project), /\?id=7&X-Amz-Signature=REDACTED-[\da-f]{6}\n/);
});

Deno.test("the links of a page lose their credentials, and its examples stay", async () => {
  using project = new TempProject();
  const examples =
    "https://api.example/?token=YOUR_ACCESS_TOKEN&key=name postgres://user:pass@db/x";
  await using site = new Site({
    "/a": () => page("API", `<a href="/f?token=${SECRET}">File</a> <code>${examples}</code>`),
  });
  const { stderr } = await run(project, confirmed(site.url("/a")));
  assert.ok(project.read(`${OUT}/api.md`).includes(examples));
  assert.doesNotMatch(everythingIn(project), /0a1b2c/);
  assert.match(stderr, /saved as REDACTED/);
});

Deno.test("sources that differ in a token stay apart, and are fetched again only by their whole URL", async () => {
  using project = new TempProject();
  await using site = new Site({ "/s": () => page("Shared") });
  const urls = ["one", "two"].map((token) => site.url(`/s?token=${token}`));
  await run(project, confirmed(...urls));
  const refreshed = await run(project, ["--refresh", "--json"]);
  assert.deepEqual([refreshed.code, refreshed.json.results, refreshed.json.skipped.length], [
    0,
    [],
    2,
  ]);
  assert.match((await run(project, [`${OUT}/shared.md`])).stderr, /give the whole URL/);
  assert.equal(site.requests.length, 2);
  assert.equal((await run(project, confirmed(urls[1]))).stdout, `unchanged  ${OUT}/shared-2.md\n`);
});
