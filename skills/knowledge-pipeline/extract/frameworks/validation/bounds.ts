/** The names under which libraries limit an amount. A test runs every example. */
import type { Limit, Unit } from "../../code/validation/constraints.ts";

/** What a name limits, with its use for the amount 3. Without a unit, the field's type decides. */
export type Bound = readonly [limit: Limit, example: string, unit?: Unit];

/** One library's bounds, and a file in which an example takes the place of `$`. */
export interface Bounds {
  sample: readonly [path: string, text: string];
  names: Readonly<Record<string, Bound>>;
}

/** By library. */
export const BOUNDS = {
  classValidator: {
    sample: ["a.ts", "class A { $ field: string; }"],
    names: {
      Min: ["min", "@Min(3)"],
      Max: ["max", "@Max(3)"],
      MinLength: ["min", "@MinLength(3)", "characters"],
      MaxLength: ["max", "@MaxLength(3)", "characters"],
      Length: ["min", "@Length(3, 9)", "characters"],
      ArrayMinSize: ["min", "@ArrayMinSize(3)", "items"],
      ArrayMaxSize: ["max", "@ArrayMaxSize(3)", "items"],
    },
  },
  goTags: {
    sample: ["a.go", 'package a\ntype A struct { Field int `validate:"$"` }'],
    names: {
      min: ["min", "min=3"],
      gte: ["min", "gte=3"],
      minsize: ["min", "MinSize(3)"],
      max: ["max", "max=3"],
      lte: ["max", "lte=3"],
      maxsize: ["max", "MaxSize(3)"],
      len: ["exactly", "len=3"],
      gt: ["above", "gt=3"],
      lt: ["below", "lt=3"],
    },
  },
  rustValidator: {
    sample: ["a.rs", "struct A { #[validate($)] field: u32 }"],
    names: {
      min: ["min", "range(min = 3)"],
      max: ["max", "range(max = 3)"],
      equal: ["exactly", "length(equal = 3)"],
      exclusive_min: ["above", "range(exclusive_min = 3)"],
      exclusive_max: ["below", "range(exclusive_max = 3)"],
    },
  },
  /** Pydantic's and Django's. Those with a unit count items in a field that holds a collection. */
  keywords: {
    sample: ["a.py", "class A(BaseModel):\n    field: str = Field($)"],
    names: {
      min_length: ["min", "min_length=3", "characters"],
      max_length: ["max", "max_length=3", "characters"],
      min_items: ["min", "min_items=3", "characters"],
      max_items: ["max", "max_items=3", "characters"],
      max_digits: ["max", "max_digits=3", "digits"],
      ge: ["min", "ge=3"],
      min_value: ["min", "min_value=3"],
      le: ["max", "le=3"],
      max_value: ["max", "max_value=3"],
      gt: ["above", "gt=3"],
      lt: ["below", "lt=3"],
    },
  },
} as const satisfies Record<string, Bounds>;

/** What a library's name limits, or nothing if it is no bound. */
export function boundNamed({ names }: Bounds, name: string): Bound | [] {
  return Object.hasOwn(names, name) ? names[name] : [];
}
