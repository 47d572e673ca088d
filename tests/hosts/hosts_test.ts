/** The makers' own hosts, from the folder that `LOREKIT_HOSTS` names. `deno task hosts` installs them. */

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { shellWord } from "../../cli/deno_command.ts";
import { KnowlProject, PAY } from "../skills/knowl/project.ts";
import { TempProject } from "../support/project.ts";
import { exec, lorekit, repoPath } from "../support/run.ts";
import { findProgram } from "../support/tools.ts";
import { DRIVERS } from "./drivers.ts";

const PROMPT = "Let customers get refunds in cash";
const ATOMS = [
  ["constraint", "Amounts are whole cents", "Never keep money in a float."],
  ["fact", "Refunds are never in cash", "They go back to the card that paid."],
  ["fact", "The fee is two percent", "It is 0.02 of the amount.", "--evidence=src/pay.ts#fee"],
  ["fact", "The old client is frozen", "Add nothing to this folder.", "--path=legacy"],
];

/** A project that has been set up for `hosts`, and a home that holds nothing but `lorekit`. */
async function prepare(hosts: string[]) {
  const project = await KnowlProject.create({ "src/pay.ts": PAY, "legacy/old.ts": "let old;\n" });
  for (const [category, title, content, ...flags] of ATOMS) {
    await project.json(
      "store",
      "--category",
      category,
      "--title",
      title,
      "--content",
      content,
      ...flags,
    );
  }
  await project.json("config", "set", "impact.enabled", "true");
  const { denoDir } = (await exec(Deno.execPath(), ["info", "--json"], { cwd: project.root })).json;
  const front = [
    Deno.execPath(),
    "run",
    "-qA",
    "--config",
    repoPath("deno.json"),
    repoPath("cli/main.ts"),
  ];
  const home = new TempProject({
    // Some hosts start a server with few variables, and Deno could not fill a new cache offline.
    "bin/lorekit": `#!/bin/sh\nexport DENO_DIR=${shellWord(denoDir)}\nexec ${
      front.map(shellWord).join(" ")
    } "$@"\n`,
  });
  Deno.chmodSync(home.path("bin/lorekit"), 0o755);
  const PATH = [home.path("bin"), dirname(findProgram("node")!), "/usr/bin:/bin:/usr/sbin:/sbin"]
    .join(":");
  for (const host of hosts) {
    const { code, stderr } = await lorekit(["setup", host], { cwd: project.root, env: { PATH } });
    assert.equal(code, 0, stderr);
  }
  project.commit();
  // The first start of the server fills Deno's cache, which a host would not wait for.
  await lorekit(["knowl", "serve"], { cwd: project.root });
  return {
    project,
    home,
    env: { PATH, HOME: home.root, DENO_DIR: denoDir, DENO_NO_UPDATE_CHECK: "1" },
  };
}

function testHost(
  host: string,
  how: string,
  { setUp = [host], args = [] as string[], folder = "." } = {},
) {
  const installed = Deno.env.get("LOREKIT_HOSTS");
  const program = join(installed ?? "", "node_modules", DRIVERS[host].program);
  const ignore = !installed || !findProgram("node") || !isFile(program);
  const absent = ignore ? ' (not installed: see "deno task hosts")' : "";
  Deno.test(
    `${host} lists the tools, is briefed and is denied ${how}${absent}`,
    { ignore },
    async () => {
      const { project, home, env } = await prepare(setUp);
      using _project = project, _home = home;
      const session = [
        Deno.execPath(),
        "run",
        "-qA",
        "--no-config",
        repoPath("tests/hosts/session.ts"),
      ];
      // The namespace has nothing but loopback, which is what keeps the host offline.
      const turn = await new Deno.Command(findProgram("unshare")!, {
        args: [
          "-rn",
          "sh",
          "-c",
          'ip link set lo up && exec "$@"',
          "sh",
          ...session,
          host,
          program,
          PROMPT,
          ...args,
        ],
        cwd: project.root,
        clearEnv: true,
        env: { ...env, AGENT_FOLDER: folder },
        stderr: "inherit",
      }).output();
      const { code, output, requests } = JSON.parse(new TextDecoder().decode(turn.stdout));
      assert.equal(code, 0, output);
      assertTold(host, requests);
      assert.match(project.read(join(folder, "src/pay.ts")), /LIMIT = 4[^]*0\.05/);
    },
  );
}

/** Each request holds the whole conversation, so the first that has a text shows when it came. */
function assertTold(host: string, requests: string[]) {
  const { findTools, goesOn } = DRIVERS[host];
  const calls = findTools ? 6 : 5;
  const heard = (text: string) => ({
    afterCalls: requests.findIndex((request) => request.includes(text)),
    times: requests.at(-1)!.split(text).length - 1,
  });
  // A host does not hold its first request back for a server that is still starting.
  assert.ok(/(lorekit[_-]+|"name":")knowl_query/.test(requests.at(-1)!), "no tool is listed");
  assert.ok(requests[0].includes("organized-feedback"), "no skill is listed");
  assert.deepEqual({
    start: heard("Never keep money in a float"),
    prompt: heard("They go back to the card"),
    denial: heard("has changed since you read it"),
    undermined: heard("- return amount * 0.02;"),
    newFile: heard("Add nothing to this folder"),
    stop: heard("Before you stop").afterCalls,
    requests: requests.length,
  }, {
    start: { afterCalls: 0, times: 1 },
    prompt: { afterCalls: 0, times: 1 },
    denial: { afterCalls: 2, times: 1 },
    undermined: { afterCalls: 4, times: 1 },
    newFile: { afterCalls: 5, times: 1 },
    stop: goesOn ? calls + 1 : -1,
    requests: calls + (goesOn ? 2 : 1),
  });
}

function isFile(path: string) {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
}

for (const host of Object.keys(DRIVERS)) testHost(host, "a stale edit");
testHost("claude", "in a worktree of its own", {
  args: ["--worktree", "one"],
  folder: ".claude/worktrees/one",
});
testHost("copilot", "by the hooks of Claude Code", { setUp: ["claude"] });
testHost("copilot", "once beside the hooks of Claude Code", { setUp: ["claude", "copilot"] });
