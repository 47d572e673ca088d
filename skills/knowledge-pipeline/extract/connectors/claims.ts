/**
 * The claims of a private text. A claim's name and content are committed and are made of its
 * sentence's words, so each sentence is first cut down to the rule that it states.
 */

import { liftClaims, passagesOf } from "../claims/lift.ts";
import { isNotAsserted } from "../claims/sentences.ts";
import type { RawFact } from "../../fact.ts";
import type { Text } from "./connector.ts";

/** In these services a line break is typed on purpose, and often stands for a full stop. */
const SENTENCE_BREAK = /\n|(?<=[.!?]) (?=[\p{Lu}@])/u;
/** Who said it, why, and to whom. Conditions such as "for trial plans," are part of the rule. */
const LEADS = [
  /^(?:(?:hey|hi|hello|fyi|btw|ok(?:ay)?|thanks|heads[ -]up|reminder|yes|yep)\b[^,:!–—-]{0,40}[,:!–—-]|@[^,:]{1,40}[,:]) +/i,
  /^(?:because|since|given|due to|thanks to|according to|(?:as )?per(?= (?:@|the|our|my|legal))|as (?:discussed|agreed|\S+ said)|following|after (?:talk|speak|discuss|check|the (?:call|meeting)))[^,]{0,200}, /i,
  /^.{0,200}\b(?:says|said|told \w+|agreed|decided|confirm(?:ed|s)|wrote|mentioned|insists?)\b.{0,100}? that /i,
  /^.{0,200}\b(?:says|said|told (?:me|us)|confirm(?:ed|s)):? (?=\D)/i,
];
/** What precedes "so" is a reason, unless it has a figure or a duty of its own. */
const REASON = /^(?:(?!\b(?:must|shall)\b)\D){0,200}[ ,]so (?!that|far|long)/i;
const AFTERTHOUGHT =
  /(?:,? because |, (?:since|as(?! long| soon| of)|so(?! long)|otherwise|but (?:don|keep|please)|please|don[’']?t|do not tell)\b| [–—-] (?=\D))\D{0,300}?(?=[.!?]?$)/i;
const DOUBT = /\b(?:not|never|no one|nobody|wrong\w*|used to|old|if|whether)\b|n[’']t\b/i;
const PERSONAL =
  /(?:^|\s)(?:I|[Ii][’'](?:m|ll|ve|d)|[Mm]y|[Mm]e|[Hh]e|[Ss]he|[Hh]is|[Hh]er)(?![\w/])/;

/** The claims of a ticket, thread or page. A link has no lines, so each is on line 1. */
export function claimsOf(
  { title, parts, retired }: Text,
  origin: { source: string; path: string },
): RawFact[] {
  // Each part is parsed alone, so that one comment's heading or open fence cannot cover the next.
  const passages = parts.flatMap((part) => passagesOf(part));
  for (const passage of passages) {
    if (passage.kind === "paragraph" || passage.kind === "item") {
      passage.text = rulesIn(passage.text);
    }
  }
  return liftClaims(passages, { ...origin, title, ...retired && { retired } })
    .map((claim) => ({ ...claim, line: 1 }));
}

function rulesIn(text: string): string {
  const rules = text.split(SENTENCE_BREAK).map((sentence) => ruleIn(sentence.trim())).filter(
    Boolean,
  );
  return rules.map((rule, index) => {
    // The lifter knows where a sentence ends by a stop and then a capital.
    const start = index > 0 && /^\p{Ll}+ /u.test(rule) ? rule[0].toUpperCase() : rule[0];
    const stop = index < rules.length - 1 && !/[.!?:,]$/.test(rule) ? "." : "";
    return start + rule.slice(1) + stop;
  }).join(" ");
}

/** Empty for what is about a person, or is only quoted or floated. */
function ruleIn(sentence: string): string {
  let rest = sentence;
  for (const pattern of LEADS) {
    const lead = pattern.exec(rest)?.[0] ?? "";
    if (DOUBT.test(lead) || isNotAsserted(lead)) return "";
    rest = rest.slice(lead.length);
  }
  rest = rest.replace(REASON, "");
  const afterthought = AFTERTHOUGHT.exec(rest);
  if (afterthought && isNotAsserted(afterthought[0])) return "";
  const rule = afterthought ? rest.slice(0, afterthought.index) : rest;
  if (afterthought && /\d|\b(?:must|shall)\b/i.test(rule)) rest = rest.replace(AFTERTHOUGHT, "");
  return PERSONAL.test(rest) ? "" : rest;
}
