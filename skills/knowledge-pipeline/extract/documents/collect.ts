/** Reads the project's documents into document facts and the claims that they make. */

import { posix } from "node:path";
import { type Block, plainText } from "../../../../lib/documents/blocks.ts";
import { documentRoleOf, formatOf } from "../../../../lib/documents/catalogue.ts";
import { currentBlocksOf } from "../../../../lib/documents/current.ts";
import { referencesIn } from "../../../../lib/documents/references.ts";
import { messageOf, rethrowIfDenied } from "../../../../lib/errors.ts";
import { YamlError } from "../../../../lib/yaml.ts";
import type { RawFact } from "../../fact.ts";
import { liftClaims } from "../claims/lift.ts";
import type { Passage } from "../claims/passages.ts";
import { type FileHarvest, readSource, type SourceContext } from "../source.ts";
import { isCurated, isDecision, isPlainSpoken } from "./choice.ts";
import { decisions, supersession } from "./decisions.ts";
import { defaultsIn } from "./defaults.ts";
import { type DocumentKind, readDocument } from "./document.ts";
import { knowledge } from "./knowledge.ts";
import { solutions } from "./solutions.ts";

const NAMING = ["symbol", "variable", "route"];

/** The first kind that takes a document interprets it. What none takes is ordinary prose. */
const KINDS: readonly DocumentKind[] = [decisions, knowledge, solutions];
const PROSE = { source: "prose", comparedOnly: true } as const;

/** The facts and claims of one document. */
export async function collectDocument(path: string, context: SourceContext): Promise<FileHarvest> {
  try {
    const text = readSource(context.tree, path);
    const isMarkdown = formatOf(path) === "markdown" && documentRoleOf(path) !== "atom";
    if (isMarkdown) return await collectMarkdown(path, text, context);
    const blocks = await currentBlocksOf(path, text);
    const title = blocks.find(({ kind }) => kind === "heading")?.text ?? posix.parse(path).name;
    // The labels of a diagram are read with the diagram.
    const passages = isPlainSpoken(path) && formatOf(path) !== "diagram" ? passagesIn(blocks) : [];
    const origin = { ...PROSE, path };
    const facts = [...liftClaims(passages, { ...origin, title }), ...exactClaims(blocks, origin)];
    return { facts, unreadable: [], remarks: [] };
  } catch (error) {
    rethrowIfDenied(error);
    const fault = error instanceof YamlError
      ? { line: error.line, reason: `its front matter is not valid YAML: ${error.reason}` }
      : { reason: messageOf(error) };
    return { facts: [], unreadable: [{ path, ...fault }], remarks: [] };
  }
}

async function collectMarkdown(
  path: string,
  text: string,
  context: SourceContext,
): Promise<FileHarvest> {
  const document = readDocument(path, text, isCurated(path, context.settings));
  const interpretation = KINDS.values().map((it) => it.interpret(document, context)).find(Boolean);
  const { fact, passages, remark, skipped } = interpretation ??
    { passages: isPlainSpoken(path) ? document.passages : [] };
  const origin = fact
    ? { source: fact.source, domain: fact.domain, retired: fact.retired || undefined, path }
    : { ...PROSE, path };
  const claims = liftClaims(passages, { ...origin, title: document.title ?? document.stem });
  const isSilent = interpretation?.passages.length === 0;
  const exact = isSilent ? [] : exactClaims(await currentBlocksOf(path, text), origin);
  return {
    facts: [...fact ? [fact] : [], ...claims, ...exact],
    unreadable: skipped ? [{ path, reason: skipped }] : [],
    remarks: remark ? [remark] : [],
    ...isDecision(path, context.settings.adrDir) && supersession(document),
  };
}

/** The blocks of another format, as the passages that Markdown would give. */
function passagesIn(blocks: readonly Block[]): Passage[] {
  return blocks.flatMap(({ kind, text: written, line, headings: above, columns }): Passage | [] => {
    const [text, ...headings] = [written, ...above].map((it) =>
      plainText(it).replace(/[^\S\n]+/g, " ")
    );
    if (kind === "code" || (kind === "row" && !columns)) return [];
    if (kind !== "row") return { kind, text, line, headings };
    const cells = text.split("|").map((cell) => cell.trim());
    return { kind, text: cells[0], cells, line, headings, group: { columns: [...columns!] } };
  });
}

/**
 * A fact for each default that the document gives a setting, and one for all that it names. They are
 * compared with the code, and never kept.
 */
function exactClaims(
  blocks: readonly Block[],
  origin: Pick<RawFact, "source" | "path" | "domain" | "retired">,
): RawFact[] {
  const common = {
    type: "business_fact",
    extractor: "linker",
    ...origin,
    comparedOnly: true,
  } as const;
  const names = referencesIn(blocks).filter(({ kind }) => NAMING.includes(kind)).map(({ name }) =>
    name
  );
  const mentions = [...new Set(names)];
  return [
    ...defaultsIn(blocks).map(({ name, text, line }): RawFact => (
      { ...common, name, content: text, line, scope: "default", isDefault: true }
    )),
    ...mentions.length > 0 ? [{ ...common, name: "mentions", content: "", line: 1, mentions }] : [],
  ];
}
