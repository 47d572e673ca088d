/** The tool that lists and closes findings of change impact. */

import { z } from "zod";
import { isMapping, type Mapping } from "../../../../lib/mapping.ts";
import {
  isImpactEnabled,
  listFindings,
  precisionByTier,
  RESOLUTIONS,
  resolveFinding,
  SCOPES,
  TIERS,
} from "../../impact/findings.ts";
import { defineTool, type Tool } from "../tool.ts";

export const impact: Tool = defineTool({
  name: "knowl_impact",
  description: "List code that changed after a session read it, or close one such finding. " +
    "Only resolving closes it: repaired (you adapted), false_positive (it does not affect you), " +
    "dismissed (it does, and you go on) or expired (that work is gone).",
  isOffered: isImpactEnabled,
  input: {
    scope: z.enum(SCOPES).optional().describe("Default mine: open sessions. all adds ended ones"),
    tier: z.enum(TIERS).optional().describe("Default: certain and likely"),
    session: z.string().optional().describe("Narrows mine to one session"),
    resolve: z.object({ id: z.string(), resolution: z.enum(RESOLUTIONS) }).optional(),
  },
  respell: withResolveAsListed,
  async run(store, { resolve, ...options }) {
    const resolved = resolve && resolveFinding(store, resolve.id, resolve.resolution);
    const findings = await listFindings(store, options);
    return { resolved, findings, precision: resolved && precisionByTier(store) };
  },
});

/** A finding and its resolution may be inside `resolve`, beside it, or one of each. */
function withResolveAsListed(
  { resolve, id, findingId, resolution, as, ...rest }: Mapping,
): Mapping {
  const parts: Mapping = { id, findingId, resolution, as, ...isMapping(resolve) && resolve };
  const named = { id: parts.id ?? parts.findingId, resolution: parts.resolution ?? parts.as };
  if (typeof resolve === "string") named[named.id === undefined ? "id" : "resolution"] ??= resolve;
  if ([resolve, named.id, named.resolution].every((part) => part === undefined)) return rest;
  const spelt = String(named.resolution).trim().toLowerCase().replace(/[-_ ]/g, "");
  const known = RESOLUTIONS.find((each) => each.replace("_", "") === spelt);
  return { ...rest, resolve: { id: named.id, resolution: known ?? named.resolution } };
}
