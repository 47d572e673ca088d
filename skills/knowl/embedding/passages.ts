/** The texts of an atom that are embedded. */

import { HUMP } from "../../../lib/text/words.ts";
import type { Atom } from "../atoms/atom.ts";

/** The vector of a long text stands for none of its parts, so each part gets its own. */
const PASSAGE_CHARACTERS = 400;
const MOST_PASSAGES = 12;

const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });

/** The title alone, which names the topic, then runs of whole sentences under that title. */
export function passagesOf({ title, content, reasoning, alternatives }: Atom): string[] {
  const text = [content, reasoning ?? "", ...alternatives].join(" ").replace(/\s+/g, " ");
  const passages = [""];
  for (const { segment } of SENTENCES.segment(text)) {
    // A list or a table can be one endless sentence.
    for (const piece of segment.match(/.{1,600}(?: |$)|.{600}/g) ?? []) {
      const last = passages.at(-1)!;
      if (last !== "" && last.length + piece.length > PASSAGE_CHARACTERS) passages.push(piece);
      else passages[passages.length - 1] += piece;
    }
  }
  return ["", ...passages.slice(0, MOST_PASSAGES)]
    .map((passage) => asWords(`${title}. ${passage}`.trim()));
}

/** The model knows `max retry count` better than `maxRetryCount` or `MAX_RETRY_COUNT`. */
export function asWords(text: string): string {
  return text.replaceAll("`", "").split(HUMP).join(" ").replaceAll("_", " ");
}
