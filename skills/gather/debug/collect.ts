/** One run of the browser over every viewport. */

import { join } from "node:path";
import { ensureFolder } from "../../../lib/files/write.ts";
import { checkUrl } from "../guard/precheck.ts";
import { withBrowser } from "./browser.ts";
import { BrowserError, type Connection } from "./connection.ts";
import { within } from "./deadline.ts";
import { Evidence } from "./evidence.ts";
import { BROWSER_VARIABLE } from "./find_browser.ts";
import { withProfile } from "./profile.ts";
import type { BrowserOptions } from "./types.ts";
import { VIEWPORTS, visit } from "./visit.ts";

const DEFAULT_TIMEOUT_MS = 30_000;

/** What the browser saw. It has no steps if no browser ran, and then a limitation says why. */
export async function collect(options: BrowserOptions, outputDir: string): Promise<Evidence> {
  const { page, program, searchPath, signal } = options;
  const evidence = new Evidence();
  const stop = (why: string): Evidence => {
    evidence.limitations.push(`The page was not opened: ${why}.`);
    return evidence;
  };
  // Private addresses are where pages under development live. These two never are.
  const { reason } = await checkUrl(page, () => Promise.resolve([]));
  if (reason === "non_http_scheme" || reason === "link_local_target") {
    return stop(`blocked (${reason})`);
  }
  if (!program) {
    return stop(`no browser was found. Install Chromium, or set ${BROWSER_VARIABLE} to its path`);
  }
  const parent = join(outputDir, "debug");
  ensureFolder(outputDir, parent);
  try {
    await withProfile(parent, (profile) =>
      withBrowser(
        { program, profile, searchPath, signal },
        (connection) => visitAll(connection, { ...options, evidence }),
      ));
  } catch (error) {
    if (!(error instanceof BrowserError)) throw error;
    stop(`the browser "${program}" did not start: ${error.message}`);
  }
  signal?.throwIfAborted();
  return evidence;
}

async function visitAll(
  connection: Connection,
  options: BrowserOptions & { evidence: Evidence },
): Promise<void> {
  const { page, evidence, signal, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const { product } = await within(
    { ms: timeoutMs, failure: "it did not answer" },
    connection.session().send("Browser.getVersion"),
  );
  evidence.steps.push(`Started ${product} headless, with an empty profile.`);
  for (const viewport of VIEWPORTS) {
    try {
      await visit(connection, { page, viewport, evidence, timeoutMs, signal });
    } catch (error) {
      if (!(error instanceof BrowserError)) throw error;
      evidence.limitations.push(`The ${viewport.name} visit was cut short: ${error.message}.`);
      // A page that gave nothing once would only use up the same time again.
      if (evidence.files.size === 0) return;
    }
  }
}
