/** The `deno run` lines that release 0.1.0 printed for CI jobs, with the grants of that time. */

import assert from "node:assert/strict";
import { packageFolders } from "../../lib/sandbox/own_files.ts";
import { TempProject } from "../support/project.ts";
import { exec, lorekit, repoPath } from "../support/run.ts";

const OWN = [repoPath("lib"), repoPath("skills"), ...packageFolders()].join(",");
const GIT = [
  "--allow-env=PATH,HOME,XDG_CONFIG_HOME,GIT_CONFIG_GLOBAL,GIT_CONFIG_NOSYSTEM",
  "--allow-run=git",
];

function run(cwd, flags, skill, args) {
  const start = ["run", "--no-prompt", "--config", repoPath("deno.json"), ...flags, "--ignore-env"];
  const script = repoPath(`skills/${skill}/main.ts`);
  return exec(Deno.execPath(), [...start, script, ...args.split(" ")], { cwd });
}

const PLACES = {
  "the top of a clone": { folder: ".", above: "" },
  "a folder of a clone": {
    folder: "app",
    above: "../.gitignore,../.git/HEAD,../.git/info/exclude,",
  },
  "a linked worktree": { folder: ".", above: "", isLinked: true },
};

for (const [name, { folder, above, isLinked }] of Object.entries(PLACES)) {
  Deno.test(`the gate's and knowl's lines still work in ${name}`, async () => {
    using project = new TempProject({
      [`main/${folder}/plans.ts`]: "export const MAX_SEATS = 5;\n",
    });
    const git = (...args) => project.git("-C", "main", ...args);
    const recorded = { cwd: project.path(`main/${folder}`) };
    git("init", "--quiet");
    await lorekit(["knowledge-pipeline", "--fix"], recorded);
    await lorekit(["knowl", "init", "."], recorded);
    await lorekit(
      "knowl store --category fact --title Seats --content Five --evidence symbol://plans.ts#MAX_SEATS"
        .split(" "),
      recorded,
    );
    git("add", "--all");
    git("commit", "--quiet", "--message", "start");
    if (isLinked) git("worktree", "add", "--quiet", "--detach", "../linked");
    const place = `${isLinked ? "linked" : "main"}/${folder}`;
    project.edit(`${place}/plans.ts`, "5", "6");

    const [gate, review] = await Promise.all([
      run(
        project.path(place),
        [`--allow-read=.,${OWN}`],
        "knowledge-pipeline",
        "--ci --drift-check --no-write --format github",
      ),
      run(
        project.path(place),
        [`--allow-read=.,${above}${OWN}`, ...GIT],
        "knowl",
        "pr --since HEAD --dry-run --check --format github",
      ),
    ]);
    assert.deepEqual([gate.code, review.code], [1, 1], gate.stderr + review.stderr);
    assert.match(gate.stdout, /^::error file=plans.ts,line=1,/m);
    assert.match(review.stdout, /^::\w+ file=(app\/)?plans.ts/m);
  });
}
