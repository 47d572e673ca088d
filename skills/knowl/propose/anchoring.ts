/** A passage becomes a draft: what it names is looked up, and becomes its evidence. */

import { posix } from "node:path";
import { type Reference, referencesIn } from "../../../lib/documents/references.ts";
import { formatOf } from "../../../lib/documents/catalogue.ts";
import { languageOf } from "../../../lib/languages/table.ts";
import { splitIdentifier } from "../../../lib/text/words.ts";
import type { CodeView } from "../code/view.ts";
import { isAtOrBelow, isTameGlob } from "../evidence/citations.ts";
import { leavesProject, locatorOf, type Target } from "../evidence/locator.ts";
import { homeOf } from "./documents.ts";
import { draftId, type Passage, type ProposedAtom } from "./draft.ts";
import { ProjectNames } from "./names.ts";
import { subjectToday } from "./subject.ts";
import { phrases, sentencesOf } from "./wording.ts";

const MAX_EVIDENCE = 8;
/** "The `USERS` table" is not the constant of that name. */
const NOT_DECLARATIONS = ["table", "column", "prefix", "suffix", "header"];
const NAMING_STYLE = /^(\w+_)?(snake|camel|pascal|title|upper)_?case$/i;
/** In such a sentence a name may be made up, or be one that is not meant to exist. */
const HYPOTHETICAL = phrases(`
  e\\.g, examples?, for instance, such as, like, not, never, no, don't, avoid, instead of,
  rather than, removed?, replaced?, renamed?, old, previously, create, named?
`);

/** A draft, and how much it promises. */
export interface Ranked {
  draft: ProposedAtom;
  weight: number;
}

interface Named {
  targets: Target[];
  folders: string[];
  unresolved: string[];
}

/** Passages that turn out to be about no code, or code that has gone, give nothing. */
export async function anchored(code: CodeView, passages: readonly Passage[]): Promise<Ranked[]> {
  const references = passages.map(({ content }) =>
    referencesIn([{ kind: "paragraph", text: content, line: 1, headings: [], leads: [] }])
  );
  const words = references.flat().filter(isSymbol).flatMap(({ name }) => dotted(name).split("."));
  const names = new ProjectNames(await code.version(), new Set(words));
  const ranked: Ranked[] = [];
  for (const [at, passage] of passages.entries()) {
    const subject = passage.subject && await subjectToday(names.version, passage.subject);
    if (passage.subject && !subject) continue;
    const named = await lookUp(references[at], { passage, names, code });
    if (subject) named.targets.unshift(subject);
    const hasCode = named.targets.length + named.folders.length > 0;
    // A document that names what has gone is worth a look; an old pull request is only history.
    if (named.unresolved.length > 0 && passage.near) continue;
    if (passage.needsCode && !hasCode && named.unresolved.length === 0) continue;
    const weight = passage.weight + (named.targets.length > 0 ? 2 : Number(hasCode)) -
      2 * Math.sign(named.unresolved.length);
    ranked.push({ draft: draftOf(passage, named), weight });
  }
  return ranked;
}

function draftOf(passage: Passage, { targets, folders, unresolved }: Named): ProposedAtom {
  const { category, title, content, reasoning, alternatives, source, origin, scope = [] } = passage;
  const narrowest = targets.filter(({ path, name }) =>
    name !== undefined || !targets.some((it) => it.path === path && it.name !== undefined)
  );
  const evidence = [...new Map(narrowest.map((target) => [locatorOf(target), target]))]
    .slice(0, MAX_EVIDENCE)
    .map(([locator, { name }]) => ({ type: name === undefined ? "file" : "symbol", locator }));
  // A folder beside code evidence would flag the atom for every change in that folder.
  const places = evidence.length > 0 ? [] : folders.length > 0 ? folders : scope;
  const affectedPaths = [...new Set(places)].filter((it) => isTameGlob(it) && !leavesProject(it));
  return {
    id: draftId(content),
    category,
    title,
    content,
    ...reasoning && { reasoning },
    ...alternatives && { alternatives },
    evidence: [...evidence, ...origin],
    affectedPaths,
    ...affectedPaths.length > 0 && { guidance: true },
    source,
    ...unresolved.length > 0 && { unresolved: [...new Set(unresolved)] },
  };
}

