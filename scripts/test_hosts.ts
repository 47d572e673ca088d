/**
 * Installs coding agents from their makers' npm packages, and runs lorekit's tests against them.
 * It needs Linux with user namespaces, Node and `ip`. All five take 1.2 GB.
 *
 *     deno task hosts [HOST...]
 *
 * @module
 */

import { homedir } from "node:os";
import { join } from "node:path";
import { DRIVERS } from "../tests/hosts/drivers.ts";
import { exitWithUsage } from "./_script.ts";

function run(program: string, args: string[], env: Record<string, string> = {}): void {
  const { code } = new Deno.Command(program, { args, env, stdout: "inherit", stderr: "inherit" })
    .outputSync();
  if (code !== 0) Deno.exit(code);
}

const hosts = Deno.args.length > 0 ? Deno.args : Object.keys(DRIVERS);
if (hosts.some((host) => !(host in DRIVERS))) {
  exitWithUsage(`test_hosts.ts [${Object.keys(DRIVERS).join("|")}]...`);
}
const cache = Deno.env.get("XDG_CACHE_HOME") ?? join(homedir(), ".cache");
const folder = Deno.env.get("LOREKIT_HOSTS") ?? join(cache, "lorekit-ci", "hosts");
const packages = hosts.map((host) => DRIVERS[host].package);
run("npm", ["install", "--prefix", folder, "--ignore-scripts", "--silent", ...packages]);
// A program that is missing must fail here, since the tests would only skip it.
for (const host of hosts) Deno.statSync(join(folder, "node_modules", DRIVERS[host].program));
run(Deno.execPath(), ["install", "--quiet"]);
const filter = `/^(${hosts.join("|")}) /`;
run(Deno.execPath(), ["test", "-A", "--no-check", "--filter", filter, "tests/hosts/"], {
  LOREKIT_HOSTS: folder,
});
