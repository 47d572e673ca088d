/** The unit that every source yields and everything downstream works on. */

import type { Wording } from "./extract/claims/wording.ts";

/** What kind of knowledge a fact is. */
export type FactType =
  | "business_rule"
  | "business_process"
  | "business_concept"
  | "business_term"
  | "business_metric"
  | "business_fact"
  | "decision";

/** What found a fact. */
export type ExtractorName =
  | "api-paths"
  | "route-guards"
  | "validation-rules"
  | "enum-constants"
  | "contracts"
  | "schemas"
  | "settings"
  | "test-descriptions"
  | "diagrams"
  | "documents"
  | "linker";

/** A number that a fact states, in a form that can be compared with another source's. */
export interface Quantity {
  /** The number as written or evaluated. */
  value: number;
  /** Whether it is the value itself or an inclusive limit. */
  bound: "exact" | "min" | "max";
  /**
   * The unit, where the source states one: `ms`, `s`, `min`, `h`, `d`, `characters`, `digits`,
   * `items`, and so on. A unit that only a name implies is left to the comparison.
   */
  unit?: string;
}

/** One member of an enum or of a documented list. */
export interface Member {
  /** Its identifier, or its text in a union or a list. */
  name: string;
  /** Its value, where one is written. */
  value?: string | number;
}

/** A fact as its source reports it, before it has an id. */
export interface RawFact {
  /** What kind of knowledge it is. */
  type: FactType;
  /** What found it. */
  extractor: ExtractorName;
  /** What a person would call it: `GET /users/:id`, `Owner.telephone`, `REFUND_WINDOW_DAYS`. */
  name: string;
  /** What it says, spelled one way whatever the layout, order or quotes. A change here is drift. */
  content: string;
  /** The kind of place it comes from: `code-extractor`, `diagram`, `document`, `jira`, ... */
  source: string;
  /** The file, relative to the project; for a ticket, thread or page, its link. */
  path: string;
  /** The line, counted from 1. */
  line: number;
  /** The enclosing symbol, which tells equal names apart before the file does. */
  scope?: string;
  /** The declaration that holds it, as `Class.member`, where the file has one. */
  symbol?: string;
  /** The domain, where the source states one. Otherwise the path decides. */
  domain?: string;
  /** Other files that went into it, such as the one that mounts a route. */
  via?: string[];
  /** What is cut off at the end of a very long `content`, so that a change there can be named. */
  rest?: string;
  /** For guards, a digest of their code without their names, by which a rename is known. */
  guardCode?: string;
  /** The routes that release 0.1.0 wrongly listed for the same declaration, by name. */
  formerly?: string[];
  /** The numbers it states. */
  quantities?: Quantity[];
  /** The list it states. */
  members?: Member[];
  /** Set on what no longer applies, such as a superseded decision. It contradicts nothing. */
  retired?: boolean;
  /**
   * Set on a claim in an ordinary document, such as a README. It is given an id and compared with
   * other facts, but neither listed nor kept in the graph, so rewording the text is no drift.
   */
  comparedOnly?: boolean;
  /** Set on the default of the setting `name`, as the code gives it or as a document does. */
  isDefault?: boolean;
  /** The symbols, variables and routes that a document names. */
  mentions?: string[];
  /** How a claim was worded. Only the comparison reads it: it is never stored or reported. */
  wording?: Wording;
}

/** A fact with its identity. */
export interface Fact extends RawFact {
  /** Readable and stable, such as `business_rule:payments:refund-window`. */
  id: string;
  /** The part of the business it belongs to. */
  domain: string;
  /** The project's one top package, if `domain` is a part of it. Ids are made from this. */
  wholeDomain?: string;
}

/** What each extractor's facts are called, in the singular and in the order of reports. */
export const FACT_NOUNS: Readonly<Record<ExtractorName, string>> = {
  "api-paths": "route",
  "route-guards": "guard",
  "validation-rules": "validation rule",
  "enum-constants": "constant",
  "contracts": "contract",
  "schemas": "schema rule",
  "settings": "setting",
  "diagrams": "diagram concept",
  "documents": "document",
  "linker": "claim",
  "test-descriptions": "test",
};

const RULE_EXTRACTORS: readonly ExtractorName[] = [
  "api-paths",
  "route-guards",
  "validation-rules",
  "enum-constants",
];

/** Whether this is a test's description, or a finding about one. */
export function isTest({ extractor }: { extractor: ExtractorName }): boolean {
  return extractor === "test-descriptions";
}

/** Whether this comes from code other than tests. */
export function isCode({ extractor }: { extractor: ExtractorName }): boolean {
  return RULE_EXTRACTORS.includes(extractor);
}
