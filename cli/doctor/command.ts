import { type CommandSpec, JSON_OPTION } from "../../lib/command/spec.ts";
import { withInvocation } from "../../lib/skill.ts";
import { type Io, printJson } from "../../lib/terminal/io.ts";
import { oneLine, type Paint, painter } from "../../lib/terminal/text.ts";
import type { Check } from "./check.ts";
import { checkPrograms, checkTokens } from "./machine.ts";

const STYLES = { ok: "green", absent: "dim", broken: "red" } as const;

export const command: CommandSpec = {
  name: "doctor",
  summary: "Say which programs, tokens and stores are present, and how to mend what is not",
  options: [JSON_OPTION],
  notes: "It writes nothing and contacts no service, so a token is not known to be valid.\n" +
    "Exits 1 if something is broken; what is merely absent exits 0.",
  examples: ["lorekit doctor", "lorekit doctor --json"],
};

export function main(args: readonly string[], io: Io): Promise<number> {
  return withInvocation(command, { args, io }, async (invocation) => {
    const { checkStores } = await import("./stores.ts");
    const checks = [...checkPrograms(io), ...checkTokens(io.env), ...await checkStores(io.cwd)];
    if (invocation.has("json")) printJson(io, { checks });
    else io.out(report(checks, painter(io.colour)));
    return checks.some(({ state }) => state === "broken") ? 1 : 0;
  });
}

function report(checks: readonly Check[], paint: Paint): string {
  const row = ({ state, name, detail, remedy }: Check): string => {
    const text = oneLine(remedy ? `${detail}. ${remedy}` : detail);
    return `  ${paint(STYLES[state], state.padEnd(8))}${name.padEnd(17)}${text}\n`;
  };
  return [...Map.groupBy(checks, ({ group }) => group)]
    .map(([group, rows]) => `${paint("bold", group)}\n${rows.map(row).join("")}`).join("\n");
}
