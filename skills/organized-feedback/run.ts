/** The command's flow and its gates. */

import { resolve } from "node:path";
import type { Invocation } from "../../lib/command/invocation.ts";
import { DecisionNeededError, type ExitCode, InputError } from "../../lib/errors.ts";
import { lstatIfPresent } from "../../lib/files/paths.ts";
import { MIB, readTextIfPresent } from "../../lib/files/text.ts";
import { writeAtomic } from "../../lib/files/write.ts";
import { confirm, type Io, printJson } from "../../lib/terminal/io.ts";
import { counted, oneLine } from "../../lib/terminal/text.ts";
import { loadItems, loadReview } from "./inputs.ts";
import { viewsOf } from "./judges/units.ts";
import { type OrganizedFeedback, organizeFeedback } from "./organize.ts";
import { askForOutput, inputPathsOf, type Plan, planOf } from "./plan.ts";
import { renderReview } from "./review/render.ts";
import { threadsOf } from "./review/threads.ts";
import { KINDS, MAX_UNKNOWN } from "./taxonomy.ts";
import type { Audit, Item } from "./types.ts";

const UNKNOWN_SHOWN = 20;
const MAX_PREVIOUS_BYTES = 128 * MIB;

/** Runs `organized-feedback`. */
export async function run(invocation: Invocation, io: Io): Promise<ExitCode> {
  const plan = planOf(invocation, io.cwd);
  if (plan.job !== "organize") return await show(plan, invocation, io);
  const output = plan.output ?? resolve(io.cwd, await askForOutput(io));
  assertReplaceable(output, plan);

  const review = await loadReview(plan, io);
  remark(io, review.remarks);
  const { items, remarks } = await loadItems(plan, { review, io });
  remark(io, remarks);
  const result = organizeFeedback(review, {
    items,
    previous: readTextIfPresent(output, { maxBytes: MAX_PREVIOUS_BYTES }),
  });
  if (result.missed.length > 0) {
    remark(io, [`Not in the given items, so classified by default: ${result.missed.join(", ")}`]);
  }
  const isJson = invocation.has("json");
  if (!isJson) io.err(auditLines(result.audit));
  try {
    if (result.needsPermission && !invocation.has("allow-unknown")) {
      await askAboutUnknown(result, io);
    }
    writeAtomic(output, result.markdown);
  } catch (error) {
    // Whoever must decide needs to see the items.
    if (isJson && error instanceof DecisionNeededError) printResult(io, result);
    throw error;
  }
  if (isJson) printResult(io, result);
  else io.out(`Wrote ${oneLine(invocation.value("output") ?? output)}: ${tally(result.items)}\n`);
  return 0;
}

async function show(plan: Plan, invocation: Invocation, io: Io): Promise<ExitCode> {
  const review = await loadReview(plan, io);
  remark(io, review.remarks);
  if (invocation.has("output")) {
    remark(io, [`--${plan.job} only prints, so --output is not written`]);
  }
  if (plan.job === "units") {
    const { title, author, description, units } = review;
    printJson(io, { title, author, description, units: threadsOf(units).flatMap(viewsOf) });
    return 0;
  }
  const document = renderReview(review, {
    fetchedAt: "name" in plan.source ? undefined : io.now(),
  });
  if (invocation.has("json")) printJson(io, { document });
  else io.out(document);
  return 0;
}

/** Renaming over a device, a link or the review itself would destroy it. */
function assertReplaceable(output: string, plan: Plan): void {
  const existing = lstatIfPresent(output);
  if (!existing) return;
  if (!existing.isFile) throw new InputError(`Cannot write "${output}": it is not a regular file`);
  const isSameFile = (path: string): boolean => {
    const info = lstatIfPresent(path) && Deno.statSync(path);
    return path === output ||
      (Boolean(existing.ino) && info?.ino === existing.ino && info.dev === existing.dev);
  };
  if (inputPathsOf(plan).some(isSameFile)) {
    throw new InputError(`Cannot write "${output}": it is also an input; choose another --output`);
  }
}

async function askAboutUnknown({ items }: OrganizedFeedback, io: Io): Promise<void> {
  const unknown = items.filter(({ kind }) => kind === "unknown");
  for (const { refs, text } of unknown.slice(0, UNKNOWN_SHOWN)) {
    io.err(`unknown  ${oneLine(`${refs.join(", ")}  ${text}`, 90)}\n`);
  }
  const situation = `${unknown.length} items are unknown, which is more than ${MAX_UNKNOWN}`;
  if (io.ask && await confirm(io.ask, `${situation}. Write the file anyway?`)) return;
  throw new DecisionNeededError(`Nothing was written: ${situation}; --allow-unknown accepts them`);
}

function auditLines({ all, covered, missing }: Audit): string {
  return Object.entries({ All: all, Covered: covered, Missing: missing })
    .map(([name, refs]) => `${name}-Source-Refs: ${refs.join(", ") || "(none)"}\n`).join("");
}

function tally(items: readonly Item[]): string {
  const groups = Map.groupBy(items, ({ kind }) => kind);
  const counts = KINDS.map((kind) => `${groups.get(kind)?.length ?? 0} ${kind}`);
  return `${counted(items.length, "item")} (${counts.join(", ")})`;
}

function printResult(io: Io, { items, audit }: OrganizedFeedback): void {
  printJson(io, { items, audit });
}

function remark(io: Io, remarks: readonly string[] = []): void {
  for (const text of remarks) io.err(`${oneLine(text)}\n`);
}
