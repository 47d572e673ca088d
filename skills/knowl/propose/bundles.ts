/** Decisions and rules in the evidence bundle of a merged pull request. */

import { blocksOf } from "../../../lib/documents/blocks.ts";
import { isMapping } from "../../../lib/mapping.ts";
import type { Passage, ProposedEvidence } from "./draft.ts";
import { lastingIn } from "./remarks.ts";
import { textOf, unitsOf } from "./units.ts";
import { titleOf } from "./wording.ts";

type Fields = Record<string, unknown>;

/** Something that a trusted person wrote, and where. */
interface Writing extends Pick<Passage, "subject" | "source"> {
  text: string;
  origin: ProposedEvidence[];
}

/** GitHub's own limit on a description or a comment. */
const MAX_CHARACTERS = 65_536;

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
    ...threadsOf(list(pr.review_comments)).flatMap((thread) =>
      settlement(thread, { isTrusted, page })
    ),
  ];
  const near = Array.isArray(bundle.changed_files) ? bundle.changed_files.map(String) : [];
  const passages: Passage[] = [];
  for (const { text, ...place } of writings) {
    for (const unit of unitsOf(await blocksOf("comment.md", ownWords(text)))) {
      const { headings } = unit.block;
      const found = lastingIn(textOf(unit), { headings, isOnCode: place.subject !== undefined });
      if (!found) continue;
      const files = place.subject ? [place.subject.path] : near;
      passages.push({ ...found, ...place, title: titleOf(found.content), near: files });
    }
  }
  return passages;
}

function threadsOf(comments: readonly Fields[]): Fields[][] {
  return [...Map.groupBy(comments, (comment) => comment.in_reply_to ?? comment.id).values()];
}

/** What trusted people said in a thread, unless it was left open. */
function settlement(
  thread: readonly Fields[],
  { isTrusted, page }: { isTrusted: (comment: Fields) => boolean; page: unknown },
): Writing[] {
  const [{ path, diff_hunk: hunk, line, url }] = thread;
  if (typeof path !== "string" || /\?\s*$/.test(String(thread.at(-1)!.body))) return [];
  const subject = { path, hunk: typeof hunk === "string" && line !== null ? hunk : undefined };
  return thread.filter(isTrusted).map(({ body }) => ({ ...written(body, url ?? page), subject }));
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
