/** `impact read`, `check`, `wrote` and `end`: the hook's work, for a host that has other hooks. */

import { join } from "node:path";
import type { Invocation } from "../../../lib/command/invocation.ts";
import { InputError } from "../../../lib/errors.ts";
import { printJson } from "../../../lib/terminal/io.ts";
import { printable } from "../../../lib/terminal/text.ts";
import { entryAt } from "../code/entry.ts";
import type { Handler } from "../commands/subcommand.ts";
import { resolveTyped } from "../evidence/typed_path.ts";
import { asReader, checkEdit, endReaders, report } from "../impact/activity.ts";
import { type Finding, isImpactEnabled } from "../impact/findings.ts";
import type { Span } from "../impact/lines.ts";
import { trackedPath } from "../impact/snapshot.ts";
import { countCall } from "../impact/told.ts";
import { loadTracked } from "../impact/tracked_files.ts";
import type { Store } from "../store.ts";
import { printLines, remark, required, withStore } from "./session.ts";

export const IMPACT_IS_OFF =
  'Change impact is off: "lorekit knowl config set impact.enabled true" turns it on';

interface Outcome {
  enabled: boolean;
  /** False when `check` denies the edit. */
  allowed: boolean;
  /** Those that deny the edit, then those that the session is told now. */
  findings: Finding[];
  /** What to pass on to the agent; empty if nothing. */
  message: string;
}

const NOTHING_TO_SAY: Outcome = { enabled: true, allowed: true, findings: [], message: "" };

export const sessionAction: Handler = async (invocation, io) => {
  const outcome = await withStore(io, (store) => act(store, invocation), { quiet: true });
  if (!outcome.enabled) remark(io, IMPACT_IS_OFF);
  if (invocation.has("json")) printJson(io, outcome);
  else if (outcome.message) printLines(io, [printable(outcome.message)]);
  return outcome.allowed ? 0 : 1;
};

async function act(store: Store, invocation: Invocation): Promise<Outcome> {
  const [action, typed] = invocation.operands;
  const id = { session: required(invocation, "session"), agent: "" };
  const path = action === "end" ? undefined : fileNamed(store, typed);
  const first = invocation.integer("offset", 1) ?? 1;
  const span: Span = [first, first + (invocation.integer("limit", 1) ?? Infinity) - 1];
  if (!isImpactEnabled(store.root)) return { ...NOTHING_TO_SAY, enabled: false };
  if (path === undefined) return await endReaders(store, id).then(() => NOTHING_TO_SAY);
  return await asReader(store, id, async (reader) => {
    if (action === "read" && !entryAt(join(store.root, path)) && !loadTracked(reader, path)) {
      throw new InputError(`Cannot find the file "${path}"`);
    }
    const denial = action === "check" && await checkEdit(reader, [path], { creates: true });
    if (action !== "check") countCall(reader);
    const news = await report(reader, {
      edits: action === "wrote" ? [{ path }] : [],
      readings: action === "read" ? [{ path, lines: () => [span] }] : [],
    });
    return {
      enabled: true,
      allowed: !denial,
      findings: [...denial ? denial.findings : [], ...news.findings],
      message: [denial && denial.reason, news.text].filter(Boolean).join("\n\n"),
    };
  });
}

function fileNamed(store: Store, typed: string | undefined): string {
  if (typed === undefined) {
    throw new InputError('Cannot run without a file\nSee "lorekit knowl impact --help"');
  }
  const location = join(store.root, resolveTyped(store, typed));
  const path = trackedPath(store.root, location);
  if (path !== undefined && !entryAt(location)?.isDirectory) return path;
  throw new InputError(`Cannot track "${typed}": it is not one of the project's files`);
}
