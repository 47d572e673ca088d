import { InputError } from "../../../lib/errors.ts";
import { counted, oneLine, type Paint, printable } from "../../../lib/terminal/text.ts";
import type { Handler } from "../commands/subcommand.ts";
import {
  type Finding,
  type FindingFilter,
  isImpactEnabled,
  listFindings,
  precisionByTier,
  type Resolution,
  resolveFinding,
  type Tier,
  type TierPrecision,
} from "../impact/findings.ts";
import { IMPACT_IS_OFF, sessionAction } from "./impact_actions.ts";
import { reporting, required } from "./session.ts";

const TIER_STYLES = { certain: "red", likely: "yellow", possible: "dim" } as const;

export const impact: Handler = (invocation, io) => {
  const hasAction = invocation.operands.length > 0;
  const isResolving = invocation.has("resolve") || invocation.has("as");
  if (hasAction && isResolving) {
    throw new InputError(`Cannot use --resolve or --as with "${invocation.operands[0]}"`);
  }
  return (hasAction ? sessionAction : isResolving ? resolve : list)(invocation, io);
};

const resolve = reporting({
  quiet: true,
  run: (store, invocation) =>
    resolveFinding(
      store,
      required(invocation, "resolve"),
      required(invocation, "as") as Resolution,
    ),
  text: ({ id, resolution }) => [`Resolved ${id} as ${resolution}.`],
});

const list = reporting({
  quiet: true,
  run: async (store, invocation) => ({
    enabled: isImpactEnabled(store.root),
    findings: await listFindings(store, {
      scope: invocation.value("scope") as FindingFilter | undefined,
      tier: invocation.value("tier") as Tier | undefined,
      session: invocation.value("session"),
    }),
    precision: precisionByTier(store),
  }),
  remarks: ({ enabled }) => enabled ? [] : [IMPACT_IS_OFF],
  text: ({ findings, precision }, paint) => [
    ...findings.flatMap((finding) => findingText(finding, paint)),
    findings.length === 0 ? "No open findings." : `${counted(findings.length, "open finding")}.`,
    ...Object.entries(precision).flatMap(([tier, tally]) => precisionText(tier, tally)),
  ],
});

function findingText(finding: Finding, paint: Paint): string[] {
  const { id, tier, summary, diff, session, agent, sessionEnded, reverted } = finding;
  const notes = [
    `session ${session}`,
    agent && `subagent ${agent}`,
    sessionEnded && "ended",
    reverted && "since reverted",
  ];
  return [
    `${id}  ${paint(TIER_STYLES[tier], tier.padEnd(8))}  ${oneLine(summary)}`,
    `    ${paint("dim", oneLine(notes.filter(Boolean).join(", ")))}`,
    ...diff.map((line) => `    ${printable(line)}`),
  ];
}

function precisionText(tier: string, tally: TierPrecision): string[] {
  if (tally.precision === null) return [];
  const right = tally.repaired + tally.dismissed;
  const share = `${right} of ${right + tally.false_positive}`;
  return [`Precision of ${tier}: ${Math.round(tally.precision * 100)}% (${share})`];
}
