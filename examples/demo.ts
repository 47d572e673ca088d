/**
 * Runs `lorekit check` on a small change: commits a copy of `lending/`, applies `lending.patch`,
 * and checks the result. Arguments go on to `check`.
 * @module
 */

import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const project = Deno.makeTempDirSync({ prefix: "lorekit-demo-" });

function git(...args: string[]): void {
  const { success, stderr } = new Deno.Command("git", {
    args: ["-c", "user.name=demo", "-c", "user.email=demo@example.com", ...args],
    cwd: project,
    // The user's own settings might ask for a signature or run hooks.
    env: { GIT_CONFIG_GLOBAL: "", GIT_CONFIG_NOSYSTEM: "1" },
  }).outputSync();
  if (!success) throw new Error(`git ${args[0]}: ${new TextDecoder().decode(stderr)}`);
}

try {
  cpSync(here("lending"), project, { recursive: true });
  git("init", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--message=Lend books");
  git("apply", here("lending.patch"));
  const lorekit = [
    "run",
    "--quiet",
    "-A",
    "--config",
    here("../deno.json"),
    here("../cli/main.ts"),
  ];
  const args = [...lorekit, "check", project, "--since=main", ...Deno.args];
  Deno.exitCode = (await new Deno.Command(Deno.execPath(), { args }).spawn().status).code;
} finally {
  Deno.removeSync(project, { recursive: true });
}
