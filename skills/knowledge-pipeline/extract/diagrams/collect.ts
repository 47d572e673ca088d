/** Reads the project's diagrams into facts. */

import { isCurrent } from "../../../../lib/documents/catalogue.ts";
import { InputError } from "../../../../lib/errors.ts";
import { type FileHarvest, readSource, type SourceContext } from "../source.ts";
import type { RawFact } from "../../fact.ts";
import { assertWithin, type Diagram, DiagramError } from "./diagram.ts";
import { factsOf } from "./facts.ts";
import { type DiagramText, fencedDiagrams } from "./fences.ts";
import { formatOfFile } from "./formats.ts";

type Collection = FileHarvest & Required<Pick<FileHarvest, "omissions">>;

/** The facts of every diagram in a file. */
export async function collectDiagrams(path: string, { tree }: SourceContext): Promise<FileHarvest> {
  const into: Collection = { facts: [], unreadable: [], remarks: [], omissions: [] };
  try {
    const diagrams = await diagramsIn(readSource(tree, path), path);
    for (const diagram of diagrams) await collect(diagram, { path, into });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    into.unreadable.push({ path, reason: error.message, only: "diagrams" });
  }
  return into;
}

async function diagramsIn(text: string, path: string): Promise<DiagramText[]> {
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
      for (const claim of await claimsOf(diagram, { path, firstLine })) into.facts.push(claim);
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

/** A label such as "Settlement SLA: 48 hours" is compared with the code, as a sentence would be. */
async function claimsOf(
  { entities }: Diagram,
  { path, firstLine }: { path: string; firstLine: number },
): Promise<RawFact[]> {
  const passages = entities.filter(({ label }) => /\d/.test(label)).map(({ label, line }) => (
    { kind: "paragraph", text: label, line: firstLine + line - 1, headings: [] } as const
  ));
  if (passages.length === 0 || !isCurrent(path)) return [];
  const { liftClaims } = await import("../claims/lift.ts");
  return liftClaims(passages, { source: "prose", path, comparedOnly: true });
}
