/** Showing drafts, and settling them by flags or one by one at a terminal. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { InputError } from "../../../lib/errors.ts";
import { decodeText, readBytes } from "../../../lib/files/text.ts";
import { type Ask, type Io, printJson } from "../../../lib/terminal/io.ts";
import { counted, oneLine, type Paint, painter, printable } from "../../../lib/terminal/text.ts";
import type { Handler } from "../commands/subcommand.ts";
import { findProject, initRoot } from "../project.ts";
import type { ProposedAtom } from "../propose/draft.ts";
import { MAX_INPUT_BYTES, type ProposeOptions } from "../propose/inputs.ts";
import { acceptDrafts, type Proposal, proposeAtoms, skipDrafts } from "../propose/propose.ts";
import { printLines, remark, withStore } from "./session.ts";

const QUESTION = "[k]eep, [e]dit, [s]kip for good, decide [l]ater, keep [a]ll the rest, [q]uit:";
const SHORTEST_ID = 4;

interface Choice {
  kept: ProposedAtom[];
  skipped: ProposedAtom[];
}

export const propose: Handler = async (invocation, io) => {
  const options = await optionsOf(invocation, io);
  const settles = invocation.has("accept") || invocation.has("skip");
  const opening = settles ? {} : { readOnly: true, root: initRoot(io.cwd, undefined) };
  const proposal = await withStore(io, (store) => proposeAtoms(store, options), opening);
  for (const what of proposal.leftOut) remark(io, `Left out ${what}`);
  if (settles) await settle(proposal, invocation, io);
  else if (invocation.has("json")) printJson(io, proposal);
  else {
    const paint = painter(io.colour);
    const entries = proposal.drafts.flatMap((draft) => [...draftLines(draft, paint), ""]);
    printLines(io, [...entries, summaryOf(proposal, io)]);
  }
  return 0;
};

async function optionsOf({ operands }: Invocation, io: Io): Promise<ProposeOptions> {
  const files = operands.filter((file) => file !== "-");
  if (files.length === operands.length) return { files };
  if (!io.stdin) throw new InputError('Cannot read "-": nothing is piped in');
  const bytes = await readBytes(io.stdin(), { maxBytes: MAX_INPUT_BYTES, label: "stdin" });
  return { files, text: decodeText(bytes) };
}

async function settle(proposal: Proposal, invocation: Invocation, io: Io): Promise<void> {
  const { kept, skipped } = await choose(proposal.drafts, invocation, io);
  const atoms = await withStore(io, async (store) => {
    const ids = await acceptDrafts(store, kept);
    await skipDrafts(store, skipped);
    return ids;
  }, { quiet: true });
  const drafts = proposal.drafts.filter(({ id }) =>
    ![kept, skipped].some((chosen) => chosen.some((it) => it.id === id))
  );
  const accepted = kept.map(({ id, title }, at) => ({ id, atom: atoms[at], title }));
  if (invocation.has("json")) {
    return printJson(io, { ...proposal, drafts, accepted, skipped: skipped.map(({ id }) => id) });
  }
  printLines(io, [
    ...accepted.map(({ atom, title }) => `${atom}  ${oneLine(title)}`),
    `Stored ${counted(kept.length, "atom")}; ${skipped.length} skipped, ${drafts.length} left.`,
  ]);
}

/** Ids come first, so `all` is the rest. Unasked, it takes no draft that repeats an atom. */
async function choose(
  drafts: readonly ProposedAtom[],
  invocation: Invocation,
  io: Io,
): Promise<Choice> {
  const [accept, skip] = ["accept", "skip"].map((flag) =>
    invocation.values(flag).flatMap((list) => list.split(",")).map((id) => id.trim())
  );
  const [kept, skipped] = [accept, skip].map((ids) => [
    ...new Set(ids.filter((id) => id !== "all").map((id) => draftCalled(id, drafts))),
  ]);
  if (kept.some((it) => skipped.includes(it)) || (accept.includes("all") && skip.includes("all"))) {
    throw new InputError("Cannot both accept and skip the same draft");
  }
  const rest = drafts.filter((draft) => !kept.includes(draft) && !skipped.includes(draft));
  if (skip.includes("all")) return { kept, skipped: [...skipped, ...rest] };
  if (!accept.includes("all")) return { kept, skipped };
  const chosen = io.ask && !invocation.has("json")
    ? await walk(rest, io, io.ask)
    : { kept: rest.filter(isNew), skipped: [] };
  return { kept: [...kept, ...chosen.kept], skipped: [...skipped, ...chosen.skipped] };
}

function isNew({ repeats }: ProposedAtom): boolean {
  return repeats === undefined;
}

function draftCalled(id: string, drafts: readonly ProposedAtom[]): ProposedAtom {
  const found = drafts.filter((draft) => id.length >= SHORTEST_ID && draft.id.startsWith(id));
  if (found.length === 1) return found[0];
  throw new InputError(
    found.length > 1
      ? `Cannot tell which draft "${id}" is: give more of its id`
      : `Cannot find the draft "${id}": it is settled already, or comes from another input`,
  );
}

async function walk(drafts: readonly ProposedAtom[], io: Io, ask: Ask): Promise<Choice> {
  const choice: Choice = { kept: [], skipped: [] };
  for (const [at, draft] of drafts.entries()) {
    const lines = draftLines(draft, painter(io.colour));
    io.err(`\n${at + 1} of ${drafts.length}\n${lines.join("\n")}\n\n`);
    let answer = "";
    while (!/^[keslaq]$/.test(answer)) answer = (await ask(QUESTION) ?? "q")[0]?.toLowerCase();
    if (answer === "k") choice.kept.push(draft);
    if (answer === "s") choice.skipped.push(draft);
    if (answer === "e") {
      const title = await ask("Its title (empty keeps it):") || draft.title;
      const content = await ask("Its content (empty keeps it):") || draft.content;
      choice.kept.push({ ...draft, title, content });
    }
    if (answer === "a") choice.kept.push(draft, ...drafts.slice(at + 1).filter(isNew));
    if (answer === "a" || answer === "q") break;
  }
  return choice;
}

function draftLines(draft: ProposedAtom, paint: Paint): string[] {
  const labelled = (label: string, values: readonly (string | undefined)[] = []): string[] =>
    values.flatMap((value) => value ? `  ${label}: ${oneLine(value)}` : []);
  const code = draft.evidence.filter(({ relationship }) => relationship !== "derived_from");
  return [
    `${draft.id}  ${draft.category}  ${paint("bold", oneLine(draft.title))}`,
    printable(draft.content).replace(/^/gm, "  > "),
    ...labelled("Why", [draft.reasoning]),
    ...labelled("Not chosen", draft.alternatives),
    ...labelled("Evidence", code.map(({ locator }) => locator)),
    ...labelled(draft.guidance ? "Guidance for" : "Paths", [draft.affectedPaths.join(", ")]),
    ...labelled("From", [draft.source]),
    ...labelled(paint("yellow", "Not found, so it may be out of date"), draft.unresolved),
    ...labelled(paint("yellow", "Repeats the atom"), [draft.repeats]),
  ];
}

function summaryOf({ drafts, settled }: Proposal, io: Io): string {
  const before = settled > 0 ? ` (${settled} stored or skipped before)` : "";
  if (drafts.length === 0) return `Nothing to propose${before}.`;
  const first = findProject(io.cwd) ? "run" : 'run "lorekit knowl init", then';
  return `${counted(drafts.length, "draft")}${before}. To store them, ${first} this again with ` +
    "--accept all or --accept ID.";
}
