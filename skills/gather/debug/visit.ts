/** Loading a page in one viewport and recording what happens. Nothing is clicked or typed. */

import { BrowserError, type Connection, type Session } from "./connection.ts";
import { type Recorder, watchConsole } from "./console.ts";
import { isDoneWithin, within } from "./deadline.ts";
import type { Evidence } from "./evidence.ts";
import { HangFinder } from "./hang.ts";
import { Network } from "./network.ts";
import { controls, overflow, screenshot } from "./snapshot.ts";
import { SourceMapLoader } from "./source_maps.ts";

/** How long requests, and then a script, may go on after the load. A page that polls is never idle. */
const MAX_PATIENCE_MS = 5000;
const DOMAINS = ["Page", "Runtime", "Log", "Network", "Debugger"];

export const VIEWPORTS = [
  { name: "desktop", width: 1280, height: 800, mobile: false },
  { name: "mobile", width: 390, height: 844, mobile: true },
] as const;

export interface Visit {
  page: string;
  viewport: typeof VIEWPORTS[number];
  evidence: Evidence;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** @throws {BrowserError} If the page cannot be loaded or stops answering. */
export async function visit(connection: Connection, options: Visit): Promise<void> {
  const { page, viewport: { name, width, height }, evidence, timeoutMs: ms, signal } = options;
  const record: Recorder = (entry) => evidence.add(name, entry);
  const answering = <T>(work: Promise<T>): Promise<T> =>
    within({ ms, failure: "the page did not answer" }, work);
  const { tab, close } = await answering(openTab(connection, options.viewport));
  try {
    watchConsole(tab, record);
    keepRunning(tab, record);
    const network = new Network(tab, record);
    const sourceMaps = new SourceMapLoader(tab);
    const hangs = new HangFinder(tab);
    const loaded = new Promise((resolve) => tab.on("Page.loadEventFired", resolve));
    evidence.steps.push(`Opened the page in a new ${name} tab of ${width} × ${height}.`);
    const { frameId, errorText } = await answering(tab.send("Page.navigate", { url: page }));
    if (errorText) throw new BrowserError(`the page could not be loaded (${errorText})`);

    if (!await isDoneWithin(ms, Promise.race([loaded, connection.failed]))) {
      evidence.limitations.push(`The ${name} page had not loaded after ${ms / 1000} s.`);
    }
    const patience = Math.min(ms, MAX_PATIENCE_MS);
    const open = await network.settle(patience, signal);
    evidence.steps.push("Waited for it to load and for its requests to end.");

    const frames = await hangs.find(patience);
    if (frames) {
      record({ kind: "error", text: "A script keeps the page from answering", frames });
    } else {
      for (const url of open) {
        record({ kind: "request", text: `No answer yet: ${url}`, frames: [] });
      }
      await answering(look(tab, options));
    }
    const failure = "the source maps did not arrive";
    await within({ ms, failure }, sourceMaps.loadInto(evidence, frameId));
    if (frames) throw new BrowserError(`the page did not answer within ${patience / 1000} s`);
  } finally {
    close();
  }
}

async function look(tab: Session, { viewport: { name }, evidence }: Visit): Promise<void> {
  evidence.files.set(`${name}.png`, await screenshot(tab));
  evidence.files.set(`${name}-snapshot.txt`, await controls(tab));
  const excess = await overflow(tab);
  if (excess) evidence.add(name, { kind: "layout", text: excess, frames: [] });
  evidence.steps.push("Took a screenshot, listed its controls and measured its width.");
}

/** Each tab has a context of its own, so the second visit is a first visit too. */
async function openTab(
  connection: Connection,
  { width, height, mobile }: Visit["viewport"],
): Promise<{ tab: Session; close: () => void }> {
  const browser = connection.session();
  const context = await browser.send("Target.createBrowserContext");
  await browser.send("Browser.setDownloadBehavior", { ...context, behavior: "deny" });
  const { targetId } = await browser.send("Target.createTarget", {
    ...context,
    url: "about:blank",
  });
  const { sessionId } = await browser.send("Target.attachToTarget", { targetId, flatten: true });
  const tab = connection.session(sessionId);
  await Promise.all([
    ...DOMAINS.map((domain) => tab.send(`${domain}.enable`)),
    tab.send("Emulation.setDeviceMetricsOverride", { width, height, mobile, deviceScaleFactor: 1 }),
    tab.send("Emulation.setTouchEmulationEnabled", { enabled: mobile }),
  ]);
  return { tab, close: () => tell(browser, "Target.disposeBrowserContext", context) };
}

/** A dialog or a `debugger` statement would hold the page for good. */
function keepRunning(tab: Session, record: Recorder): void {
  tab.on("Debugger.paused", () => tell(tab, "Debugger.resume"));
  tab.on("Page.javascriptDialogOpening", ({ type, message }) => {
    record({ kind: "message", text: `${type} dialog, dismissed: ${message}`, frames: [] });
    tell(tab, "Page.handleJavaScriptDialog", { accept: false });
  });
}

/** Sends a command that fails only when what it is about has gone already. */
function tell(session: Session, method: string, params?: object): void {
  session.send(method, params).catch(() => {});
}
