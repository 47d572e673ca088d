/** Reads the project's Markdown into document facts and the claims that they make. */

import { posix } from "node:path";
import { messageOf, rethrowIfDenied } from "../../../../lib/errors.ts";
import { YamlError } from "../../../../lib/yaml.ts";
import { liftClaims } from "../claims/lift.ts";
import { type FileHarvest, type Harvest, readSource, type SourceContext } from "../source.ts";
import { decisions, isDecision, supersession } from "./decisions.ts";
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

/** The facts and claims of one document. */
export function collectDocument(path: string, context: SourceContext): FileHarvest {
  const harvest: Harvest = { facts: [], unreadable: [], remarks: [] };
  const document = read(path, context, harvest);
  if (!document) return harvest;
  const { fact, passages, remark, skipped } = interpret(document, context);
  if (skipped) harvest.unreadable.push({ path, reason: skipped });
  if (remark) harvest.remarks.push(remark);
  const origin = fact
    ? { source: fact.source, domain: fact.domain, retired: fact.retired || undefined }
    : { source: "prose", comparedOnly: true };
  const claims = liftClaims(passages, { ...origin, path, title: document.title ?? document.stem });
  return {
    ...harvest,
    facts: fact ? [fact, ...claims] : claims,
    ...isDecision(path, context.settings.adrDir) && supersession(document),
  };
}

function read(
  path: string,
  { tree, settings }: SourceContext,
  into: Harvest,
): Document | undefined {
  const folders = ["knowledge", "solutions"].map((name) => posix.join(settings.docsDir, name));
  const isCurated = isDecision(path, settings.adrDir) ||
    [...folders, "docs/solutions"].some((folder) => isBelow(path, folder));
  if (!isCurated && !isCurrentProse(path)) return undefined;
  try {
    return readDocument(path, readSource(tree, path), isCurated);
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
