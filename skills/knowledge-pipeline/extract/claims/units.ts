/** The units that claims and names use, and what each is worth. */

/** What a number measures. `number` is a bare number, which may be any of the others. */
export type Dimension =
  | "duration"
  | "bytes"
  | "money"
  | "percent"
  | "length"
  | "mass"
  | "distance"
  | "count"
  | "number";

/** A unit of measure. */
export interface Unit {
  /** Its name in a `Quantity`. */
  id: string;
  dimension: Dimension;
  /** What one of it may be in the dimension's base unit: a month has no single length. */
  factors: readonly number[];
  /** How a person reads a value in it, with `#` for the number and `(s)` for a plural ending. */
  display: string;
  /** Lower-case spellings in prose and in identifiers. */
  spellings: readonly string[];
}

const DAY = 86_400;

function units(dimension: Dimension, rows: [string, number[], string, string][]): Unit[] {
  return rows.map(([id, factors, display, spellings]) => (
    { id, dimension, factors, display, spellings: spellings.split(" ") }
  ));
}

/** Every known unit. */
export const UNITS: readonly Unit[] = [
  ...units("duration", [
    ["ns", [1e-9], "# ns", "ns nanos nanosecond nanoseconds"],
    ["us", [1e-6], "# µs", "µs micros microsecond microseconds"],
    ["ms", [1e-3], "# ms", "ms msec msecs millis millisecond milliseconds"],
    ["s", [1], "# second(s)", "s sec secs second seconds"],
    ["min", [60], "# minute(s)", "min mins minute minutes"],
    ["h", [3600], "# hour(s)", "h hr hrs hour hours"],
    ["d", [DAY], "# day(s)", "d day days"],
    ["w", [7 * DAY], "# week(s)", "wk wks week weeks"],
    ["fortnight", [14 * DAY], "# fortnight(s)", "fortnight fortnights"],
    ["month", [28, 30, 365 / 12, 30.5, 31].map((n) => n * DAY), "# month(s)", "month months"],
    ["year", [360, 365, 365.25, 366].map((n) => n * DAY), "# year(s)", "yr yrs year years"],
  ]),
  ...units("bytes", [
    ["bytes", [1], "# byte(s)", "byte bytes"],
    ["kb", [1e3, 2 ** 10], "# KB", "kb kib kilobyte kilobytes"],
    ["mb", [1e6, 1000 * 2 ** 10, 2 ** 20], "# MB", "mb mib megabyte megabytes"],
    ["gb", [1e9, 1000 * 2 ** 20, 2 ** 30], "# GB", "gb gib gigabyte gigabytes"],
    ["tb", [1e12, 2 ** 40], "# TB", "tb tib terabyte terabytes"],
  ]),
  ...units("money", [
    ["usd", [1], "$#", "$ usd dollar dollars"],
    ["eur", [1], "€#", "€ eur euro euros"],
    ["gbp", [1], "£#", "£ gbp pound pounds"],
    ["cents", [0.01], "# cent(s)", "cent cents pence pennies"],
  ]),
  ...units("percent", [
    ["%", [1], "#%", "% percent pct percentage"],
    ["bps", [0.01], "# basis point(s)", "bps bp"],
  ]),
  ...units("length", [
    ["characters", [1], "# character(s)", "char chars character characters"],
    ["digits", [1], "# digit(s)", "digit digits"],
  ]),
  ...units("mass", [
    ["grams", [1], "# g", "gram grams"],
    ["kg", [1000], "# kg", "kg kgs kilos kilogram kilograms"],
    ["lbs", [453.59237], "# lb", "lb lbs"],
  ]),
  ...units("distance", [
    ["metres", [1], "# metre(s)", "metres meters"],
    ["km", [1000], "# km", "km kilometres kilometers"],
    ["miles", [1609.344], "# mile(s)", "mile miles"],
  ]),
  ...units("count", [["items", [1], "#", ""]]),
];

const BY_ID = new Map(UNITS.map((unit) => [unit.id, unit]));
const BY_SPELLING = new Map(
  UNITS.flatMap((unit) => unit.spellings.map((spelling) => [spelling, unit] as const)),
);

/** The unit with this id or spelling, in any letter case. */
export function unitNamed(name: string | undefined): Unit | undefined {
  if (!name) return undefined;
  return BY_ID.get(name) ?? BY_SPELLING.get(name.toLowerCase());
}

/** A number with its unit, as a person reads it. */
export function formatAmount(value: number, unit: Unit | undefined): string {
  return (unit?.display ?? "#").replace("(s)", value === 1 ? "" : "s").replace("#", String(value));
}
