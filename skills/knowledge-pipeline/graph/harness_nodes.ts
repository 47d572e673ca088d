/** Reading `.harness/graph`. Despite its name, `graph.json` holds one JSON value a line. */

import { InputError } from "../../../lib/errors.ts";
import { MIB } from "../../../lib/files/text.ts";
import { fieldsOf } from "../../../lib/mapping.ts";
import type { FactType } from "../fact.ts";
import { HARNESS_GRAPH_FOLDER } from "../layout.ts";
import { type Project, readProjectFile } from "../project.ts";

export const HARNESS_NODES_FILE = `${HARNESS_GRAPH_FOLDER}/graph.json`;
const METADATA_FILE = `${HARNESS_GRAPH_FOLDER}/metadata.json`;
const SCHEMA_VERSION = 2;
const MAX_BYTES = 200 * MIB;
const KNOWLEDGE_TYPE = /^(business_(rule|process|concept|term|metric|fact)|decision)$/;

/** A node that holds knowledge. Missing text is empty. */
export interface HarnessNode {
  type: FactType;
  name: string;
  content: string;
  domain: string;
  source: string;
  path: string;
  isStale: boolean;
}

type Fields = Record<string, unknown>;

/** The knowledge nodes, or `undefined` if there is no graph. */
export function readHarnessNodes(project: Project): HarnessNode[] | undefined {
  const text = readProjectFile(project, { path: HARNESS_NODES_FILE, maxBytes: MAX_BYTES });
  if (text === undefined) return undefined;
  const metadata = readProjectFile(project, { path: METADATA_FILE, maxBytes: MIB }) ?? "{}";
  const { schemaVersion = SCHEMA_VERSION } = parsed(metadata, `${METADATA_FILE}:1`);
  if (schemaVersion !== SCHEMA_VERSION) {
    throw new InputError(
      `Cannot import ${METADATA_FILE}: expected schemaVersion ${SCHEMA_VERSION}, found ${schemaVersion}`,
    );
  }
  return text.split("\n").flatMap((line, index) =>
    line.trim() === "" ? [] : nodeOf(parsed(line, `${HARNESS_NODES_FILE}:${index + 1}`)) ?? []
  );
}

function parsed(text: string, place: string): Fields {
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    throw new InputError(`Cannot import ${place}: it is not valid JSON`);
  }
}

function nodeOf(fields: Fields): HarnessNode | undefined {
  const type = textOf(fields.type);
  const name = textOf(fields.name) || textOf(fields.id);
  if (fields.kind !== "node" || !KNOWLEDGE_TYPE.test(type) || name === "") return undefined;
  const metadata = fieldsOf(fields.metadata);
  const source = textOf(metadata.source);
  return {
    type: type as FactType,
    name,
    // Harness's linker keeps the whole ticket or thread, which must not be committed.
    content: source === "knowledge-linker" ? name : textOf(fields.content) || name,
    domain: textOf(metadata.domain) || textOf(metadata.connectorName) || "general",
    source,
    path: textOf(fields.path),
    isStale: metadata.stale === true,
  };
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value.trim() : "";
}
