import assert from "node:assert/strict";
import { planLaunch } from "../../../cli/launch.ts";
import { withInvocation } from "../../../lib/skill.ts";
import { skill } from "../../../skills/gather/command.ts";
import { FakeGitHub } from "../../support/fake_github.ts";
import { FakeGoogle } from "../../support/fake_google.ts";
import { block, FakeNotion } from "../../support/fake_notion.ts";
import { FakeNotionPublished, published } from "../../support/fake_notion_published.ts";
import { FakeExa, FakeTavily } from "../../support/fake_search.ts";
import { FakeSlack } from "../../support/fake_slack.ts";
import { TempProject } from "../../support/project.ts";
import {
  capture,
  exec,
  type InProcessOptions,
  LAUNCHER_NAMES,
  lorekit,
  repoPath,
} from "../../support/run.ts";
import { assertSandbox } from "../../support/sandbox.ts";
import { testWithProgram } from "../../support/tools.ts";
import { allowing, confirmed, namesIn, OUT, page, pdf, Site, typed } from "./_support.ts";

const DOC = "https://docs.google.com/document/d/doc/edit";

/** What the front door would start. */
async function plan(args: string[], options: InProcessOptions) {
  const result = await capture(
    options,
    (io) =>
      withInvocation(skill.command, { args, io }, async (invocation) => {
        io.out(JSON.stringify(await planLaunch(skill, { args, invocation }, io)));
        return 0;
      }),
  );
  return result.json;
}

Deno.test("a service link opens the output folder and that service, and nothing else", async () => {
  using project = new TempProject({ ".git/config": "", "src/a.ts": "" });
  await using google = new FakeGoogle();
  await using slack = new FakeSlack();
  await assertSandbox(["gather", DOC], {
    cwd: project.root,
    env: { ...google.env, ...slack.env },
    allowed: [["write", project.path(`${OUT}/a.md`)], ["net", `${google.port}`], [
      "env",
      "GOOGLE_DOCS_URL",
    ]],
    refused: [
      ["read", project.path("src/a.ts")],
      ["read", project.path(".git/config")],
      ["write", project.path(".cwf/other")],
      ["net", `${slack.port}`],
      ["env", "SLACK_BOT_TOKEN"],
    ],
  });
});

Deno.test("a search reaches the one service of its route and no file", async () => {
  using project = new TempProject();
  await using tavily = new FakeTavily();
  await using exa = new FakeExa();
  await assertSandbox(["gather", "--search", "code", "retry"], {
    cwd: project.root,
    env: { ...tavily.env, ...exa.env },
    allowed: [["net", `${exa.port}`], ["env", "EXA_API_KEY"]],
    refused: [["net", `${tavily.port}`], ["env", "TAVILY_API_KEY"], [
      "write",
      project.path(`${OUT}/a.md`),
    ]],
  });
});

Deno.test("private ranges are denied, but for those of confirmed URLs, services and proxies", async () => {
  using project = new TempProject();
  await using site = new Site();
  const [cwd, url] = [project.root, site.url("/a")];
  const launches = [
    await plan([url], { cwd }),
    await plan([url], { cwd, answers: ["n"] }),
    await plan([url], { cwd, answers: ["y"] }),
    await plan(confirmed(`http://localhost:${site.port}/`), { cwd }),
    await plan([url], { cwd, env: { TAVILY_API_URL: site.origin } }),
    await plan([url], { cwd, env: { https_proxy: `127.0.0.1:${site.port}` } }),
  ];
  const denies = (range: string) => launches.map(({ grant }) => grant.deny.net.includes(range));
  assert.deepEqual(denies("127.0.0.0/8"), [true, true, false, false, false, false]);
  assert.deepEqual(denies("169.254.0.0/16"), Array(6).fill(true));
  assert.ok(launches[2].args.includes(`--allow-private=${url}`));
  assert.equal(site.requests.length, 0);
});

