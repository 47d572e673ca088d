/** A run of content words, reduced to their stems. */
export interface Phrase {
  /** The stems, in order. */
  words: string[];
  /**
   * `lead` comes before the value, `counted` is what a number counts, `tail` follows the value, and
   * `condition` narrows the claim, as in "for gift cards".
   */
  place: "lead" | "counted" | "tail" | "condition";
  /** Which of the words is a verb, where grammar shows it. A noun phrase ends there. */
  verbAt?: number;
  /** Set where the first word tells a state rather than a kind, as in "declined payments". */
  opensWithState?: boolean;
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
  /** The stems of what a period is counted from, as in "30 days after the trial". */
  origin?: string[];
  /** The value, where it is a code such as `EUR` rather than a number. */
  code?: string;
  /** Set for "over" and "after", which name a limit without saying on which side it lies. */
  threshold?: boolean;
  /**
   * What grammar says of a duration: "is open for" `lasts`, "is sent within" `takes`, and "before it
   * expires" `precedes` an end.
   */
  span?: "lasts" | "takes" | "precedes";
  /** Set for "after 5 attempts", which unlike "over 5" leaves no doubt that the limit is 5. */
  inclusive?: boolean;
  /** Set where the value may be a special case, so that a difference is only worth a remark. */
  doubtful?: boolean;
}
