import assert from "node:assert/strict";
import { TempProject } from "../support/project.ts";
import { exec, lorekit } from "../support/run.ts";
import { testWithProgram } from "../support/tools.ts";

/** How each shell is made to complete the line in `$LINE` and print the candidates. */
const DRIVERS = {
  bash: `source ./script; COMP_WORDS=($LINE); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    _lorekit; printf '%s\\n' "\${COMPREPLY[@]}"`,
  zsh: `compdef() { :; }; compadd() { shift; print -l -- \${(M)@:#$words[-1]*}; }
    source ./script; words=(\${=LINE}); CURRENT=$#words; _lorekit`,
  fish: `source ./script; complete -C "$LINE" | cut -f1`,
};

const COMPLETIONS = {
  "lorekit know": ["knowl", "knowledge-pipeline"],
  "lorekit knowl config uns": ["unset"],
  "lorekit knowledge-pipeline --ci --drift": ["--drift-check"],
  "lorekit knowl pr --since main --format mark": ["markdown"],
};

for (const [shell, driver] of Object.entries(DRIVERS)) {
  testWithProgram(shell, `${shell} completes commands, flags and choices`, async (program) => {
    using project = new TempProject();
    const cwd = project.root;
    project.write({ script: (await lorekit(["completions", shell], { cwd })).stdout });
    for (const [line, expected] of Object.entries(COMPLETIONS)) {
      const { stdout, stderr } = await exec(program, ["-c", driver], { cwd, env: { LINE: line } });
      assert.deepEqual(stdout.trim().split("\n").sort(), expected, `${line}: ${stderr}`);
    }
  });
}
