/** The `--local` mode. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import type { ExitCode } from "../../../lib/errors.ts";
import { isWithin, projectPath } from "../../../lib/files/paths.ts";
import { type Io, printJson } from "../../../lib/terminal/io.ts";
import { withProgress } from "../../../lib/terminal/progress.ts";
import { oneLine, painter } from "../../../lib/terminal/text.ts";
import { findBrowser } from "../debug/find_browser.ts";
import { isBrowserQuery } from "../debug/trigger.ts";
import type { BrowserOptions } from "../debug/types.ts";
import { outputFolder } from "../output/folder.ts";
import { gatherLocal, type LocalResult } from "./gather_local.ts";
import { interruptible } from "./interrupt.ts";
import { type LocalRequest, localRequest } from "./request.ts";

const SHOWN_FILES = 10;

export async function runLocal(invocation: Invocation, io: Io): Promise<ExitCode> {
  const request = localRequest(invocation, io.cwd);
  const { query, root, page } = request;
  const seconds = invocation.integer("timeout", 1);
  const outputDir = outputFolder(invocation, io);
  const search = (browser?: BrowserOptions): Promise<LocalResult> =>
    withProgress(io, (report) => {
      report(browser ? "Opening the page in a browser" : "Searching the project");
      return gatherLocal(query, { root, outputDir, browser, now: io.now });
    });
  const result = page === undefined ? await search() : await interruptible((signal) =>
    search({
      page,
      program: findBrowser(io),
      searchPath: io.env("PATH"),
      timeoutMs: seconds && seconds * 1000,
      signal,
    })
  );
  if (typeof result === "number") return result;
  print(result, invocation, io);
  for (const remark of remarksOn(result, request, invocation)) io.err(`${oneLine(remark)}\n`);
  return 0;
}

function print(result: LocalResult, invocation: Invocation, io: Io): void {
  const short = (path: string): string => isWithin(io.cwd, path) ? projectPath(io.cwd, path) : path;
  const output = short(result.output);
  const folder = result.browser?.folder && short(result.browser.folder);
  if (invocation.has("json")) {
    const browser = result.browser && { ...result.browser, folder };
    return printJson(io, { ...result, output, browser });
  }
  const paint = painter(io.colour);
  for (const { path, score } of result.files.slice(0, SHOWN_FILES)) {
    io.out(`${paint("dim", score.toFixed(2).padStart(7))}  ${oneLine(path)}\n`);
  }
  if (folder) io.out(`Browser evidence: ${oneLine(folder)}\n`);
  io.out(`Report: ${oneLine(output)}\n`);
}

function* remarksOn(
  { files, unsearched = [], browser }: LocalResult,
  { query, page }: LocalRequest,
  invocation: Invocation,
): Generator<string> {
  if (files.length === 0) yield `No file matches "${query}"`;
  if (unsearched.length > 0) {
    const [{ path, reason }, ...others] = unsearched;
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    yield `Not searched: ${path} (${reason})${more}`;
  }
  if (browser?.limitation) yield browser.limitation;
  if (page !== undefined) return;
  if (invocation.has("page")) {
    yield 'The page was not opened, as the query names no symptom. Add "debug" to it to open the page';
  } else if (isBrowserQuery(query, { hasNamedPage: false })) {
    yield "To reproduce this in a browser, add --page <url>";
  }
}
