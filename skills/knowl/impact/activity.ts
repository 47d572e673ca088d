/** What a session does, whichever host reports it, and what it is told in return. */

import type { Store } from "../store.ts";
import { atomsNotice, syncAtoms } from "./atoms_notice.ts";
import { recordEdit, recordShellEdit, type ShellEdit } from "./editing.ts";
import { type Finding, findingsNotice, MAX_TOLD_AT_ONCE } from "./finding.ts";
import { markFinding, untoldFindings } from "./finding_rows.ts";
import { type Denial, denialFor } from "./gate.ts";
import { withdrawShellEdits } from "./intents.ts";
import { pruneIfDue } from "./prune.ts";
import {
  activeReader,
  exclusively,
  kinOf,
  markEnded,
  openReaders,
  type Reader,
  type ReaderId,
} from "./readers.ts";
import { type Reading, recordReading } from "./reading.ts";
import { nextRound, sweep } from "./sweep.ts";
import type { TextEdit } from "./text_edit.ts";

/** `cat src/*` is worth a few lines about atoms, not a page. */
const MAX_ATOM_NOTICES = 3;

export interface FileEdit extends TextEdit {
  path: string;
}

/** Something that a session has done. */
export interface Done {
  edits?: FileEdit[];
  shellEdit?: ShellEdit;
  readings?: Reading[];
}

/** What a session is told. No finding and no atom is in two of these. */
export interface News {
  findings: Finding[];
  /** The findings and the atoms in words; empty if there are none. */
  text: string;
}

/** Runs `work` for one reader, with the state to itself. */
export function asReader<T>(
  store: Store,
  id: ReaderId,
  work: (reader: Reader) => Promise<T>,
): Promise<T> {
  return exclusively(store, () => {
    pruneIfDue(store);
    return work(activeReader(store, id));
  });
}

/**
 * Denies an edit of `paths` if one of them must be read again. Files that the edit `mayReach` are
 * compared with the disk too, so that it cannot absorb an earlier change to them.
 */
export async function checkEdit(
  reader: Reader,
  paths: readonly string[],
  { creates, mayReach = [] }: { creates: boolean; mayReach?: readonly string[] },
): Promise<Denial | undefined> {
  // A shell command that is still announced was turned down, or it would have been reported.
  withdrawShellEdits(reader);
  const affected = [...paths, ...mayReach];
  for (const each of affected.length > 0 ? kinOf(reader) : []) await sweep(each, affected);
  for (const path of paths) {
    const denial = denialFor(reader, path, { creates });
    if (denial) return denial;
  }
  return undefined;
}

/** Records what was done, compares with the disk, and gives what the reader has yet to hear. */
export async function report(reader: Reader, done: Done): Promise<News> {
  const { edits = [], shellEdit, readings = [] } = done;
  for (const edit of edits) await recordEdit(reader, edit.path, edit);
  if (shellEdit) await recordShellEdit(reader, shellEdit);
  const touched = [...edits, ...readings].map(({ path }) => path);
  const isAfterTool = touched.length > 0 || shellEdit !== undefined;
  await sweep(reader, isAfterTool ? [...touched, ...nextRound(reader)] : undefined);
  const atoms = readings.length > 0 ? await recordReadings(reader, readings) : [];
  const findings = untoldFindings(reader).slice(0, MAX_TOLD_AT_ONCE);
  for (const { id } of findings) markFinding(reader, id, "told");
  const notices = [...findings.length > 0 ? [findingsNotice(findings)] : [], ...atoms];
  return {
    findings: findings.map((each) => ({ ...each, told: true })),
    text: notices.join("\n\n"),
  };
}

/** Ends a subagent or a whole session, after a last look. What it read is kept for a resume. */
export function endReaders(store: Store, { session, agent }: ReaderId): Promise<void> {
  return exclusively(store, async () => {
    for (const reader of openReaders(store, session)) {
      if (agent !== "" && reader.agent !== agent) continue;
      withdrawShellEdits(reader);
      await sweep(reader);
      markEnded(reader);
    }
  });
}

/** Gives the notices about atoms. */
async function recordReadings(reader: Reader, readings: readonly Reading[]): Promise<string[]> {
  for (const reading of readings) await recordReading(reader, reading);
  await syncAtoms(reader.store);
  const notices: string[] = [];
  for (const { path } of readings) {
    const notice = await atomsNotice(reader, path);
    if (notice && notices.push(notice) === MAX_ATOM_NOTICES) break;
  }
  return notices;
}
