/** The files that a run derives for people and other tools. Git ignores them all. */

import { extensionOf, languageOf } from "../../../lib/languages/table.ts";
import { rememberAssessment } from "../cache/last_assessment.ts";
import type { Examination } from "../examine.ts";
import { gapsDocument } from "../detect/gaps/document.ts";
import { type Fact, FACT_NOUNS } from "../fact.ts";
import { jsonLines } from "../graph/format.ts";
import { EXTRACTED_FOLDER, GAPS_FILE, STAGED_FILE } from "../layout.ts";
import { type Project, writeDerivedFile } from "../project.ts";

const RECORD_VERSION = 1;

/** A line of `extracted/`. The keys are Harness's. */
interface ExtractedRecord extends Pick<Fact, "id" | "extractor" | "line" | "name" | "content"> {
  version: number;
  language?: string;
  filePath: string;
  nodeType: Fact["type"];
  metadata: Pick<Fact, "domain" | "quantities" | "members">;
}

/** Writes `extracted/` and `gaps.md`, and keeps the assessment for an unchanged rerun. */
export async function publish(project: Project, examination: Examination): Promise<void> {
  if (!project.writable) return;
  const { assessment, reconciliation } = examination;
  const written: string[] = [];
  function write(path: string, content: string): void {
    writeDerivedFile(project, { path, content });
    written.push(path);
  }
  for (const extractor of Object.keys(FACT_NOUNS)) {
    const facts = reconciliation.facts.filter((fact) => fact.extractor === extractor);
    write(`${EXTRACTED_FOLDER}/${extractor}.jsonl`, jsonLines(facts.map(extractedRecord)));
  }
  write(GAPS_FILE, gapsDocument(assessment));
  await rememberAssessment(project, { ...examination, written });
}

/** Lists the facts that this run added. With none, the last list stays. */
export function stage(project: Project, facts: readonly Fact[]): void {
  if (facts.length === 0) return;
  const records = facts.map(({ id, type, name, content, domain, path, extractor }) => ({
    version: RECORD_VERSION,
    id,
    source: stagedSource(extractor),
    nodeType: type,
    name,
    content,
    domain,
    path,
  }));
  writeDerivedFile(project, { path: STAGED_FILE, content: jsonLines(records) });
}

function stagedSource(extractor: Fact["extractor"]): string {
  if (extractor === "linker") return "linker";
  return extractor === "diagrams" ? "diagram" : "extractor";
}

function extractedRecord(fact: Fact): ExtractedRecord {
  const { id, extractor, path, line, type, name, content, domain, quantities, members } = fact;
  return {
    version: RECORD_VERSION,
    id,
    extractor,
    language: languageOf(path)?.grammars[extensionOf(path)],
    filePath: path,
    line,
    nodeType: type,
    name,
    content,
    metadata: { domain, quantities, members },
  };
}
