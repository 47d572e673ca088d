/** Dead references as outdated passages. */

import { posix } from "node:path";
import type { Change } from "../../../../../lib/changes/change.ts";
import type { OutdatedPassage } from "../../../result.ts";
import type { DeadReference } from "./dead.ts";

/** The line of a dead reference, with the change that killed it if that is known. */
export function passageOf(dead: DeadReference, change: Change | null): OutdatedPassage {
  const { page, line } = dead.citation;
  const corrected = correctedLine(dead, page.lineText(line));
  return page.passage(line, { reason: reasonFor(dead), change, corrected });
}

function reasonFor({ citation: { kind, name }, gone, wasIn, successor }: DeadReference): string {
  if (kind === "path" || kind === "link") {
    const fact = wasIn ? `\`${gone}\` no longer exists` : `The link to \`${gone}\` leads nowhere`;
    return successor ? `${fact}; it is probably \`${successor}\` now.` : `${fact}.`;
  }
  if (!wasIn) return `No manifest has a script \`${gone}\`.`;
  const what = {
    script: `The script \`${gone}\``,
    route: `The route \`${name}\``,
    flag: `The option \`${name}\``,
    symbol: `\`${gone}\``,
    variable: `\`${gone}\``,
  }[kind];
  const fact = `${what}, once in \`${wasIn}\`, no longer exists`;
  return successor ? `${fact}; it is probably \`${successor}\` now.` : `${fact}.`;
}

function correctedLine(dead: DeadReference, line: string): string | undefined {
  const { citation: { kind, name, page }, gone, successor } = dead;
  if (successor === undefined) return undefined;
  const isPath = kind === "path" || kind === "link";
  const [wrong, right] = isPath
    ? [name.replace(/\/$/, ""), respelled(dead, { successor, from: page.file.path })]
    : [gone, successor];
  const written = new RegExp(`(?<!\\w)${RegExp.escape(wrong)}(?![\\w-])`, "g");
  const corrected = line.replace(written, () => right);
  return corrected === line ? undefined : corrected;
}

/** The new path, from the same folder as the old one was written from. */
function respelled(
  { citation: { kind, name }, gone }: DeadReference,
  { successor, from }: { successor: string; from: string },
): string {
  const [, prefix, tail] = /^(@\/|~\/|@|\.\/|\/|)(.*?)\/?$/.exec(name)!;
  const ending = /\.\w+$/.test(tail) || kind === "path" ? "" : posix.extname(gone);
  const target = successor.slice(
    0,
    successor.endsWith(ending) && ending ? -ending.length : undefined,
  );
  if (!`/${gone}`.endsWith(`/${tail}${ending}`)) return posix.relative(posix.dirname(from), target);
  const base = gone.slice(0, gone.length - tail.length - ending.length);
  if (target.startsWith(base)) return prefix + target.slice(base.length);
  return kind === "link" ? posix.relative(posix.dirname(from), target) : target;
}
