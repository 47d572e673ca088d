/** What a name means without saying it. */

import { PERIODS } from "../claims/vocabulary.ts";
import { stem, stemSet } from "../claims/words.ts";
import { CARRIERS, PROCESSES, type Subject } from "./subject.ts";

/** What crossing a threshold sets off. Beside any other subject, they have rules of their own. */
export const ALARMS = stemSet("alert warn alarm notification remind notice");

/** The stem of "timeout". */
export const TIMEOUT = stem("timeout");

const [EMAIL, SESSION, IDLE, DELIVERY] = ["email", "session", "idle", "deliver"].map(stem);
const SIGN_IN = stemSet("auth security login account");
const PLANS = stemSet("plan subscription billing");
const TOTAL = stemSet("last lifetime age absolute");

/** Whether prose may add `word` to the subject's name and still mean the subject. */
export function isImplied(word: string, { core, words, roles, owners }: Subject): boolean {
  if (ALARMS.has(word)) return roles.includes("threshold");
  if (word === SESSION) return core.includes(IDLE) && owners.some((owner) => SIGN_IN.has(owner));
  if (PLANS.has(word)) return core.some((own) => PERIODS.has(own));
  if (word === DELIVERY) return words.includes(TIMEOUT);
  const isProcess = core.some((own) => PROCESSES.has(own));
  if (word === EMAIL) return isProcess;
  return CARRIERS.has(word) && (isProcess || core.length > 1) && !roles.includes("size");
}

/** Whether one wording is about time spent idle, and the other about time in all. */
export function mixesIdleWithTotal(a: readonly string[], b: readonly string[]): boolean {
  if (a.includes(IDLE) === b.includes(IDLE)) return false;
  return (a.includes(IDLE) ? b : a).some((word) => TOTAL.has(word));
}
