import type { RawFact } from "../../fact.ts";
import { contentStems } from "./grammar.ts";
import type { Wording } from "./wording.ts";

/** A claim, before it is told which document it is from. */
export type Claim = Pick<
  RawFact,
  "name" | "content" | "line" | "quantities" | "members" | "wording"
>;

/** What stands above a sentence. */
export interface Setting {
  /** The nearest heading, list introduction or table row. */
  topic: string;
  /** The headings above that. */
  background: readonly string[];
}

/** The part of a claim's wording that its setting gives. */
export function wordingOf({ topic, background }: Setting): Pick<Wording, "topic" | "background"> {
  return { topic: contentStems(topic), background: contentStems(background.join(" , ")) };
}
