/** Decisions and rules in the evidence bundle of a merged pull request. */

import { blocksOf } from "../../../lib/documents/blocks.ts";
import { formatOf } from "../../../lib/documents/catalogue.ts";
import { roleOf } from "../../../lib/languages/table.ts";
import { isMapping } from "../../../lib/mapping.ts";
import type { Passage, ProposedEvidence } from "./draft.ts";
import { decisionsIn, rulesIn } from "./remarks.ts";
import { type Unit, unitsOf } from "./units.ts";
import { phrases, titleOf } from "./wording.ts";

type Fields = Record<string, unknown>;

/** Something that a trusted person wrote, and where. */
interface Writing {
  text: string;
  source: string;
  origin: ProposedEvidence[];
}

/** GitHub's own limit on a description or a comment. */
const MAX_CHARACTERS = 65_536;
/** A reply that takes back or contests what was said before it. */
const DISPUTE = phrases(`
  disagree, never ?mind, my bad, i was wrong, i was mistaken, not true, not correct, incorrect,
  i don't think, ignore (?:that|this|me), scratch that
`);

export function isBundle(value: unknown): value is Fields {
  return isMapping(value) && "sufficiency" in value;
}

/** The passages, or why the bundle can give none. */
export async function passagesOfBundle(bundle: Fields): Promise<Passage[] | string> {
  const evidence = fields(bundle.evidence);
  const pr = fields(evidence.pr);
  if (!isMapping(evidence.pr)) return "it has no evidence";
  if (!pr.merged_at) return "it is not merged";
  if (!Array.isArray(pr.trusted_authors)) return "it names no trusted authors; collect it again";
  const trusted = new Set<unknown>(pr.trusted_authors);
  const isTrusted = ({ author }: Fields): boolean => trusted.has(author);
  const page = pr.url ?? `#${bundle.pr_number}`;
  const issues = list(evidence.github_issues);
  const writings = [
    ...isTrusted(pr) ? [written(pr.body, page)] : [],
    // Only those who can push to the repository can publish a note.
    ...list(evidence.memento).map(({ summary }) => written(summary, page)),
    ...issues.flatMap((issue) =>
      [issue, ...list(issue.comments)].filter(isTrusted).map(({ body }) => written(body, issue.url))
    ),
    ...list(evidence.linear).flatMap(({ description, comments }) => [
      written(description, page),
      ...list(comments).filter((it) => !it.external).map(({ body }) => written(body, page)),
    ]),
  ];
  const near = Array.isArray(bundle.changed_files) ? bundle.changed_files.map(String) : [];
  const passages: Passage[] = [];
  for (const { text, ...place } of writings) {
    for (const found of decisionsIn(await unitsIn(text))) {
      passages.push({ ...found, ...place, title: titleOf(found.content), near });
    }
  }
  const threads = Map.groupBy(list(pr.review_comments), (it) => it.in_reply_to ?? it.id);
  for (const thread of threads.values()) {
    passages.push(...await settledIn(thread, { isTrusted, page }));
  }
  return passages;
}

/** The last rule that a trusted person stated in a thread on code, unless it was left open or disputed. */
async function settledIn(
  thread: readonly Fields[],
  { isTrusted, page }: { isTrusted: (comment: Fields) => boolean; page: unknown },
): Promise<Passage[]> {
  const [{ path, diff_hunk: hunk, line, url, resolved }] = thread;
  const isOpen = resolved !== true &&
    (/\?\s*$/.test(String(thread.at(-1)!.body)) || (resolved === false && thread.length === 1));
  if (typeof path !== "string" || isOpen || formatOf(path) !== undefined) return [];
  const subject = { path, hunk: typeof hunk === "string" && line !== null ? hunk : undefined };
  const isOnTest = roleOf(path) !== "source" || /(^|[/_])tests?[._]/.test(path);
  for (const comment of thread.filter(isTrusted).reverse()) {
    const { text, ...place } = written(comment.body, url ?? page);
    const [found] = rulesIn(await unitsIn(text), { isOnTest });
    if (found) {
      return [{ ...found, ...place, title: titleOf(found.content), subject, near: [path] }];
    }
    if (DISPUTE.test(text)) break;
  }
  return [];
}

async function unitsIn(text: string): Promise<Unit[]> {
  return unitsOf(await blocksOf("comment.md", ownWords(text)));
}

function written(text: unknown, address: unknown): Writing {
  const source = String(address ?? "");
  const origin: ProposedEvidence[] = /^https?:\/\/\S+$/.test(source)
    ? [{ type: "url", locator: source, relationship: "derived_from" }]
    : [];
  return { text: typeof text === "string" ? text.slice(0, MAX_CHARACTERS) : "", source, origin };
}

/** Without quotations, whose author may be anyone, and without what the page does not show. */
function ownWords(text: string): string {
  return text.replace(/\r\n?/g, "\n")
    .replace(/<!--[^]*?(-->|$)|<(details|blockquote)\b[^]*?(<\/\2>|$)/gi, "")
    .replace(/^[ \t]*>.*(\n(?![ \t]*$).+)*/gm, "");
}

function fields(value: unknown): Fields {
  return isMapping(value) ? value : {};
}

function list(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isMapping) : [];
}
