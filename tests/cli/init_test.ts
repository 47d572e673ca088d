import assert from "node:assert/strict";
import { frontDoor } from "../../cli/front_door.ts";
import { loadSkill } from "../../cli/skills.ts";
import { TempProject } from "../support/project.ts";
import { capture, lorekit, repoPath, runInProcess } from "../support/run.ts";

const INSTRUCTIONS = `# Working here

- Never raise \`MAX_SEATS\` in \`src/plans.ts\` without telling billing, because invoices are capped.
`;

function project() {
  const made = new TempProject({
    "src/plans.ts": "export const MAX_SEATS = 5;\n",
    "CLAUDE.md": INSTRUCTIONS,
    ".claude/settings.json": "{}",
    ".github/CODEOWNERS": "",
  });
  made.commit();
  return made;
}

/** The front door at a terminal, with the skills in this process. */
function atTerminal(args, options) {
  return capture(options, (io) =>
    frontDoor(args, async (launch) => {
      const ran = await runInProcess(await loadSkill(launch.skill), launch.args, {
        cwd: launch.cwd,
      });
      launch.capture?.({ out: ran.stdout, err: ran.stderr });
      return ran.code;
    }, io));
}

Deno.test("init sets everything up, after which check and status find nothing", async () => {
  using shop = project();
  const run = (...args) => lorekit(args, { cwd: shop.root });
  assert.match((await run("status")).stdout, /Graph +not recorded yet\n +Next: lorekit init/);

  const { code, stdout, stderr } = await run("init", "--yes", "--drafts", "all");
  assert.equal(code, 0, stderr);
  assert.match(
    stdout,
    /\.harness\/knowledge\/\n +\d+ facts?[^]*\.knowl\/atoms\/\n +1 atom[^]*claude/,
  );
  assert.equal(
    shop.read(".github/workflows/lorekit.yml").replace(/[\w-]+\/lorekit@\S+/, "ACTION"),
    Deno.readTextFileSync(repoPath("examples/workflows/check.yml")).replace(
      /YOUR_ORG\S+/,
      "ACTION",
    ),
  );
  const check = await run("check", "--fail-on", "rule,outdated,possible,drift,new");
  assert.deepEqual([check.code, check.stdout.split("\n").length], [0, 2], check.stdout);

  shop.commit();
  assert.equal((await run("init", "--yes")).code, 0);
  assert.equal(shop.git("status", "--short"), "");
  shop.edit("src/plans.ts", "5", "6");
  const { findings, atoms } = (await run("status", "--json")).json;
  assert.deepEqual([findings.drifted, atoms], [1, { active: 1, toReview: 1, malformed: 0 }]);
});

Deno.test("with nobody to ask, init names the flag and changes nothing", async () => {
  using shop = project();
  const asked = async (...flags) => {
    const { code, stderr } = await atTerminal(["init", ...flags], { cwd: shop.root });
    return [code, /--\w+/.exec(stderr)?.[0]];
  };
  assert.deepEqual(await asked(), [3, "--hosts"]);
  assert.deepEqual(await asked("--hosts=none"), [3, "--workflow"]);
  assert.deepEqual(await asked("--hosts=none", "--workflow=no"), [3, "--drafts"]);
  assert.deepEqual(await asked("--hosts=vim"), [2, "--hosts"]);
  assert.deepEqual(await asked("--yes", "--action=x\ny"), [2, "--action"]);
  assert.equal(shop.git("status", "--short", "--ignored"), "");
});

Deno.test("at a terminal, init does only what the person agrees to", async () => {
  using shop = project();
  const args = ["init", "--action", "shop/lorekit@v1"];
  const { code, stdout } = await atTerminal(args, { cwd: shop.root, answers: ["n", "", "n"] });
  assert.equal(code, 0);
  assert.match(stdout, /knowl propose" shows 1 atom/);
  assert.match(shop.read(".github/workflows/lorekit.yml"), /uses: shop\/lorekit@v1\n/);
  assert.equal(shop.exists(".mcp.json"), false);
});
