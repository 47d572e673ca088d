/** Claims that give a subject a code for a value: "The default currency is EUR". */

import { type Claim, type Setting, wordingOf } from "./claim.ts";
import { codeKind } from "./codes.ts";
import { phrasesOf, subjectName } from "./grammar.ts";
import { isNotAsserted, type Sentence } from "./sentences.ts";
import { isFiller } from "./vocabulary.ts";

const STATEMENT = /^(.{3,80}?(?::| is| defaults to)(?: always| set to)?) ["'“]?([\w/-]+)["'”]?\.?$/;

/** The claim of a sentence that says only what its subject's code is. */
export function codeClaim(sentence: Sentence, setting: Setting): Claim | undefined {
  const [, lead, code] = STATEMENT.exec(sentence.text) ?? [];
  if (!code || !codeKind(code) || isNotAsserted(lead)) return undefined;
  return {
    name: subjectName(lead, isFiller),
    content: code,
    line: sentence.lineAt(0),
    wording: { phrases: phrasesOf(lead, "lead"), ...wordingOf(setting), code },
  };
}
