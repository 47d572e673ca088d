/** What a name means without saying it. */

import { PERIODS } from "../../extract/claims/vocabulary.ts";
import { stem, stemSet } from "../../extract/claims/words.ts";
import type { IndexedClaim } from "./reading.ts";
import { CARRIERS, PROCESSES, type Subject } from "./subject.ts";

/** What crossing a threshold sets off. Beside any other subject, they have rules of their own. */
export const ALARMS = stemSet("alert warn alarm notification remind notice");

/** The stem of "timeout". */
export const TIMEOUT = stem("timeout");

const [EMAIL, SESSION, IDLE, DELIVERY, GUEST, APPROVE] = stemSet(
  "email session idle deliver guest approve",
);
const [RETURN, REFUND, ARRIVE, LOGIN, COLLECT] = stemSet("return refund arrive login collect");
/** An import is a file, and an export's link is for its download. */
const TRANSFERS = stemSet("import export attachment");
const TRANSFER_WORDS = stemSet("file data download");
/** True of everything that a limit applies to: "active keys", "uploaded videos". */
const ALWAYS_SO = stemSet("active upload");
const TRANSPORT = stemSet("deliver ship");
const APPROVERS = stemSet("manager supervisor manual");
const SIGN_IN = stemSet("auth security login account");
const PLANS = stemSet("plan subscription billing");
/** Only what is still open can expire, so these states make no special case of a lifetime. */
const STILL_OPEN = stemSet(
  "unused unredeemed unclaimed unaccepted unspent unanswered unconfirmed pending outstanding",
);
/** Where guests are the customers, rather than users without an account. */
const HOSPITALITY = stemSet("booking reservation hotel stay room restaurant rental");
const TOTAL = stemSet("last lifetime age absolute");

/** Whether prose may add `word` to the subject's name and still mean the subject. */
export function isImplied(
  word: string,
  subject: Subject,
  { wording, said }: IndexedClaim,
): boolean {
  const { core, words, roles, owners } = subject;
  if (ALARMS.has(word)) return roles.includes("threshold");
  if (STILL_OPEN.has(word)) {
    // Standing alone, as in "is pending for 2 days", it is a stage with a length of its own.
    const qualifies = wording.phrases.some((phrase) => phrase.words.slice(0, -1).includes(word));
    return qualifies && (roles.includes("lifetime") || roles.length === 0);
  }
  if (word === RETURN) return core.includes(REFUND) && said.has(REFUND) && wording.span !== "takes";
  if (ALWAYS_SO.has(word)) return subject.bound === "max";
  if (word === ARRIVE) return core.some((own) => TRANSPORT.has(own));
  if (APPROVERS.has(word)) return core.includes(APPROVE);
  if (word === GUEST) return [...core, ...owners].some((own) => HOSPITALITY.has(own));
  if (word === COLLECT) return subject.unit?.dimension !== "duration";
  if (word === LOGIN) return core.includes(SESSION);
  if (TRANSFER_WORDS.has(word)) return core.length > 1 && core.some((own) => TRANSFERS.has(own));
  if (word === SESSION) return core.includes(IDLE) && owners.some((owner) => SIGN_IN.has(owner));
  if (PLANS.has(word)) return core.some((own) => PERIODS.has(own));
  if (word === DELIVERY) return words.includes(TIMEOUT);
  const isProcess = core.some((own) => PROCESSES.has(own));
  if (word === EMAIL) return isProcess || core.some((own) => ALARMS.has(own));
  return CARRIERS.has(word) && (isProcess || core.length > 1) && !roles.includes("size");
}

/** Whether one wording is about time spent idle, and the other about time in all. */
export function mixesIdleWithTotal(a: readonly string[], b: readonly string[]): boolean {
  if (a.includes(IDLE) === b.includes(IDLE)) return false;
  return (a.includes(IDLE) ? b : a).some((word) => TOTAL.has(word));
}
