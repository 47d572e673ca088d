/** One run of the hook. Hosts take other exit codes for a denial, so every fault ends in 0. */

import { dirname, resolve } from "node:path";
import { explain, InputError, messageOf } from "../../../lib/errors.ts";
import { isGranted } from "../../../lib/files/paths.ts";
import { decodeText, MIB, readBytes } from "../../../lib/files/text.ts";
import { fieldsOf, type Mapping } from "../../../lib/mapping.ts";
import type { Io } from "../../../lib/terminal/io.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import { configured } from "../config.ts";
import { findProject } from "../project.ts";
import { Store } from "../store.ts";
import type { Answer, HookEvent } from "./event.ts";
import { claude } from "./hosts/claude.ts";
import type { Host } from "./hosts/host.ts";
import { isInstalled } from "./hosts/installed.ts";
import { HOSTS } from "./hosts/table.ts";
import { respond } from "./respond.ts";

const MAX_EVENT_BYTES = 64 * MIB;
/** An agent is waiting, and no writer of ours holds the vault for this long. */
const VAULT_WAIT_MS = 3000;
/** Only a fault's cause is cut to this, so that the sentence on what became of the edit stays. */
const MAX_CAUSE_CHARACTERS = 900;

type HookIo = Pick<Io, "cwd" | "out" | "err" | "now"> & { stdin?: () => AsyncIterable<Uint8Array> };

interface Run {
  io: HookIo;
  host: Host;
  /** Whether the host has started a hook that was installed for Claude Code. */
  isBorrowed: boolean;
  faults: string[];
}

/** Answers the event on stdin. `args` are command-line arguments: `--host NAME`, or none. */
export async function runHook(io: HookIo, args: readonly string[] = []): Promise<0> {
  const named = args[0] === "--host" ? HOSTS.get(args[1]) : undefined;
  const stray = oneLine(args.slice(named ? 2 : 0).join(" "), MAX_CAUSE_CHARACTERS);
  const faults = stray ? [`The hook takes only "--host NAME", and ignored "${stray}"`] : [];
  let host = named ?? claude;
  let event: HookEvent | undefined;
  let answer: Answer = {};
  try {
    const fields = await readEvent(io);
    host = named ?? HOSTS.values().find((each) => each.recognises?.(fields)) ?? claude;
    event = host.parse(fields, io.cwd);
    answer = await answerTo(event, { io, host, isBorrowed: !named && host !== claude, faults });
    if (answer.denial) io.err(`${answer.denial}\n`);
  } catch (error) {
    const cause = oneLine(explain(error).message, MAX_CAUSE_CHARACTERS);
    faults.push(`${cause}. The event was not checked; the edit is allowed`);
  }
  const fault = faults.map((each) => `lorekit: ${each}`).join("\n");
  if (fault) io.err(`${fault}\n`);
  const reply = JSON.stringify(host.reply({ ...answer, fault }, event));
  if (reply !== "{}" || host.alwaysReplies) io.out(`${reply}\n`);
  return 0;
}

async function readEvent({ stdin }: HookIo): Promise<Mapping> {
  if (!stdin) throw new InputError("Cannot run the hook at a terminal: it takes JSON on stdin");
  const bytes = await readBytes(stdin(), { maxBytes: MAX_EVENT_BYTES, label: "the hook's JSON" });
  try {
    return fieldsOf(JSON.parse(decodeText(bytes)));
  } catch (error) {
    throw new InputError(`Cannot read the hook's JSON on stdin: ${messageOf(error)}`);
  }
}

async function answerTo(event: HookEvent, { io, host, isBorrowed, faults }: Run): Promise<Answer> {
  const file = (event.read ?? event.edits?.[0])?.file;
  const location = file && resolve(event.cwd, file);
  const starts = [...location ? [dirname(location)] : [], event.cwd, io.cwd];
  const root = starts.values().map(findProject).find((found) => found !== undefined);
  const duties = root === undefined ? undefined : {
    tracks: configured(root, "impact.enabled"),
    briefs: configured(root, "briefing.enabled") && !event.read,
  };
  if (!event.moment || (duties && !duties.tracks && !duties.briefs)) return {};
  if (location && ![location, event.cwd].some((path) => isGranted(path))) {
    throw new InputError(`Cannot look at "${event.cwd}": the hook was started for another project`);
  }
  // A plugin's hook runs in every project, so one without knowl is no fault.
  if (root === undefined || !duties || (isBorrowed && isInstalled(host, root))) return {};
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
    return respond(store, event, { ...duties, isHeard: !host.deafAt?.includes(event.moment!) });
  });
}
