/** What a database keeps and insists on, whether a schema declares it or migrations build it. */

import type { FileLine, Scalar } from "./format.ts";

/** What is `undefined` is unknown: the column was made by a migration that is not there to read. */
export interface Column extends FileLine {
  /** As its source calls it. Its key in the table is its name in the database, in lower case. */
  name: string;
  type?: string;
  /** The length, or precision and scale, as `255` or `10,2`. Empty for none. */
  size?: string;
  isRequired?: boolean;
  /** A value, what computes one, or `null` for none. */
  default?: { value: Scalar } | { computed: string } | null;
  /** The values of an enum that is declared with the column. */
  members?: string[];
  /** Set where a statement gave the whole of it again, and what it was before is unknown. */
  isRestated?: boolean;
  /** Its earlier keys. */
  formerly?: string[];
}

export interface Constraint extends FileLine {
  kind: "unique" | "check" | "reference";
  /** The names that a migration may drop it by. */
  names: string[];
  /** The keys of its columns. */
  columns: string[];
  /** What a check demands, or which rows must be unique. */
  condition?: string;
  /** The table that a reference points at, and what follows when its row goes or changes. */
  target?: string;
  onDelete?: string;
  onUpdate?: string;
  /** What its source calls it, where that is not its columns. */
  label?: string;
}

export interface Table extends FileLine {
  name: string;
  columns: Map<string, Column>;
  constraints: Constraint[];
  /** Set where only alterations of it are seen. */
  isPartial?: boolean;
  /** The last statement that altered it. */
  alteredAt?: FileLine;
  formerly?: string[];
}

export interface Enum extends FileLine {
  name: string;
  members: string[];
  isPartial?: boolean;
}

/** A view, function, trigger, policy or query, which is compared clause by clause. */
export interface Routine extends FileLine {
  name: string;
  /** What decides which rows it touches. */
  clauses: string[];
  /** Set on a policy, which says who may see or write a row, and is one clause. */
  isGuard?: boolean;
}

export interface Schema {
  tables: Map<string, Table>;
  enums: Map<string, Enum>;
  routines: Map<string, Routine>;
  /** Where a migration dropped a table, `table.column` or routine, and whether it had been seen. */
  dropped: Map<string, FileLine & { wasKnown: boolean }>;
}

export function emptySchema(): Schema {
  return { tables: new Map(), enums: new Map(), routines: new Map(), dropped: new Map() };
}

/** A default as it is shown. */
export function describeDefault(fallback: NonNullable<Column["default"]>): string {
  return "value" in fallback ? JSON.stringify(fallback.value) : fallback.computed;
}

/** A column in a few words, such as `varchar(20), required, default "free"`. */
export function describeColumn(column: Column): string {
  const { type, size, isRequired, members } = column;
  return [
    members ? `one of ${members.toSorted().join(", ")}` : type && type + (size ? `(${size})` : ""),
    isRequired !== undefined && (isRequired ? "required" : "optional"),
    column.default && `default ${describeDefault(column.default)}`,
  ].filter(Boolean).join(", ");
}

/** The columns of a constraint, as their source calls them. */
export function columnsOf({ columns }: Constraint, table: Table): string {
  return columns.map((key) => table.columns.get(key)?.name ?? key).join(", ");
}

/** A constraint in a few words, such as `unique (email)`. */
export function describeConstraint(constraint: Constraint, table: Table): string {
  const { kind, condition, target, onDelete, onUpdate } = constraint;
  const columns = `(${columnsOf(constraint, table)})`;
  if (kind === "check") return `check ${condition}`;
  if (kind === "unique") return `unique ${columns}${condition ? ` where ${condition}` : ""}`;
  const update = onUpdate ? `, onUpdate: ${onUpdate}` : "";
  return `${columns} references ${target}, onDelete: ${onDelete}${update}`;
}

/** Whether a table is one that migrations keep for a while, or for themselves. */
export function isScratch(key: string): boolean {
  return /^(_|tmp_|temp_)|_(old|new|tmp|temp|backup|bak)$|migrations?(_history)?$/.test(key);
}
