#!/usr/bin/env node
// The `lorekit` that npm installs: it runs the front door on the Deno that npm installed beside it.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

/** @returns {string[]} The command that starts Deno. */
function denoCommand() {
  let starter;
  try {
    starter = createRequire(import.meta.url).resolve("deno/bin.cjs");
  } catch {
    // Peer dependencies were left out, so Deno has to be on PATH.
    return ["deno"];
  }
  const binary = join(dirname(starter), process.platform === "win32" ? "deno.exe" : "deno");
  // Where install scripts are off, the starter puts the binary in place on its first run.
  return existsSync(binary) ? [binary] : [process.execPath, starter];
}

const [program, ...prefix] = denoCommand();
const config = fileURLToPath(new URL("../deno.json", import.meta.url));
const frontDoor = fileURLToPath(new URL("./main.ts", import.meta.url));
const child = spawn(
  program,
  [...prefix, "run", "--quiet", "-A", "--config", config, frontDoor, ...process.argv.slice(2)],
  { stdio: "inherit" },
);

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("error", (error) => {
  console.error(`lorekit: Cannot start Deno: ${error.message}. Run "npm install -g deno"`);
  process.exit(2);
});
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
