/** Reads the project's diagrams into facts. */

import { join } from "node:path";
import { InputError } from "../../../../lib/errors.ts";
import { MIB, readText } from "../../../../lib/files/text.ts";
import type { Harvest, SourceContext } from "../source.ts";
import { assertWithin, DiagramError, type Omission } from "./diagram.ts";
import { factsOf } from "./facts.ts";
import { type DiagramText, fencedDiagrams } from "./fences.ts";
import { formatOfFile } from "./formats.ts";

const MAX_BYTES = 4 * MIB;
const MAX_PLACES_NAMED = 3;

interface Collection extends Pick<Harvest, "facts" | "unreadable"> {
  omissions: (Omission & { path: string })[];
}

/** The facts of every diagram. */
export async function collectDiagrams({ root, files }: SourceContext): Promise<Harvest> {
  const into: Collection = { facts: [], unreadable: [], omissions: [] };
  for (const path of files) {
    try {
      for (const diagram of await diagramsIn(root, path)) await collect(diagram, { path, into });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      into.unreadable.push({ path, reason: error.message, only: "diagrams" });
    }
  }
  return { facts: into.facts, unreadable: into.unreadable, remarks: remarksOn(into.omissions) };
}

async function diagramsIn(root: string, path: string): Promise<DiagramText[]> {
  const text = readText(join(root, path), { maxBytes: MAX_BYTES, label: path });
  const format = formatOfFile(path);
  // People save a diagram with the fence that it had in a chat or a README.
  const fenced = !format || /^(?:#|```|~~~)/.test(text.trimStart()) && format.name === "Mermaid"
    ? await fencedDiagrams(text)
    : [];
  return format && fenced.length === 0 ? [{ format, text, firstLine: 1 }] : fenced;
}

async function collect(
  { format, text, firstLine }: DiagramText,
  { path, into }: { path: string; into: Collection },
): Promise<void> {
  try {
    assertWithin("characters", { count: text.length, line: 1 });
    const { diagrams, omissions } = await format.read(text);
    for (const diagram of diagrams) {
      for (const fact of factsOf(diagram, { path, firstLine })) into.facts.push(fact);
    }
    for (const { line, what } of omissions) {
      into.omissions.push({ path, line: firstLine + line - 1, what });
    }
  } catch (error) {
    if (!(error instanceof DiagramError)) throw error;
    into.unreadable.push({
      path,
      line: firstLine + error.line - 1,
      reason: `the ${format.name} diagram does not parse: ${error.message}`,
      only: "diagrams",
    });
  }
}

function remarksOn(omissions: Collection["omissions"]): string[] {
  return [...Map.groupBy(omissions, ({ what }) => what)].map(([what, all]) => {
    const places = all.slice(0, MAX_PLACES_NAMED).map(({ path, line }) => `${path}:${line}`);
    const more = all.length > places.length ? ` and ${all.length - places.length} more` : "";
    return `Passed over ${what}: ${places.join(", ")}${more}`;
  });
}
