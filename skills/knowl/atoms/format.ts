/** An atom as a Markdown file with front matter. */

import { InputError } from "../../../lib/errors.ts";
import { basename } from "node:path";
import { isMapping, type Mapping } from "../../../lib/mapping.ts";
import { type FrontMatter, splitFrontMatter } from "../../../lib/markdown/front_matter.ts";
import { sha256 } from "../../../lib/hash.ts";
import { isPartFingerprint } from "../evidence/locator.ts";
import type { Atom, AtomProblem, Evidence } from "./atom.ts";
import { conflictLine, ID_PATTERN, readAtom } from "./fields.ts";
import { readLayout, writeLayout } from "./layout.ts";
import { FieldError, type FieldOrigin, type FieldPath } from "./readers.ts";

/** The second adds guidance, narrow evidence, dependencies and the reason for a review. */
const FORMATS = [1, 2];
/** The YAML library's check for repeated keys takes time that grows with their square. */
const MAX_FRONT_MATTER_LINES = 5000;
const TOO_LONG = `The front matter is longer than the limit of ${MAX_FRONT_MATTER_LINES} lines`;
/** Values that go without saying, and are left out of the file. */
const IMPLIED: Mapping = { tier: "asserted", confidence: 1, visibility: "repo" };

/** The text of an atom's file. */
export function formatAtom({ content, extra, ...fields }: Atom): string {
  const stated = Object.entries(fields).filter(([key, value]) =>
    value !== IMPLIED[key] && !(Array.isArray(value) && value.length === 0)
  );
  const yaml = writeLayout({ format: formatOf(fields), ...Object.fromEntries(stated), ...extra });
  const head = `---\n${yaml}---\n`;
  if (head.split("\n").length > MAX_FRONT_MATTER_LINES) throw new InputError(TOO_LONG);
  return `${head}\n${content}\n`;
}

/** The earliest that can hold the atom, so that an earlier release still reads what it can. */
function formatOf({ guidance, reviewReason, evidence }: Omit<Atom, "content">): number {
  const isLater = ({ dependsOn, fingerprint = "" }: Evidence): boolean =>
    dependsOn !== undefined || isPartFingerprint(fingerprint);
  return guidance || reviewReason || evidence.some(isLater) ? 2 : 1;
}

/** Reads the decoded text of the atom file `file`, or says on which line it is wrong. */
export async function parseAtom(text: string, file: string): Promise<Atom | AtomProblem> {
  const conflict = conflictLine(text);
  if (conflict !== undefined) {
    return { file, line: conflict + 1, message: "A merge conflict is unresolved" };
  }
  const parts = splitFrontMatter(text);
  if (!parts) return { file, line: 1, message: 'Expected front matter between two "---" lines' };
  if (parts.bodyLine > MAX_FRONT_MATTER_LINES) return { file, line: 1, message: TOO_LONG };
  const fields = readLayout(parts.yaml);
  try {
    if (fields) return toAtom(fields, { file, body: parts.body });
  } catch (error) {
    // The library finds the same fault, and knows its line.
    if (!(error instanceof InputError)) throw error;
  }
  return await parseWithLibrary({ ...parts, yaml: withNumberSigns(parts.yaml) }, file);
}

/** To YAML, `title: Fix for #123` ends before the `#`. To its author only `# ` starts a comment. */
function withNumberSigns(yaml: string): string {
  return yaml.replace(
    /^((?:title|source|reasoning): +)([^\s"'|>&*![{].*?)( {1,40}#(?: .*)?)?$(?!\n[ \t]+\S)/gim,
    (line, key, value, comment = "") =>
      /(^| )#[^\s#]/.test(value) && !/^# /.test(value)
        ? key + JSON.stringify(value.trimEnd()) + comment
        : line,
  );
}

async function parseWithLibrary(parts: FrontMatter, file: string): Promise<Atom | AtomProblem> {
  const { parseYaml, YamlError } = await import("../../../lib/yaml.ts");
  const source = { label: file, firstLine: parts.yamlLine };
  let strings: unknown;
  const asWritten = (path: FieldPath): unknown =>
    path.reduce(
      (value, step) => (value as Mapping | undefined)?.[step],
      strings ??= parseYaml(parts.yaml, { ...source, stringsOnly: true }).value,
    );
  try {
    const { value, lineOf } = parseYaml(parts.yaml, source);
    try {
      return toAtom(value, { file, body: parts.body, asWritten });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const path = error instanceof FieldError ? error.path : ["evidence"];
      const line = path[0] === "content" ? parts.bodyLine : lineOf(path);
      return { file, line, message: error.message };
    }
  } catch (error) {
    if (error instanceof YamlError) return { file, line: error.line, message: error.reason };
    if (error instanceof RangeError) return { file, line: 1, message: "The YAML nests too deeply" };
    throw error;
  }
}

function toAtom(
  value: unknown,
  { file, body, asWritten }: { file: string; body: string; asWritten?: FieldOrigin["asWritten"] },
): Atom {
  if (!isMapping(value)) throw new FieldError([], "must be a mapping of fields");
  const { format = 1, ...fields } = value;
  if (!FORMATS.includes(Number(format))) {
    throw new FieldError(
      ["format"],
      `is not ${FORMATS.join(" or ")}: a newer lorekit may be needed`,
    );
  }
  if ("content" in fields) throw new FieldError(["content"], "belongs below the front matter");
  if (!Object.keys(fields).some((key) => key.toLowerCase() === "id")) fields.id = idOfFile(file);
  fields.content = body.trimEnd().replace(/^\n/, "");
  return readAtom(fields, asWritten);
}

/** An atom written by hand needs no id: its file's name gives one that survives edits. */
function idOfFile(file: string): string {
  const stem = basename(file).slice(0, -".md".length);
  return ID_PATTERN.test(stem) ? stem : sha256(file, 16);
}
