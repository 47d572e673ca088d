import assert from "node:assert/strict";
import { TempProject } from "../../../support/project.ts";
import { LAUNCHER_NAMES, lorekit, lorekitArgs, spawn } from "../../../support/run.ts";
import { testWithProgram } from "../../../support/tools.ts";
import { metaOf, namesIn, OUT, run, Site, typed } from "../_support.ts";
import { BROWSERS, processesNaming, SHOP, shopSite } from "./_shop.ts";

const PATH = Deno.env.get("PATH")!;

function sizeOf(png: Uint8Array) {
  const view = new DataView(png.buffer);
  return [view.getUint32(16), view.getUint32(20)];
}

function assertNothingLeft(project: TempProject) {
  assert.deepEqual(namesIn(project, `${OUT}/debug`).filter((name) => name.startsWith(".")), []);
  assert.deepEqual(processesNaming(project.root), []);
}

for (const launcher of LAUNCHER_NAMES) {
  testWithProgram(
    BROWSERS,
    `a page's faults are traced to their sources (${launcher})`,
    async () => {
      using project = new TempProject(SHOP);
      using home = new TempProject();
      await using site = shopSite();
      const args = launcher === "worker"
        ? [`console error on ${site.url("/")}`]
        : ["cart is broken", "--page", site.url("/")];
      const { json, code } = await lorekit(["gather", "--local", ...args, "--json"], {
        cwd: project.root,
        env: { TMPDIR: home.root, XDG_CONFIG_HOME: home.root },
        launcher,
      });
      assert.deepEqual([code, json.browser.limitation], [0, undefined]);
      assert.deepEqual(json.browser.suspects.toSorted(), [
        "public/index.html",
        "public/js/cart.js",
        "public/shop.css",
        "src/tax.ts",
        "src/user.ts",
      ]);

      assert.deepEqual(json.files.slice(0, 2).map(({ path }) => path), [
        "public/js/cart.js",
        "src/tax.ts",
      ]);

      const { folder } = json.browser;
      assert.match(folder, /^\.cwf\/projects\/debug\/\d{8}T\d{6}Z-c/);
      const png = (name: string) => Deno.readFileSync(project.path(`${folder}/${name}.png`));
      assert.deepEqual([sizeOf(png("desktop")), sizeOf(png("mobile"))], [[1280, 800], [390, 844]]);
      const log = (name: string) => project.read(`${folder}/${name}.txt`);
      assert.match(log("console"), /^\[desktop, mobile\] console\.log: ready now \{items: 2\}$/m);
      assert.match(log("errors"), /Uncaught ReferenceError: order is not defined/);
      assert.match(log("failed-requests"), /HTTP 500: GET \S+\/api\/prices/);
      assert.doesNotMatch(log("failed-requests"), /favicon/);
      assert.equal(log("mobile-snapshot"), 'heading "Your cart"\nbutton "Pay" disabled\n');

      for (const report of [project.read(json.output), project.read(`${folder}/report.md`)]) {
        assert.match(report, /2\. Opened the page in a new desktop tab/);
        assert.match(
          report,
          /`public\/js\/cart\.js:4` \(by its URL\)\n.*before `textContent` is null/,
        );
        assert.match(report, /`src\/tax\.ts:3` \(through a source map\)\n.*`order` is misspelt/);
        assert.match(report, /`src\/user\.ts:2` \(through a source map\)/);
        assert.match(report, /in promise.*JSON.*\n(?!.*index\.html:1`)/);
        assert.match(report, /HTTP 500.*\n.*`public\/js\/cart\.js:3`/);
        assert.match(report, /HTTP 404.*logo\.png.*\n.*`public\/index\.html:6`/);
        assert.match(report, /div\.banner` \(mobile\)\n.*`public\/shop\.css:2`/);
      }
      assert.match(project.read(json.output), /mobile\.png[^]*<!-- AGENT_COMPLETE -->\n$/);
      for (const [name, text] of Object.entries(SHOP)) assert.equal(project.read(name), text);
      assert.deepEqual(namesIn(home, ""), []);
      assertNothingLeft(project);
    },
  );

  testWithProgram(BROWSERS, `Ctrl-C leaves no browser and no profile (${launcher})`, async () => {
    using project = new TempProject(SHOP);
    const asked = Promise.withResolvers<void>();
    await using site = new Site({
      "/": () => (asked.resolve(), typed("text/html", "<script>while (true);</script>")),
    });
    const args = ["gather", "--local", "page hangs", "--page", site.url("/")];
    const child = spawn(Deno.execPath(), lorekitArgs(args, launcher), { cwd: project.root });
    await child.stdin.close();
    await Promise.race([asked.promise, child.status]);
    assert.notDeepEqual(processesNaming(project.root), []);
    child.kill("SIGINT");
    const { code, stderr } = await child.output();
    assert.deepEqual([code, new TextDecoder().decode(stderr)], [130, ""]);
    assertNothingLeft(project);
  });
}

testWithProgram(BROWSERS, "a page that hangs is given up, and its loop is found", async () => {
  const html =
    "<script>\nconsole.error('last words');\nonload = () => setTimeout(() => { for (;;); });\n</script>";
  using project = new TempProject({ "index.html": html });
  await using site = new Site({ "/": () => typed("text/html", html) });
  const args = ["--local", "page hangs", "--page", site.url("/"), "--json"];
  const { json, code } = await run(project, args, { env: { PATH } });
  assert.equal(code, 0);
  assert.match(json.browser.limitation, /desktop visit was cut short: the page did not answer/);
  assert.match(project.read(`${json.browser.folder}/errors.txt`), /last words/);
  assert.match(project.read(json.output), /keeps the page from answering.*\n.*`index\.html:3`/);
  assertNothingLeft(project);
});

testWithProgram(BROWSERS, "a server that is down is named as the cause", async (browser) => {
  using project = new TempProject(SHOP);
  const site = new Site();
  await site[Symbol.asyncDispose]();
  const page = site.url("/").replace("//", "//me:hunter2@");
  const { json } = await run(project, ["--local", "blank page", "--page", page, "--json"], {
    env: { PATH, LOREKIT_BROWSER: browser },
  });
  assert.match(json.browser.limitation, /could not be loaded \(net::ERR_CONNECTION_REFUSED\)/);
  assert.match(project.read(json.output), /Hypothesis: No server is at this address/);
  const written = Object.values(project.snapshot(OUT)).map((it) => new TextDecoder().decode(it));
  assert.doesNotMatch(written.join(""), /hunter2/);
  assertNothingLeft(project);
});

testWithProgram(
  BROWSERS,
  "after a kill the browser quits, and the next run removes its profile",
  async () => {
    using project = new TempProject(SHOP);
    const asked = Promise.withResolvers<void>();
    await using site = new Site({
      "/": () => (asked.resolve(), typed("text/html", "<script>while (true);</script>")),
    });
    const args = ["--local", "page hangs", "--page", site.url("/")];
    const child = spawn(Deno.execPath(), lorekitArgs(["gather", ...args], "worker"), {
      cwd: project.root,
    });
    await child.stdin.close();
    await Promise.race([asked.promise, child.status]);
    const again = () => run(project, args, { env: { PATH, LOREKIT_BROWSER: "false" } });
    await again();
    assert.equal(namesIn(project, `${OUT}/debug`).length, 1, "a profile in use is kept");
    child.kill("SIGKILL");
    await child.output();
    for (let tries = 0; tries < 200 && processesNaming(project.root).length > 0; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    await again();
    assertNothingLeft(project);
  },
);

Deno.test("without a browser the search goes on and states the limitation", async () => {
  using project = new TempProject(SHOP);
  const args = ["--local", "cart error", "--page", "http://localhost:1/", "--json"];
  const { json, code, stderr } = await run(project, args);
  assert.deepEqual([code, json.files.some(({ path }) => path === "public/js/cart.js")], [0, true]);
  const meta = metaOf(project, "local-cart-error");
  for (const text of [stderr, project.read(json.output), meta.browser_limitation]) {
    assert.match(text, /no browser was found\. Install Chromium, or set LOREKIT_BROWSER/);
  }
  assert.equal(project.exists(`${OUT}/debug`), false);
});

const BROKEN_BROWSERS: [string, string, RegExp][] = [
  ["crashes", "#!/bin/sh\necho no display >&2; sleep 0.2; exit 3", /ended with code 3: no display/],
  ["never answers", "#!/bin/sh\nwhile :; do sleep 0.1; done", /did not answer within 1 s/],
  ["cannot be run", "#!/no/such/shell", /did not start/],
];

for (const [what, script, limitation] of BROKEN_BROWSERS) {
  testWithProgram(
    "sh",
    `a browser that ${what} is a limitation, and is not left behind`,
    async () => {
      using project = new TempProject({ ...SHOP, browser: script });
      Deno.chmodSync(project.path("browser"), 0o755);
      const args = ["--local", "cart error", "--page", "http://localhost:1/", "--json"];
      const timeout = what === "never answers" ? ["--timeout", "1"] : [];
      const { json } = await run(project, [...args, ...timeout], {
        env: { PATH, LOREKIT_BROWSER: "./browser" },
      });
      assert.match(json.browser.limitation, limitation);
      assertNothingLeft(project);
    },
  );
}
