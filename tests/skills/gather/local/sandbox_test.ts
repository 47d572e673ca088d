import assert from "node:assert/strict";
import { TempProject } from "../../../support/project.ts";
import { LAUNCHER_NAMES, lorekit } from "../../../support/run.ts";
import { assertSandbox } from "../../../support/sandbox.ts";
import { skill } from "../../../../skills/gather/command.ts";
import { parseCommand } from "../../../../lib/command/parse.ts";
import { OUT, Site } from "../_support.ts";

const FILES = { ".git/HEAD": "", "src/cart.ts": "export class Cart {}\n", browser: "#!/bin/sh\n" };

Deno.test("--local reads the project and writes the output folder, with no network or run", async () => {
  using project = new TempProject(FILES);
  await assertSandbox(["gather", "--local", "console error in the cart"], {
    cwd: project.path("src"),
    env: { TAVILY_API_KEY: "key", LOREKIT_BROWSER: project.path("browser") },
    allowed: [["read", project.path("src/cart.ts")], ["write", project.path(`${OUT}/a.md`)]],
    refused: [
      ["write", project.path("src/cart.ts")],
      ["run", project.path("browser")],
      ["env", "TAVILY_API_KEY"],
    ],
  });
});

Deno.test("debugging a page adds the browser, and still no network", async () => {
  using project = new TempProject(FILES);
  Deno.chmodSync(project.path("browser"), 0o755);
  await using site = new Site();
  await assertSandbox(["gather", "--local", "console error", "--page", site.url("/")], {
    cwd: project.root,
    env: { LOREKIT_BROWSER: project.path("browser") },
    allowed: [["run", project.path("browser")]],
    refused: [["net", String(site.port)], ["write", project.path("src/cart.ts")], ["env", "HOME"]],
  });
});

Deno.test("only a browser-debugging query with a page is granted the browser", () => {
  using project = new TempProject(FILES);
  const env = (name: string) => name === "LOREKIT_BROWSER" ? "./browser" : undefined;
  const page = "http://localhost:3000/";
  const rows: [string[], boolean][] = [
    [["console error"], false],
    [["tax rates", "--page", page], false],
    [[`who calls ${page}console/debug`], false],
    [[`error handling for ${page}api`], false],
    [["console error at file:///index.html"], false],
    [[`TypeError on ${page}.`], true],
    [[`the pay button does nothing at ${page}`], true],
    [["total is wrong", "--page", page], true],
    [["mobile viewport regression", "--page", page], true],
    [["结算页面报错", "--page", page], true],
  ];
  for (const [args, isGranted] of rows) {
    const invocation = parseCommand(skill.command, ["--local", ...args]);
    const { run, net } = skill.grant(invocation, { cwd: project.root, env });
    assert.deepEqual([args, run, net], [args, isGranted ? [project.path("browser")] : [], []]);
  }
});

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`from a subfolder the whole project is searched and parsed (${launcher})`, async () => {
    using project = new TempProject({
      ".git/HEAD": "",
      "docs/a.md": "",
      "src/cart.ts": "export class Cart {\n  total = 0;\n}\n",
    }, "lorekit, test ");
    const { json } = await lorekit(["gather", "--local", "total", "--json"], {
      cwd: project.path("docs"),
      launcher,
    });
    assert.equal(json.output, project.path(`${OUT}/local-total.md`));
    assert.match(project.read(`${OUT}/local-total.md`), /field `Cart\.total` at `src\/cart\.ts:2`/);
  });
}
