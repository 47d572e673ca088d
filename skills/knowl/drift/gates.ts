import type { DriftReport } from "./pr.ts";

/**
 * Whether a gate of `--fail-on` fails. An atom that cannot be read fails either, since it could
 * otherwise hide a flag. Names of another skill's gates are passed over.
 */
export function failsReview(
  { candidates, problems }: DriftReport,
  gates: readonly string[],
): boolean {
  if (gates.includes("possible")) return candidates.length + problems.length > 0;
  return gates.includes("likely") &&
    (problems.length > 0 || candidates.some(({ likelihood }) => likelihood === "likely"));
}
