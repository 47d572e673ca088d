/** A Markdown file, read. */

import { posix } from "node:path";
import { InputError } from "../../../../lib/errors.ts";
import { sha256 } from "../../../../lib/hash.ts";
import { splitFrontMatter } from "../../../../lib/markdown/front_matter.ts";
import { maskProse } from "../../../../lib/text/secrets.ts";
import { parseYaml, YamlError } from "../../../../lib/yaml.ts";
import { type Passage, passagesOf } from "../claims/passages.ts";
import type { RawFact } from "../../fact.ts";
import type { SourceContext } from "../source.ts";

/** The parser needs about a kilobyte for each, so size alone does not bound its memory. */
const MAX_MARKS = 200_000;
const EXCERPT_LENGTH = 400;

/** A document's front matter and text. */
export interface Document {
  path: string;
  /** The file's name without its ending. */
  stem: string;
  /** The front matter, with keys in lower case and every scalar as text; empty if there is none. */
  fields: Readonly<Record<string, unknown>>;
  /** Its first top-level heading, else the `title` field. */
  title?: string;
  titleLine: number;
  passages: Passage[];
}

/** What a document yields: the fact that it is, if any, and the passages that make claims. */
export interface Interpretation {
  fact?: RawFact;
  passages: Passage[];
  /** A fault that did not keep it from being used. */
  remark?: string;
  /** Why it was not used. What the graph holds of it is then kept, not called stale. */
  skipped?: string;
}

/** One kind of document. */
export interface DocumentKind {
  /** `undefined` leaves the document to the next kind. */
  interpret(document: Document, context: SourceContext): Interpretation | undefined;
}

/**
 * Reads the document at `path`. Site generators put all sorts in front matter, so it is parsed only
 * when `withFields` is set.
 *
 * @throws {InputError} If the file or its front matter cannot be read.
 */
export function readDocument(path: string, text: string, withFields: boolean): Document {
  refuseDenseMarkup(text, path);
  const parts = splitFrontMatter(text);
  if (withFields && !parts && /^\s*---[ \t]*\n\w+:/.test(text)) {
    throw new YamlError(path, 1, "The front matter has no closing ---");
  }
  const fields = parts && withFields ? fieldsOf(parts.yaml, path, parts.yamlLine) : {};
  const passages = passagesOf(parts?.body ?? text, parts?.bodyLine);
  const heading = passages.find(({ kind, headings }) => kind === "heading" && !headings.length);
  const isTop = heading && /^#\s|\n=+[ \t]*$/m.test(parts?.body ?? text);
  return {
    path,
    stem: posix.parse(path).name,
    fields,
    title: isTop ? heading.text : textField(fields, "title"),
    titleLine: isTop ? heading.line : 1,
    passages,
  };
}

function refuseDenseMarkup(text: string, path: string): void {
  if (text.length <= MAX_MARKS) return;
  const marks = text.matchAll(/[\n*_~`[<|&\\]/g);
  if (marks.drop(MAX_MARKS).next().done) return;
  const limit = `${MAX_MARKS.toLocaleString("en")} line ends and markup characters`;
  throw new InputError(`Cannot read "${path}": it has more than the limit of ${limit}`);
}

function fieldsOf(yaml: string, label: string, firstLine: number): Record<string, unknown> {
  const { value } = parseYaml(yaml, { label, firstLine, stringsOnly: true });
  if (!value) return {};
  if (typeof value !== "object" || Array.isArray(value)) {
    throw new YamlError(label, firstLine, "The front matter is not a list of keys and values");
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key.toLowerCase(), field]),
  );
}

/** A field that holds some text. */
export function textField(fields: Document["fields"], key: string): string | undefined {
  const value = fields[key];
  return typeof value === "string" && value.trim() ? value.trim() : undefined;
}

/** Whether a status says that a document no longer, or not yet, applies. */
export function isOutOfForce(status: string | undefined): boolean {
  return /supersed|deprecat|reject|obsolete|archiv|withdrawn|replaced|retired|propos|draft/i
    .test(status ?? "");
}

/**
 * The document as a fact. Its content is its words without their markup, so that rewrapping is no
 * drift; of a long text, the graph keeps the start and a hash of the whole.
 */
export function documentFact(
  document: Document,
  fact: Pick<RawFact, "type" | "source" | "domain" | "retired">,
): RawFact {
  const { title, stem, path, titleLine: line, passages } = document;
  const text = passages.filter((passage) => passage.kind !== "heading" || passage.line !== line)
    .flatMap((passage) => passage.cells ?? passage.text).join(" ").replace(/\s+/g, " ").normalize();
  const content = text.length <= EXCERPT_LENGTH
    ? text
    : `${text.slice(0, EXCERPT_LENGTH).toWellFormed()}… [${sha256(text, 12)}]`;
  return {
    ...fact,
    extractor: "documents",
    name: title ?? stem,
    content: maskProse(content),
    path,
    line,
  };
}