async function lookUp(
  references: readonly Reference[],
  { passage, names, code }: { passage: Passage; names: ProjectNames; code: CodeView },
): Promise<Named> {
  const { content, document = "", near = [] } = passage;
  const named: Named = { targets: [], folders: [], unresolved: [] };
  const isHypothetical = ({ name }: Reference): boolean =>
    HYPOTHETICAL.test(sentencesOf(content).find((it) => it.includes(name)) ?? content);
  const missing = (reference: Reference): void => {
    if (!isHypothetical(reference)) named.unresolved.push(reference.name);
  };
  const home = homeOf(document) || ".";
  const paths = references.filter((it) => isPath(it, content));
  const isBare = ({ name }: Reference): boolean => /^[a-z]+\.\w+$/.test(name);
  // A name that many files have, such as `doc.go`, stands for a kind of file, as do those beside it.
  const namesKinds = paths.some((it) =>
    isBare(it) && it.kind === "path" && names.countCalled(it.name) > 2
  );
  for (const reference of paths) {
    const found = names.pathsOf(reference, document);
    const [path, other] = found.length > 1 ? found.filter((it) => isAtOrBelow(it, home)) : found;
    if (found.length === 0 && isLost(reference, { names, code })) missing(reference);
    if (path === undefined || other !== undefined) continue;
    // "Never add a `helpers.ts`" is not about the one that some package has.
    if (isBare(reference) && path !== reference.name && isHypothetical(reference)) continue;
    const isKind = namesKinds && isBare(reference) && reference.kind === "path";
    if (isKind && (path !== reference.name || names.countCalled(path) > 2)) continue;
    if (!names.isFile(path)) named.folders.push(path);
    else if (isEvidence(path, code)) named.targets.push({ path });
  }
  const places = [...named.targets.map(({ path }) => path), ...named.folders, ...near];
  for (const reference of references.filter(isSymbol)) {
    const name = dotted(reference.name);
    if (!isTelling(reference, content)) continue;
    const target = await names.declarationOf(name, places.length > 0 ? places : [home]);
    if (target) named.targets.push(target);
    else if (reference.kind === "symbol" && !name.split(".").some((it) => names.isMentioned(it))) {
      missing(reference);
    }
  }
  return named;
}

function isSymbol({ kind }: Reference): boolean {
  return kind === "symbol" || kind === "variable";
}

function dotted(name: string): string {
  return name.replace(/::|#|->|\\/g, ".").replaceAll("$", "");
}

/** A path within a command is a program or its argument, and not what the sentence is about. */
function isPath({ kind, name }: Reference, content: string): boolean {
  const span = content.match(/`[^`]+`/g)?.find((it) => it.includes(name));
  return kind === "link" || (kind === "path" && !span?.includes(" "));
}

/**
 * Whether a name is written as a declaration's is. In `retries: 3` it is a key, and a single word
 * in lower case is too often a value or a library's, unless it is called.
 */
function isTelling({ kind, name }: Reference, content: string): boolean {
  const uses = content.split(name).slice(1);
  const isCalled = (noun: string): boolean =>
    content.includes(`${noun} \`${name}\``) || content.includes(`\`${name}\` ${noun}`);
  if (NOT_DECLARATIONS.some(isCalled) || NAMING_STYLE.test(name)) return false;
  if (kind === "variable" || uses.some((rest) => rest.startsWith("("))) return true;
  const isWhole = uses.some((rest) => /^[?!]?(`|<|>| ?\/>)/.test(rest));
  return isWhole && (splitIdentifier(name).length > 1 || /^[A-Z][a-z]/.test(name));
}

/** Another document is further reading, and a manifest changes for reasons of its own. */
function isEvidence(path: string, code: CodeView): boolean {
  const file = code.files.at(path);
  return file !== undefined && "hash" in file && formatOf(path) === undefined &&
    !/(^|\/)(package\.json|composer\.json|go\.mod|pom\.xml|pyproject\.toml)$|[.-]lock\b/.test(path);
}

/** Whether a path that matches nothing was meant as one in this project. Ignored files exist. */
function isLost(
  { kind, name }: Reference,
  { names, code }: { names: ProjectNames; code: CodeView },
): boolean {
  if (/^[@~/]/.test(name) || code.files.at(posix.normalize(name)) !== undefined) return false;
  const isBelowKnownFolder = name.includes("/") && names.has(name.split("/")[0]);
  return isBelowKnownFolder ||
    (languageOf(name) !== undefined && (kind === "link" || name.includes("/")));
}
