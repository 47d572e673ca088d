/** What an evidence bundle says about atoms. */

import { z } from "zod";
import { InputError } from "../../../../lib/errors.ts";
import { oneLine } from "../../../../lib/terminal/text.ts";
import { findCredential } from "../../../../lib/text/secrets.ts";
import { type ImportInput, readShape } from "../kind.ts";

const SIGNALS = ["followed", "outdated", "conflicted", "insufficient"] as const;
const SHORT_SHA = 7;
const MAX_NOTE_CHARACTERS = 500;

const VERDICT = z.object({
  sufficiency: z.object({
    verdict: z.enum(["sufficient", "insufficient"]),
    reason: z.string().nullish(),
  }).optional(),
});

const VAULT_REF = z.object({
  entry_id: z.string(),
  signal: z.string().toLowerCase().pipe(z.enum(SIGNALS)),
  note: z.string().nullish(),
});

const BUNDLE = z.object({
  pr_number: z.int().positive(),
  manifest: z.object({ url: z.string().nullish() }).nullish(),
  evidence: z.object({
    memento: z.array(z.object({
      sha: z.string().max(64),
      vault_refs: z.array(VAULT_REF).default([]),
      unparsed_lines: z.array(z.string()).default([]),
    })).default([]),
  }),
});

/** What one commit's note says of one entry. */
export interface Remark {
  entry: string;
  signal: typeof SIGNALS[number];
  note: string;
  commit: string;
}

export interface Bundle {
  pullRequest: number;
  /** The pull request's address where the bundle shows it, else `#42`. */
  locator: string;
  remarks: Remark[];
  /** Lines of notes that carry no signal, one sentence each. */
  unread: string[];
}

export function readBundle(input: ImportInput): Bundle {
  const { sufficiency } = readShape(VERDICT, input);
  if (sufficiency?.verdict === "insufficient") {
    const reason = sufficiency.reason ? `: ${oneLine(sufficiency.reason, 300)}` : "";
    throw new InputError(`Cannot import ${input.label}: its evidence is insufficient${reason}`);
  }
  const { pr_number: pullRequest, manifest, evidence: { memento } } = readShape(BUNDLE, input);
  const page = manifest?.url?.split("#")[0];
  const notes = memento.map((note) => ({ ...note, commit: oneLine(note.sha.slice(0, SHORT_SHA)) }));
  return {
    pullRequest,
    locator: page?.endsWith(`/${pullRequest}`) ? page : `#${pullRequest}`,
    remarks: notes.flatMap(({ commit, vault_refs }) =>
      vault_refs.map(({ entry_id, signal, note }) => (
        { entry: entry_id.trim(), signal, note: quotable(note ?? ""), commit }
      ))
    ),
    unread: notes.flatMap(({ commit, unparsed_lines }) =>
      unparsed_lines.map((line) =>
        `"${oneLine(line, 80)}" in the note on ${commit}: it has no signal`
      )
    ),
  };
}

/** The note is committed with the atom, and a secret in it must not cost the signal. */
function quotable(note: string): string {
  const isSecret = findCredential(note) !== undefined;
  return isSecret ? "(left out: it holds a credential)" : oneLine(note, MAX_NOTE_CHARACTERS);
}
