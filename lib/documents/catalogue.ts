/**
 * Which of a project's files are documents, and which of those no longer claim to be true.
 * @module
 */
import { globMatcher } from "../files/glob.ts";
import type { FileTree } from "../source/file_tree.ts";
import { wordSet } from "../text/word_set.ts";

/** How a document is written. */
export type DocumentFormat = "markdown" | "rst" | "asciidoc" | "html" | "env" | "diagram";

/** What a document is for. A `page` is a template of the product that is no help page. */
export type DocumentRole = "instructions" | "decision" | "atom" | "guide" | "page";

/** A file that describes the project as it is. */
export interface DocumentFile {
  path: string;
  format: DocumentFormat;
  role: DocumentRole;
}

/** A project's documents, and the files and folders of documents that do not count. */
export interface Catalogue {
  documents: DocumentFile[];
  leftOut: { path: string; reason: string }[];
}

/** Globs that add documents and take them out. `exclude` wins. */
export interface DocumentChoice {
  include?: readonly string[];
  exclude?: readonly string[];
}

const FORMATS: readonly [DocumentFormat, RegExp][] = [
  ["markdown", /\.(mdx?|mdc|markdown|mdown)$|(^|\/)(readme(\.txt)?|llms\.txt|\.\w+rules)$/i],
  ["rst", /\.rst$|(^|\/)(docs?|documentation)\/(.*\/)?(?!requirements|robots)[^/]+\.txt$/i],
  ["asciidoc", /\.(adoc|asciidoc)$/i],
  ["html", /\.(html?(-fragment|\.\w+)?|twig|blade\.php|hbs|njk|ejs|jinja2?|cshtml|gohtml)$/i],
  ["env", /[/.]env(\.\w+)?[.-](example|sample|template|dist)$|(example|sample)\.env$/i],
  ["env", /^\.?env(\.\w+)?[.-](example|sample|template|dist)$|\.conf\.(example|sample)$/i],
  ["diagram", /\.(mmd|mermaid|puml|plantuml|d2)$/i],
];

/** In lower case these are as often pages of a manual, on an agent or a model. */
const INSTRUCTION_FILE =
  /(^|\/)((AGENTS?|CLAUDE|GEMINI|QWEN|WARP|CRUSH)(\.local)?\.md|copilot-instructions\.md|\.\w+rules)$|^([Aa]gents|[Cc]laude)\.md$/;
const INSTRUCTION_FOLDER =
  /(^|\/)\.(agents?|ai|amazonq|augment|claude|clinerules|codex|continue|cursor|gemini|junie|kiro|roo|windsurf|github\/(agents|instructions|prompts|skills))\//;
const DECISION = /(?:^|\/)(?:(?:adrs?|decisions|decision-records)\/\d|adr-?\d)[^/]*$/i;
const ATOM = /(^|\/)\.knowl\/atoms\/.*\.md$/;
const HELP_PAGE = /(^|[/_-])(docs?|documentation|help|faqs?|manual|guides?|pricing|about)[/_.-]/i;

/** Why a file or folder is left out, by the last words of its name. */
const NOT_CURRENT: readonly [reason: string, names: ReadonlySet<string>][] = [
  [
    "a record of the past",
    wordSet(`
      changelog changelogs changes changeset changesets history news release releases releasenotes
      whatsnew blog blogs posts archive archived deprecated legacy versioneddocs upgrade upgrading
      upgradeguide migration migrations migrating migrationguide postmortems announcements deprecations
    `),
  ],
  ["a plan", wordSet("rfc rfcs proposal proposals roadmap todo plans planning implementationplan")],
  [
    "sample or test material",
    wordSet("example examples sample samples fixture fixtures test tests testdata snapshots mocks"),
  ],
  ["legal text or credits", wordSet("license licence licenses notice authors contributors")],
];
/** As a page's name these are subjects: `plans.md` lists prices, `tests.md` says how to test. */
const SUBJECTS = wordSet("plans test tests posts blog blogs archive announcements snapshots mocks");
/** So are these, within a part of a manual: `user_guide/migration.md` moves an account. */
const DEEPER_SUBJECTS = wordSet("history news migration migrations planning authors");
const DATED =
  /^(v\d+([.-][\dx]+)+(\.\w+)?$|(19|20)\d\d-?[01]\d-?[0-3]\d)|^(change-?log|upgrading)/i;

/** How the file at `path` is written, if it is a document at all. */
export function formatOf(path: string): DocumentFormat | undefined {
  return FORMATS.find(([, pattern]) => pattern.test(path))?.[0];
}

/** Whether a file is named or placed as decision records usually are. */
export function isDecisionRecord(path: string): boolean {
  return DECISION.test(path) && !/template\.\w+$/i.test(path);
}

