/** Reading what drafts are made from. An input is known by its shape. */

import { resolve } from "node:path";
import { InputError, messageOf } from "../../../lib/errors.ts";
import { isWithin, projectPath } from "../../../lib/files/paths.ts";
import { MIB, readText } from "../../../lib/files/text.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import type { CodeView } from "../code/view.ts";
import { jsonExcess } from "../transfer/json_limits.ts";
import { isBundle, passagesOfBundle } from "./bundles.ts";
import { knowledgeDocuments, passagesOfDocument } from "./documents.ts";
import type { Passage, ProposedAtom } from "./draft.ts";
import { isDraftList, readDraft } from "./reworded.ts";

export const MAX_INPUT_BYTES = 128 * MIB;
const MAX_DOCUMENT_CHARACTERS = 2 * MIB;
/** Under a comment it is refused as JSON. Read as prose, a bundle would give anyone's words. */
const JSON_START = /^\s*((\/\/|#).*\n\s*)?(\[\s*)?\{\s*"/;

/** What to draft from. With neither, the project's own instructions, decisions and guides. */
export interface ProposeOptions {
  /** Documents, or files of bundles or drafts. They are absolute or relative to the open folder. */
  files?: readonly string[];
  /** Evidence bundles, one a line, or `{drafts}` handed back, or Markdown. */
  text?: string;
}

/** What the inputs hold. */
export interface Material {
  passages: Passage[];
  reworded: ProposedAtom[];
  skipped: string[];
}

interface Input {
  text: string;
  label: string;
  /** Set for a file of the project. */
  path?: string;
}

export async function readMaterial(code: CodeView, options: ProposeOptions): Promise<Material> {
  const material: Material = { passages: [], reworded: [], skipped: [] };
  for await (const input of inputsOf(code, options)) {
    const bare = unfenced(input.text);
    if (JSON_START.test(bare)) await addJson(material, { ...input, text: bare });
    else if (input.text.length > MAX_DOCUMENT_CHARACTERS) {
      material.skipped.push(`${input.label}: it is larger than the limit of 2 MiB for a document`);
    } else {
      const text = input.text.replace(/\r\n?/g, "\n");
      for (const it of await passagesOfDocument({ ...input, text })) material.passages.push(it);
    }
  }
  return material;
}

async function* inputsOf(
  code: CodeView,
  { files = [], text }: ProposeOptions,
): AsyncIterable<Input> {
  if (text !== undefined) yield { text, label: "stdin" };
  else if (files.length === 0) {
    const version = await code.version();
    for (const path of await knowledgeDocuments(version.tree)) {
      yield { text: version.text(path) ?? "", label: path, path };
    }
  }
  const { root, cwd } = code.store;
  for (const file of files) {
    const location = resolve(cwd, file);
    const path = isWithin(root, location) ? projectPath(root, location) : undefined;
    const text = readText(location, { maxBytes: MAX_INPUT_BYTES, label: file });
    yield { text, label: path ?? file, path };
  }
}

/** An agent often hands JSON back in a Markdown fence. Lines keep their place. */
function unfenced(text: string): string {
  const opening = /^\s*```\w*/.exec(text)?.[0];
  const body = opening && text.trimEnd();
  return body && body.endsWith("```") ? body.slice(opening.length, -3) : text;
}

async function addJson(material: Material, { text, label }: Input): Promise<void> {
  for (const { value, place } of valuesIn(text, label)) {
    if (isBundle(value)) {
      const found = await passagesOfBundle(value);
      if (typeof found !== "string") material.passages.push(...found);
      else material.skipped.push(`pull request ${value.pr_number ?? `in ${place}`}: ${found}`);
    } else if (isDraftList(value)) {
      for (const [at, draft] of value.drafts.entries()) {
        material.reworded.push(orRefusal(`draft ${at + 1} of ${place}`, () => readDraft(draft)));
      }
    } else {
      throw new InputError(
        `Cannot read ${place}: expected a bundle from collect-evidence, or {"drafts": [...]}`,
      );
    }
  }
}

/** One value a line, each parsed only when its turn comes; or else the whole text as one, or as a list. */
function* valuesIn(text: string, label: string): Iterable<{ value: unknown; place: string }> {
  const isLines = /^\s*\{.*\}\s*$/.test(text.trimStart().split("\n", 1)[0]);
  for (const [at, json] of (isLines ? text.split("\n") : [text]).entries()) {
    if (json.trim() === "") continue;
    const place = isLines ? `line ${at + 1} of ${label}` : label;
    const excess = jsonExcess(json);
    if (excess) throw new InputError(`Cannot read ${place}: ${excess}`);
    const values: unknown[] = [orRefusal(place, () => JSON.parse(json))].flat();
    for (const value of values) yield { value, place };
  }
}

function orRefusal<T>(what: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new InputError(`Cannot read ${what}: ${oneLine(messageOf(cause), 200)}`, { cause });
  }
}