Deno.test("the front door asks for another folder when one cannot be made", async () => {
  using project = new TempProject({ taken: "a file" });
  const { grant } = await plan([DOC, "-o", "taken/sub"], { cwd: project.root, answers: ["other"] });
  assert.deepEqual(grant.write, [project.path("other")]);
});

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`every handler works from stdin and on refresh under the ${launcher} launcher`, async () => {
    using project = new TempProject({ ".git/HEAD": "", "src/a.ts": "" });
    await using site = new Site({ "/a": () => page("A") });
    await using google = new FakeGoogle();
    await using slack = new FakeSlack();
    await using notion = new FakeNotionPublished();
    await using github = new FakeGitHub();
    await using official = new FakeNotion();
    const text = new TextEncoder().encode("BT /F 12 Tf 50 700 Td (Text) Tj ET");
    site.routes["/c"] = () => typed("application/pdf", pdf(text));
    google.files.set("id", { exports: { csv: "a\n1" } });
    const urls = [
      site.url("/a"),
      site.url("/c"),
      official.addPage({ title: "Shared", blocks: [block("paragraph", "Text")] }).url,
      "https://docs.google.com/spreadsheets/d/id",
      slack.addThread("C1", "1700000000.000100", [{ text: "Hello" }]),
      notion.addPage("Page", [published("text", "Text")]).url,
      "https://github.com/acme/shop",
    ];
    const env = { ...google.env, ...slack.env, ...notion.env, ...official.env, ...github.env };
    const options = { cwd: project.path("src"), env, launcher };
    const stdin = `${urls.join(" and ")}, not ${site.url("/b")}`;
    const first = await lorekit(["gather", ...allowing(urls[0], urls[1])], { ...options, stdin });
    assert.deepEqual([first.code, site.received("/b")], [1, []], first.stderr);
    assert.equal(namesIn(project).length, 15, first.stderr);
    const again = await lorekit(["gather", "--refresh", ...allowing(urls[0], urls[1])], options);
    assert.match(again.stderr, /7 sources: 7 unchanged/);
  });

  Deno.test(`a link planted as .cwf moves no write under the ${launcher} launcher`, async () => {
    using project = new TempProject({ ".git/HEAD": "" });
    using outside = new TempProject();
    await using site = new Site({ "/a": () => page("A") });
    Deno.symlinkSync(outside.root, project.path(".cwf"));
    const args = ["gather", ...confirmed(site.url("/a"))];
    const fallen = await lorekit(args, { cwd: project.root, launcher });
    assert.equal(fallen.stdout, "created    gather-output/a.md\n", fallen.stderr);
    const named = await lorekit([...args, "-o", OUT], { cwd: project.root, launcher });
    assert.match(named.stderr, /symbolic link/);
    assert.deepEqual(namesIn(outside, "."), []);
  });
}

Deno.test("started by hand with the least permissions, the script works and sees a planted link", async () => {
  using project = new TempProject();
  using outside = new TempProject();
  await using site = new Site({ "/a": () => page("A") });
  const flags = [`--allow-read=${OUT}`, `--allow-write=${OUT}`, "--allow-net", "--ignore-env"];
  const args = [
    "run",
    "-q",
    ...flags,
    repoPath("skills/gather/main.ts"),
    ...confirmed(site.url("/a")),
  ];
  const plain = await exec(Deno.execPath(), args, { cwd: project.root });
  assert.equal(plain.stdout, `created    ${OUT}/a.md\n`, plain.stderr);
  project.remove(".cwf");
  Deno.symlinkSync(outside.root, project.path(".cwf"));
  assert.notEqual((await exec(Deno.execPath(), args, { cwd: project.root })).code, 0);
  assert.deepEqual(outside.snapshot(), {});
});

Deno.test("a denied range holds even against a confirmed URL, and ends without a stack", async () => {
  using project = new TempProject();
  await using site = new Site();
  const flags = [
    "--allow-read=.",
    "--allow-write=.",
    "--allow-net",
    "--deny-net=127.0.0.0/8",
    "--ignore-env",
  ];
  for (const url of [site.url("/"), `https://app.localhost:${site.port}/`]) {
    const args = ["run", "-q", ...flags, repoPath("skills/gather/main.ts"), ...confirmed(url)];
    const { code, stderr } = await exec(Deno.execPath(), args, { cwd: project.root });
    assert.deepEqual([code, site.requests], [2, []], stderr);
    assert.match(stderr, /^lorekit: Missing permission: .*--allow-net/);
  }
});

testWithProgram(
  "openssl",
  "HTTPS is pinned too, and the certificate must fit the name",
  async (openssl) => {
    using project = new TempProject();
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
    for (
      const rest of [
        "-subj /CN=authority -keyout ca.key -out ca.pem",
        "-subj /CN=site -keyout site.key -out site.pem -CA ca.pem -CAkey ca.key " +
        "-addext subjectAltName=DNS:pinned.localhost -addext basicConstraints=CA:FALSE",
      ]
    ) await exec(openssl, `${request} ${rest}`.split(" "), { cwd: project.root });
    const tls = { cert: project.read("site.pem"), key: project.read("site.key") };
    await using server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, ...tls, onListen() {} },
      () => page("A"),
    );
    const urls = ["pinned", "other"].map((name) =>
      `https://${name}.localhost:${server.addr.port}/`
    );
    // A proxy would resolve the name itself, so it must not be used.
    await using proxy = new Site();
    const env = { NODE_EXTRA_CA_CERTS: project.path("ca.pem"), HTTPS_PROXY: proxy.origin };
    for (const launcher of LAUNCHER_NAMES) {
      const result = await lorekit(["gather", ...confirmed(...urls), "--json"], {
        cwd: project.root,
        env,
        launcher,
      });
      const [pinned, other] = result.json.results;
      assert.equal(pinned.status, "success", result.stderr);
      assert.match(other.failure.message, /cert/i);
      assert.equal(proxy.requests.length, 0);
    }
  },
);
