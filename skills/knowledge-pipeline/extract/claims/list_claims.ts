/** Claims that give a subject all of its values: "An order is pending, paid or shipped". */

import { type Claim, type Setting, wordingOf } from "./claim.ts";
import { phrasesOf, subjectName } from "./grammar.ts";
import type { Passage } from "./passages.ts";
import { isNotAsserted, type Sentence } from "./sentences.ts";
import { isFiller } from "./vocabulary.ts";

const MEMBER = /^[\p{L}\p{N}][\p{L}\p{N}_./+-]{0,40}(?: [\p{L}\p{N}_-]{1,20}){0,2}$/u;
const OPENING =
  /: | (?:is|are|be)(?: (?:always|either|only))?(?: (?:one|any) of)?:? | (?:one of|accepts?|supports?|through|as) /gi;
const PARTIAL =
  /\b(?:includ\w+|some|common\w*|main|like|among|etc|others?|more|popular|few|several|not|never|if|when|unless)\b|…|\.\.\./i;

/** The list that ends a sentence, if it has one. */
export function inlineListClaim(sentence: Sentence, setting: Setting): Claim | undefined {
  const text = sentence.text.replace(/[.\s]+$/, "");
  if (!/,| or | and |\||→|->/.test(text)) return undefined;
  for (const opening of text.matchAll(OPENING)) {
    const end = opening.index + opening[0].length;
    // In "we accept EUR and GBP as currencies" the subject comes last.
    const [list, subject = ""] = text.slice(end).split(" as ");
    const names = list.split(/,? (?:or|and|then) |, ?| ?(?:\||→|->) ?/).map(memberName);
    const isList = names.every((name) => MEMBER.test(name)) && !/^(?:one|any) of /.test(names[0]);
    if (isList) {
      return listClaim(
        { lead: text.slice(0, end) + subject, names, line: sentence.lineAt(0) },
        setting,
      );
    }
  }
  return undefined;
}

/** The claim of a bulleted list or of a table's first column, whose entries each name a value. */
export function groupClaim(entries: readonly Passage[], setting: Setting): Claim | undefined {
  const [{ group, line }] = entries;
  const names = entries.map(({ text }) => memberName(text.split(/: |\s[-–—=]\s| \(|\n/)[0]));
  if (!names.every((name) => MEMBER.test(name))) return undefined;
  const introduction = group?.introduction?.text.split(/(?<=\.)\s/).at(-1) ?? "";
  const lead = `${introduction} , ${group?.columns?.[0] ?? ""}`;
  return listClaim({ lead, names, line: group?.introduction?.line ?? line }, setting);
}

function listClaim(
  { lead, names, line }: { lead: string; names: string[]; line: number },
  setting: Setting,
): Claim | undefined {
  if (names.length < 2 || isNotAsserted(lead) || PARTIAL.test(`${lead} ${names.at(-1)}`)) {
    return undefined;
  }
  return {
    name: subjectName(lead, isFiller) || setting.topic,
    content: names.toSorted().join(", "),
    line,
    members: names.map((name) => ({ name })),
    wording: { phrases: phrasesOf(lead, "lead"), ...wordingOf(setting) },
  };
}

function memberName(text: string): string {
  return text.replace(/\([^()]*\)|["'“”‘’]/g, "").trim().replace(/^(?:an?|the) |[.,;:]$/g, "");
}
