/** Whether two numbers, each in its own unit, say the same. */

import { type Dimension, type Unit, unitNamed } from "../../extract/claims/units.ts";

/** A number with what is known of its unit. */
export interface Measure {
  value: number;
  unit?: Unit;
}

/** What a number with no stated unit may be multiplied by to reach the dimension's base unit. */
const POSSIBLE_FACTORS: Record<Dimension, readonly number[]> = {
  duration: ["ms", "s", "min", "h", "d", "month", "year"].flatMap((id) => unitNamed(id)!.factors),
  bytes: ["bytes", "kb", "mb", "gb"].flatMap((id) => unitNamed(id)!.factors),
  money: [1, 0.01],
  percent: [1, 100, 0.01],
  length: [1],
  mass: [1, 1000],
  distance: [1, 1000],
  count: [1],
  number: [1],
};

/** Whether the units allow the two to be compared at all. */
export function areComparable({ unit: a }: Measure, { unit: b }: Measure): boolean {
  if (!a || !b) return true;
  if (a.dimension !== b.dimension) return false;
  return a.dimension !== "money" || a.id === b.id || a.id === "cents" || b.id === "cents";
}

/** Whether any reasonable reading makes the two equal. A doubt counts as agreement. */
export function agree(a: Measure, b: Measure): boolean {
  const dimension = (a.unit ?? b.unit)?.dimension ?? "number";
  const others = readings(b, dimension);
  return readings(a, dimension).some((x) => others.some((y) => isClose(x, y)));
}

/** The value in the dimension's base unit, by the unit's first reading. */
export function magnitude({ value, unit }: Measure): number {
  return value * (unit?.factors[0] ?? 1);
}

function readings({ value, unit }: Measure, dimension: Dimension): number[] {
  const scaled = (unit?.factors ?? POSSIBLE_FACTORS[dimension]).map((factor) => value * factor);
  // Code may hold a 20% tax as 1.2, and a 20% discount as 0.8.
  return dimension === "percent" && !unit ? [...scaled, Math.abs(value - 1) * 100] : scaled;
}

function isClose(x: number, y: number): boolean {
  return Math.abs(x - y) <= 1e-9 * Math.max(Math.abs(x), Math.abs(y));
}