/** What the document at `path` is for. */
export function documentRoleOf(path: string): DocumentRole {
  if (ATOM.test(path)) return "atom";
  if (INSTRUCTION_FILE.test(path) || INSTRUCTION_FOLDER.test(path)) return "instructions";
  if (isDecisionRecord(path)) return "decision";
  return formatOf(path) === "html" && !HELP_PAGE.test(path) ? "page" : "guide";
}

/** Whether the document at `path` describes the project as it is, as far as its path tells. */
export function isCurrent(path: string): boolean {
  return notCurrent(path, documentRoleOf(path)) === undefined;
}

/** Sorts a project's documents into those that count and those that do not. */
export async function catalogueOf(tree: FileTree, choice: DocumentChoice = {}): Promise<Catalogue> {
  const isIncluded = await globMatcher(choice.include ?? []);
  const isExcluded = await globMatcher(choice.exclude ?? []);
  const installed = installedSkills(tree);
  const documents: DocumentFile[] = [];
  const leftOut = new Map<string, string>();
  for (const path of tree.list()) {
    const format = formatOf(path) ?? (/\.txt$/.test(path) && isIncluded(path) && "markdown");
    if (!format) continue;
    const role = documentRoleOf(path);
    const why = isExcluded(path)
      ? { path, reason: "excluded by the configuration" }
      : !isIncluded(path) && (notCurrent(path, role) ?? borrowed(path, { tree, installed }));
    if (!why) documents.push({ path, format, role });
    else if (role !== "page") leftOut.set(why.path, `not counted as documentation: ${why.reason}`);
  }
  return { documents, leftOut: [...leftOut].map(([path, reason]) => ({ path, reason })) };
}

type LeftOut = Catalogue["leftOut"][number];

/** The first folder on the way to a file, or the file, that tells of other times or projects. */
function notCurrent(path: string, role: DocumentRole): LeftOut | undefined {
  if (role === "atom" || role === "decision") return undefined;
  const names = path.split("/");
  for (const [index, name] of names.entries()) {
    const isFolder = index < names.length - 1;
    const isHidden = isFolder && name.startsWith(".") && name !== ".github";
    const reason = isHidden && role !== "instructions"
      ? "a tool's own files"
      : reasonIn(name, { isFolder, path });
    if (reason) return { path: names.slice(0, index + 1).join("/"), reason };
  }
  return undefined;
}

function reasonIn(name: string, file: { isFolder: boolean; path: string }): string | undefined {
  if (!file.isFolder && formatOf(file.path) === "env") return undefined;
  if (DATED.test(name)) return "a record of the past";
  if (/^(issue|pull_request)_template/i.test(name)) return "a form";
  const words = name.replace(/(?<=.)\..*/, "").toLowerCase().match(/[a-z]+/g) ?? [];
  // `order-history.md` is about a feature, while `v2-release-notes.md` is not.
  const spellings = [words.join(""), words.slice(-2).join("")];
  if (words.length > 2 && /^(upgrade|migration)$/.test(words.at(-1)!)) {
    return "a record of the past";
  }
  const isDeep = file.path.split("/").length > 2 && /^[a-z]/.test(name);
  const isSubject = SUBJECTS.has(spellings[0]) || (isDeep && DEEPER_SUBJECTS.has(spellings[0]));
  if (isSubject && !file.isFolder) return undefined;
  return NOT_CURRENT.find(([, names]) => spellings.some((it) => names.has(it)))?.[0];
}

/** What somebody else wrote, or a tool made from another document. */
function borrowed(
  path: string,
  { tree, installed }: { tree: FileTree; installed: ReadonlySet<string> },
): LeftOut | undefined {
  const [, folder, skill] = /^(.*\/skills\/([^/]+))\//.exec(path) ?? [];
  if (installed.has(skill)) return { path: folder, reason: "a skill installed from elsewhere" };
  const source = path.replace(/\.html?(-fragment)?$/, ".md");
  const isRendered = source !== path && tree.contentId(source) !== undefined;
  return isRendered ? { path, reason: "rendered from the Markdown beside it" } : undefined;
}

/** The skills that a lock file lists, or that come with a licence of their own. */
function installedSkills(tree: FileTree): Set<string> {
  const locked = tree.read("skills-lock.json")?.matchAll(/"([^"]+)"\s*:\s*\{\s*"source"/g) ?? [];
  const licensed = tree.list().flatMap((path) => {
    const skill = path.startsWith(".") && /\/skills\/([^/]+)\/SKILL\.md$/.exec(path)?.[1];
    return skill && /^license:/m.test(tree.read(path)?.slice(0, 2000) ?? "") ? skill : [];
  });
  return new Set([...[...locked].map(([, name]) => name), ...licensed]);
}
