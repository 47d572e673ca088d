/** A run of content words, reduced to their stems. */
export interface Phrase {
  /** The stems, in order. */
  words: string[];
  /**
   * `lead` comes before the value, `counted` is what a number counts, `tail` follows the value, and
   * `condition` narrows the claim, as in "for gift cards".
   */
  place: "lead" | "counted" | "tail" | "condition";
}

/** What the comparison needs to know about the sentence behind a claim. */
export interface Wording {
  /** The clause, without its value. */
  phrases: Phrase[];
  /** The stems of the nearest heading, list introduction or table row. */
  topic: string[];
  /** The stems of the headings above that, and of the file's name. */
  background: string[];
  /** The stems of the identifier, such as `maxAge`, by which the text names its subject. */
  identifier?: string[];
  /** That identifier as written, if it is in capitals, as only a constant's or a setting's is. */
  constant?: string;
  /** The value, where it is a code such as `EUR` rather than a number. */
  code?: string;
  /** Set for "over" and "after", which name a limit without saying on which side it lies. */
  threshold?: boolean;
  /** Set where the value may be a special case, so that a difference is only worth a remark. */
  doubtful?: boolean;
}
