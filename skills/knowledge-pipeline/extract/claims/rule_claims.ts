/** Claims without a value: "must" rules and references to regulations. */

import type { Claim } from "./claim.ts";
import { subjectName } from "./grammar.ts";
import { isNotAsserted, type Sentence } from "./sentences.ts";

const MAX_RULE_LENGTH = 240;
const OBLIGATION = /\b(?:must|shall|(?:is|are) required to|may not|may never)\b/i;
const REGULATION = /\b(?:GDPR|SOC ?2|PCI(?:[ -]DSS)?|HIPAA|CCPA|FERPA|SOX|PSD2|COPPA|ISO 27001)\b/g;

/** The rule that a sentence lays down, if it does. */
export function ruleClaim({ text, lineAt }: Sentence): Claim | undefined {
  const obligation = OBLIGATION.exec(text);
  if (!obligation || text.length > MAX_RULE_LENGTH || isNotAsserted(text)) return undefined;
  // What leads up to the rule ("as agreed with legal, ...") is conversation, not claim.
  const lead = text.slice(0, obligation.index).split(/[:,] (?=\w)/).at(-1)!;
  const condition = /^(?:if|when|unless|before|after|for|once)\b/i.test(text);
  const rule = (condition ? text : lead + text.slice(obligation.index)).replace(/[.!\s]+$/, "");
  if (/^(?:I|you|he|she|it|that|this) must (?:have|be|say|admit)\b/i.test(rule)) return undefined;
  return { name: subjectName(rule, () => false), content: rule, line: lineAt(0) };
}

/** One claim for each regulation that a sentence names. */
export function regulationClaims({ text, lineAt }: Sentence): Claim[] {
  return [...text.matchAll(REGULATION)].map(({ 0: written, index }) => {
    const name = written.replace(/^SOC ?2/, "SOC 2").replace(/^PCI.*/, "PCI DSS");
    return { name, content: `Refers to ${name}`, line: lineAt(index) };
  });
}
