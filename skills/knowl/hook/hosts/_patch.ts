/** The patches of the `apply_patch` tool, which several hosts give to OpenAI's models. */

import type { Replacement } from "../../impact/text_edit.ts";
import type { ToolCall, ToolEdit } from "../event.ts";
import { textOf } from "./_fields.ts";

const FILE_HEADER = /^[ \t]*\*\*\* (Add|Update|Delete) File: (.+)\n?/m;
const MOVE = /^\*\*\* Move to: (.+)$/m;

export function patchCall(patch: unknown): ToolCall {
  const [, ...pieces] = (textOf(patch) ?? "").split(FILE_HEADER);
  const edits: ToolEdit[] = [];
  for (let index = 0; index < pieces.length; index += 3) {
    const [action, file, body] = [pieces[index], pieces[index + 1].trim(), pieces[index + 2]];
    const destination = MOVE.exec(body)?.[1].trim();
    if (action === "Add") edits.push({ file, content: `${side(body, "+")}\n` });
    else if (destination) edits.push({ file }, { file: destination });
    else edits.push({ file, replacements: replacementsIn(body) });
  }
  return { edits };
}

/** A hunk has no line numbers, so one without old lines says too little to be applied. */
function replacementsIn(body: string): Replacement[] | undefined {
  const replacements = body.split(/^@@.*\n?/m).filter((hunk) => /^[-+]/m.test(hunk))
    .map((hunk) => ({ from: side(hunk, "-"), to: side(hunk, "+"), everywhere: false }));
  const isKnown = replacements.length > 0 && replacements.every(({ from }) => from !== "");
  return isKnown ? replacements : undefined;
}

/** The old or the new lines of a hunk. An empty line is context whose space was left out. */
function side(hunk: string, mark: "-" | "+"): string {
  return hunk.replace(/^\*\*\*[^]*/m, "").replace(/\n+$/, "").split("\n")
    .filter((line) => line === "" || line[0] === " " || line[0] === mark)
    .map((line) => line.slice(1)).join("\n");
}
