/** Settling flags: by id, all at once, or one by one at a terminal. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { DecisionNeededError, InputError } from "../../../lib/errors.ts";
import { textBlocks } from "../../../lib/report/text.ts";
import { type Ask, type Io, printJson } from "../../../lib/terminal/io.ts";
import { counted, painter, printable } from "../../../lib/terminal/text.ts";
import { reviewAtom, reviewAtoms } from "../atoms/review.ts";
import { type AtomReport, showAtom } from "../atoms/show.ts";
import { updateAtom } from "../atoms/update.ts";
import type { Handler } from "../commands/subcommand.ts";
import { type FlagOptions, listCandidates, listFlagged } from "../drift/flagged.ts";
import type { Candidate } from "../drift/pr.ts";
import { candidateEntry } from "../drift/sections.ts";
import type { Store } from "../store.ts";
import { evidenceLines, headline, indented } from "./atom_text.ts";
import { gitEnvOf } from "./pr.ts";
import { printLines, remark, withStore } from "./session.ts";

const QUESTION = "Does it still hold? [y]es, [e]dit its text, [r]etire it, [s]kip, [q]uit:";

type Outcome = "reviewed" | "updated" | "retired" | "skipped";

export const reviewed: Handler = async (invocation, io) => {
  const { operands } = invocation;
  const ways = [operands.length > 0, invocation.has("all"), invocation.has("possible")];
  if (ways.filter(Boolean).length !== 1) {
    throw new InputError(
      'Cannot review without one of: ids, --all or --possible\nSee "lorekit knowl reviewed --help"',
    );
  }
  const atoms = await withStore(
    io,
    async (store) =>
      await reviewAtoms(store, await idsOf(store, invocation, io), {
        reason: invocation.value("reason"),
      }),
  );
  for (const line of atoms.flatMap(goneRemarks)) remark(io, line);
  const paint = painter(io.colour);
  if (invocation.has("json")) printJson(io, operands.length === 1 ? atoms[0] : atoms);
  else if (operands.length === 1) {
    printLines(io, [
      headline(atoms[0], paint),
      ...evidenceLines(atoms[0].evidence, paint).map(indented),
    ]);
  } else {
    printLines(io, [
      ...atoms.map((atom) => headline(atom, paint)),
      `Reviewed ${counted(atoms.length, "atom")}.`,
    ]);
  }
  return 0;
};

export const review: Handler = async (invocation, io) => {
  const candidates = await withStore(
    io,
    (store) => listCandidates(store, optionsOf(invocation, io)),
  );
  const { ask } = io;
  if (!ask && candidates.length > 0) {
    throw new DecisionNeededError(
      `Cannot ask about ${counted(candidates.length, "atom")} without a terminal: see them with ` +
        '"lorekit knowl pr", then run "lorekit knowl reviewed" with their ids, --possible or --all',
    );
  }
  const result: Record<Outcome, string[]> = { reviewed: [], updated: [], retired: [], skipped: [] };
  let hasQuit = false;
  for (const [index, candidate] of candidates.entries()) {
    if (!hasQuit) {
      await show(io, candidate, `${index + 1} of ${candidates.length}, ${candidate.likelihood}`);
    }
    const outcome: Outcome | undefined = hasQuit ? undefined : await settle(io, ask!, candidate.id);
    hasQuit = outcome === undefined;
    result[outcome ?? "skipped"].push(candidate.id);
  }
  const counts = Object.entries(result).flatMap(([word, ids]) =>
    ids.length > 0 ? `${ids.length} ${word}` : []
  );
  if (invocation.has("json")) printJson(io, result);
  else printLines(io, [counts.length > 0 ? `${counts.join(", ")}.` : "No atom needs a review."]);
  return 0;
};

async function idsOf(store: Store, invocation: Invocation, io: Io): Promise<readonly string[]> {
  if (invocation.has("all")) return await listFlagged(store, optionsOf(invocation, io));
  if (!invocation.has("possible")) return invocation.operands;
  const candidates = await listCandidates(store, optionsOf(invocation, io));
  return candidates.filter(({ likelihood }) => likelihood === "possible").map(({ id }) => id);
}

function optionsOf(invocation: Invocation, io: Io): FlagOptions {
  return { since: invocation.value("since"), gitEnv: gitEnvOf(io) };
}

async function show(io: Io, candidate: Candidate, title: string): Promise<void> {
  const { content } = await withStore(io, (store) => showAtom(store, candidate.id), {
    quiet: true,
  });
  const [[, ...lines]] = textBlocks(
    [{ title, entries: [candidateEntry(candidate)] }],
    painter(io.colour),
  );
  io.err(`\n${title}\n${lines.join("\n")}\n\n${printable(content).replace(/^/gm, "  > ")}\n\n`);
}

/** Each answer is stored at once. Nothing if the person quits. */
async function settle(io: Io, ask: Ask, id: string): Promise<Outcome | undefined> {
  const change = (work: (store: Store) => Promise<unknown>): Promise<unknown> =>
    withStore(io, work, { quiet: true });
  for (;;) {
    const answer = (await ask(QUESTION) ?? "q").slice(0, 1).toLowerCase();
    if (answer === "q") return undefined;
    if (answer === "s") return "skipped";
    if (answer === "r") {
      await change((store) => updateAtom(store, id, { status: "deprecated" }));
      return "retired";
    }
    if (answer === "e") {
      const title = await ask("Its title now (empty keeps it):") || undefined;
      const content = await ask("Its content now (empty keeps it):") || undefined;
      if (title === undefined && content === undefined) continue;
      await change((store) => updateAtom(store, id, { title, content }));
    } else if (answer !== "y") continue;
    await change((store) => reviewAtom(store, id));
    return answer === "e" ? "updated" : "reviewed";
  }
}

function goneRemarks({ id, evidence }: AtomReport): string[] {
  return evidence.filter(({ type, state }) => state === "untracked" && /^(file|symbol)$/.test(type))
    .map(({ locator }) =>
      `${locator} no longer exists, so it vouches for nothing. Name what replaced it with ` +
      `"lorekit knowl update ${id} --evidence LOCATOR".`
    );
}
