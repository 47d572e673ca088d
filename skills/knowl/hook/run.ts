/** One run of the hook. Exit 2 would block the agent's tool call, so every fault ends in 0. */

import { explain, InputError } from "../../../lib/errors.ts";
import { dirname } from "node:path";
import { decodeText, MIB, readBytes } from "../../../lib/files/text.ts";
import type { Io } from "../../../lib/terminal/io.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import { mayRead } from "../code/entry.ts";
import { configured } from "../config.ts";
import { findProject } from "../project.ts";
import { Store } from "../store.ts";
import { type HookEvent, parseEvent } from "./event.ts";
import { type Answer, respond } from "./respond.ts";

const MAX_EVENT_BYTES = 64 * MIB;
/** An agent is waiting, and no writer of ours holds the vault for this long. */
const VAULT_WAIT_MS = 3000;

type HookIo = Pick<Io, "cwd" | "out" | "err" | "now"> & { stdin?: () => AsyncIterable<Uint8Array> };

/** Answers the event on stdin. `args` are command-line arguments, of which it takes none. */
export async function runHook(io: HookIo, args: readonly string[] = []): Promise<0> {
  const faults = args.length > 0
    ? [`The hook takes no arguments, and ignored "${args.join(" ")}"`]
    : [];
  let hookSpecificOutput: Record<string, string> | undefined;
  try {
    const event = await readEvent(io);
    const answer = await answerTo(event, { io, faults });
    hookSpecificOutput = replyTo(event, answer);
    if (answer.denial) io.err(`${answer.denial}\n`);
  } catch (error) {
    faults.push(`${explain(error).message}. Change impact was not checked; the edit is allowed`);
  }
  const systemMessage = faults.map((fault) => `lorekit: ${oneLine(fault, 1000)}`).join("\n");
  if (systemMessage) io.err(`${systemMessage}\n`);
  if (systemMessage || hookSpecificOutput) {
    io.out(
      `${JSON.stringify({ hookSpecificOutput, systemMessage: systemMessage || undefined })}\n`,
    );
  }
  return 0;
}

async function readEvent({ stdin, cwd }: HookIo): Promise<HookEvent> {
  if (!stdin) throw new InputError("Cannot run the hook at a terminal: it takes JSON on stdin");
  const bytes = await readBytes(stdin(), { maxBytes: MAX_EVENT_BYTES, label: "the hook's JSON" });
  return parseEvent(decodeText(bytes), cwd);
}

async function answerTo(
  event: HookEvent,
  { io, faults }: { io: HookIo; faults: string[] },
): Promise<Answer> {
  const starts = [...event.location ? [dirname(event.location)] : [], event.cwd, io.cwd];
  const root = starts.values().map(findProject).find((found) => found !== undefined);
  if (root !== undefined && !configured(root, "impact.enabled")) return {};
  if (event.location && ![event.location, event.cwd].some(mayRead)) {
    throw new InputError(`Cannot look at "${event.cwd}": the hook was started for another project`);
  }
  // A plugin's hook runs in every project, so one without knowl is no fault.
  if (root === undefined) return {};
  using store = new Store(root, { now: io.now, busyTimeoutMs: VAULT_WAIT_MS });
  let attempts = 0;
  return await store.vault.recovering(() => {
    if (store.vault.isInMemory) throw new InputError("Cannot write .knowl/vault.db");
    if (++attempts > 1) {
      faults.push(
        "The damaged .knowl/vault.db was replaced and earlier reads are lost; the edit is allowed",
      );
    }
    // Waiting for the disk would take a quarter of the run. The vault still survives a kill; after
    // a power cut it may have to be replaced, as any damaged one is.
    store.vault.db.exec("PRAGMA synchronous = OFF");
    return respond(store, event);
  });
}

function replyTo(
  { name: hookEventName }: HookEvent,
  { denial, context }: Answer,
): Record<string, string> | undefined {
  if (denial) {
    return { hookEventName, permissionDecision: "deny", permissionDecisionReason: denial };
  }
  return context ? { hookEventName, additionalContext: context } : undefined;
}
