/**
 * Starting and ending the browser. It is driven through a pipe: that needs no network permission,
 * opens no port to other users, and makes the browser quit even if lorekit is killed outright.
 */

import { spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { rethrowIfDenied } from "../../../lib/errors.ts";
import { BrowserError, Connection } from "./connection.ts";
import { isDoneWithin } from "./deadline.ts";

const CLOSING_MS = 3000;
const KEPT_REMARKS = 2000;

const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  "--disable-gpu",
  "--hide-scrollbars",
  "--mute-audio",
  "--no-first-run",
  "--disable-extensions",
  "--password-store=basic",
  "--use-mock-keychain",
  // Without these the browser calls its maker's services at every start.
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
];

export interface Launch {
  program: string;
  /** An empty folder for all that the browser writes. */
  profile: string;
  searchPath?: string;
  signal?: AbortSignal;
}

/** Runs `work` with a new browser, which has ended by the time this returns or throws. */
export async function withBrowser<T>(
  { program, profile, searchPath, signal }: Launch,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  // Chromium's own sandbox cannot run as root, and it refuses to start with it.
  const rootFlags = Deno.uid() === 0 ? ["--no-sandbox"] : [];
  const child = spawn(program, [...FLAGS, ...rootFlags, `--user-data-dir=${profile}`], {
    cwd: profile,
    // TMPDIR holds a socket, whose absolute path might pass the limit of about 100 bytes.
    env: { PATH: searchPath, HOME: profile, TMPDIR: "." },
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
    // Out of the terminal's process group, so that Ctrl-C reaches only us and we end it in order.
    detached: Deno.build.os !== "windows",
  });
  const [, , errors, input, output] = child.stdio as [null, null, Readable, Writable, Readable];
  let remarks = "";
  errors?.on("data", (chunk) => remarks = (remarks + chunk).slice(-KEPT_REMARKS));
  const ended = new Promise<string>((resolve, reject) => {
    child.once("error", reject);
    child.once("exit", (code, signal) => resolve(`it ended with ${signal ?? `code ${code}`}`));
  });
  if (child.pid === undefined) {
    await ended.catch((cause: Error) => {
      rethrowIfDenied(cause);
      throw new BrowserError(cause.message, { cause });
    });
  }
  const connection = new Connection(input, output);
  ended.then((how) => {
    const last = remarks.trim().split("\n").at(-1);
    connection.fail(new BrowserError(last ? `${how}: ${last}` : how));
  }, (error) => connection.fail(error));
  const abort = (): void => connection.fail(signal?.reason);
  signal?.addEventListener("abort", abort);
  try {
    return await work(connection);
  } finally {
    signal?.removeEventListener("abort", abort);
    connection.fail(new BrowserError("it was closed"));
    input.destroy();
    if (!await isDoneWithin(CLOSING_MS, ended)) child.kill("SIGKILL");
    await ended;
    // Every helper process holds this pipe, so its end shows that none is left to write.
    if (!errors.closed) {
      await isDoneWithin(
        CLOSING_MS,
        new Promise((end) => errors.on("close", end)),
      );
    }
    errors.destroy();
    output.destroy();
  }
}
