/**
 * Knowledge atoms with evidence that goes stale when, and only when, the code's meaning changes.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { initKnowl, InputError, openKnowl } from "@lorekit/lorekit/knowl";
 *
 * const root = await Deno.makeTempDir();
 * const write = (code: string) => Deno.writeTextFile(`${root}/pay.ts`, code);
 * await write("export function mayRetry(tries: number) { return tries < 3; }");
 *
 * assert.throws(() => openKnowl(root), InputError);
 * const knowl = initKnowl(root);
 * const { id } = await knowl.store({
 *   category: "constraint",
 *   title: "Retry limit",
 *   content: "A payment is tried three times.",
 *   evidence: ["symbol://pay.ts#mayRetry"],
 * });
 *
 * await write("export function mayRetry(tries: number) {\n  return tries < 3 // no more\n}");
 * assert.equal((await knowl.show(id)).freshness, "fresh");
 *
 * await write("export function mayRetry(tries: number) { return tries < 5; }");
 * assert.equal((await knowl.query("retries"))[0].freshness, "stale");
 *
 * knowl.close();
 * await Deno.remove(root, { recursive: true });
 * ```
 * @module
 */

export { InputError } from "../../lib/errors.ts";
export { initKnowl, type Knowl, openKnowl } from "./knowl.ts";

export type { StoreResult } from "./atoms/add.ts";
export type {
  AtomFields,
  AtomProblem,
  Category,
  Freshness,
  Provenance,
  Relationship,
  Status,
  Tier,
} from "./atoms/atom.ts";
export type { AtomDraft, EvidenceDraft } from "./atoms/draft.ts";
export type { ReviewOptions } from "./atoms/review.ts";
export type { AtomReport, ListOptions } from "./atoms/show.ts";
export type { ProjectStatus } from "./atoms/status.ts";
export type { AtomUpdate } from "./atoms/update.ts";
export type { IndexReport, UnindexedPath } from "./code/index.ts";
export type { ListedSymbol } from "./code/symbols.ts";
export type { Cause, Likelihood } from "./causes/cause.ts";
export type {
  AtomWarning,
  Candidate,
  DriftOptions,
  DriftReport,
  Move,
  Reminder,
} from "./drift/pr.ts";
export type { CheckedEvidence, EvidenceState } from "./evidence/check.ts";
export type { ProposedAtom, ProposedEvidence } from "./propose/draft.ts";
export type { ProposeOptions } from "./propose/inputs.ts";
export type { Proposal } from "./propose/propose.ts";
export type { AboutHit } from "./search/about.ts";
export type { QueryOptions } from "./search/query.ts";
export type { OpenOptions } from "./store.ts";
export type { ImportReport } from "./transfer/import.ts";
export type { ImportFilters } from "./transfer/kind.ts";
export type { AccessReport, AccessRow } from "./usage/access.ts";
export type { GcAction, GcOptions, GcReport } from "./usage/gc.ts";
export type { Feedback, Usage } from "./usage/log.ts";
