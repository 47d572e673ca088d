/** A difference in meaning between two versions of a project. */

/** Where the rule or value that changed is written. */
export type ChangeKind =
  | "route"
  | "validation"
  | "constant"
  | "guard"
  | "condition"
  | "literal"
  | "query"
  | "payload"
  | "schema"
  | "setting";

/** Something that a change makes the product do, or hold, differently. */
export interface Change {
  /**
   * `rule` when the product now allows, refuses, charges, keeps, shows or returns something
   * different; `detail` for any other changed value.
   */
  level: "rule" | "detail";
  /** Where it is written. */
  kind: ChangeKind;
  /** What it belongs to: a route, a qualified symbol, a field or a key. */
  name: string;
  /** Its file: the earlier one, if the file is gone. */
  path: string;
  /** Its line, from 1. For a removal, where it stood. */
  line: number;
  /** The part that differs, as it was; `null` for an addition. */
  before: string | null;
  /** The same part as it is now; `null` for a removal. */
  after: string | null;
  /** Whether an existing caller can now be refused or lose something, or a route's guards differ. */
  breaking: boolean;
  /** One sentence for someone who does not read code, with code in backticks. */
  summary: string;
}

/** A value that a change replaced or removed, as a document might state it. */
export interface ChangedValue {
  /** What the value goes by, nearest first: its key or parameter, then what holds that. */
  names: string[];
  before: string | number | boolean;
  /** Missing if it was removed, as from a list. */
  after?: string | number | boolean;
  /** The unit that the code gives both in, such as `ms`, `d` or `B`. */
  unit?: string;
  /** Whether it is a word that went without being part of a list, and may live on elsewhere. */
  isLone?: boolean;
}

/** A change as its finder gives it, with what ranking and the search of documents need. */
export interface FoundChange extends Change {
  /** From 0 to 1: how surely a reviewer wants to hear of it. Orders the changes of one level. */
  weight: number;
  /** The last line that it covers, so that two finders' accounts of one edit can be joined. */
  endLine?: number;
  values?: ChangedValue[];
}

/** A change without what only its finder and the ranking need. */
export function publicChange(change: Change): Change {
  const { level, kind, name, path, line, before, after, breaking, summary } = change;
  return { level, kind, name, path, line, before, after, breaking, summary };
}
