/** Reads the project's Markdown into document facts and the claims that they make. */

import { posix } from "node:path";
import { messageOf, rethrowIfDenied } from "../../../../lib/errors.ts";
import { YamlError } from "../../../../lib/yaml.ts";
import { liftClaims } from "../claims/lift.ts";
import type { Harvest, SourceContext } from "../source.ts";
import { decisions, isDecision, supersededAmong } from "./decisions.ts";
import {
  type Document,
  type DocumentKind,
  type Interpretation,
  isBelow,
  readDocument,
} from "./document.ts";
import { knowledge } from "./knowledge.ts";
import { isCurrentProse } from "./prose.ts";
import { solutions } from "./solutions.ts";

/** The first kind that takes a document interprets it. What none takes is ordinary prose. */
const KINDS: readonly DocumentKind[] = [decisions, knowledge, solutions];

/** The facts and claims of every document. */
export function collectDocuments(context: SourceContext): Harvest {
  const harvest: Harvest = { facts: [], unreadable: [], remarks: [] };
  const documents = context.files.flatMap((path) => read(path, context, harvest) ?? []);
  const { adrDir } = context.settings;
  const superseded = supersededAmong(documents.filter(({ path }) => isDecision(path, adrDir)));
  for (const document of documents) {
    const { path, stem } = document;
    const { fact, passages, remark, skipped } = interpret(document, context);
    if (skipped) harvest.unreadable.push({ path, reason: skipped });
    if (remark) harvest.remarks.push(remark);
    const retired = fact?.retired || superseded.has(path) || undefined;
    const origin = fact
      ? { source: fact.source, domain: fact.domain, retired }
      : { source: "prose", comparedOnly: true };
    if (fact) harvest.facts.push({ ...fact, retired });
    const title = document.title ?? stem;
    for (const claim of liftClaims(passages, { ...origin, path, title })) harvest.facts.push(claim);
  }
  return harvest;
}

function read(
  path: string,
  { root, settings }: SourceContext,
  into: Harvest,
): Document | undefined {
  const folders = ["knowledge", "solutions"].map((name) => posix.join(settings.docsDir, name));
  const isCurated = isDecision(path, settings.adrDir) ||
    [...folders, "docs/solutions"].some((folder) => isBelow(path, folder));
  if (!isCurated && !isCurrentProse(path)) return undefined;
  try {
    return readDocument(root, path, isCurated);
  } catch (error) {
    rethrowIfDenied(error);
    const fault = error instanceof YamlError
      ? { line: error.line, reason: `its front matter is not valid YAML: ${error.reason}` }
      : { reason: messageOf(error) };
    into.unreadable.push({ path, ...fault });
    return undefined;
  }
}

function interpret(document: Document, context: SourceContext): Interpretation {
  for (const kind of KINDS) {
    const interpretation = kind.interpret(document, context);
    if (interpretation) return interpretation;
  }
  return { passages: isCurrentProse(document.path) ? document.passages : [] };
}
