/** Rewriting front matter that a person wrote, so that their comments and spellings stay. */

import { splitFrontMatter } from "../../../lib/markdown/front_matter.ts";
import type { Mapping } from "../../../lib/mapping.ts";
import type { Atom } from "./atom.ts";
import { formatAtom, parseAtom } from "./format.ts";
import { readLayout } from "./layout.ts";

const KEY = /^(?:"([^"]*)"|'([^']*)'|([^\s#'"{[-].*?))[ \t]*:(?=\s|$)/;

/** A key with its lines, and the comments above it. */
interface Block {
  key: string;
  lines: string[];
}

/** The text of `after`, in which each field that `before` had already stays as `text` has it. */
export async function rewriteAtom(
  after: Atom,
  { before, text, file }: { before: Atom; text: string; file: string },
): Promise<string> {
  const plain = formatAtom(after);
  const written = splitFrontMatter(text)!.yaml;
  if (readLayout(written)) return plain;
  const { yaml, body } = splitFrontMatter(plain)!;
  const fresh = new Map(blocksOf(yaml).map(({ key, lines }) => [key, lines]));
  const [was, is] = [before, after].map(valuesOf);
  const earlier = new Set(blocksOf(formatAtom(before)).map(({ key }) => key));
  const kept = blocksOf(written).flatMap(({ key, lines }) => {
    const replacement = fresh.get(key) ?? [];
    fresh.delete(key);
    const isSame = was.has(key) && was.get(key) === is.get(key);
    return isSame ? lines : [...commentsOf(lines), ...replacement];
  });
  // What went without saying before still does, but for the id that a renamed file would lose.
  const added = [...fresh].filter(([key]) =>
    !earlier.has(key) || !was.has(key) || key === "id" || key === "affectedpaths" ||
    was.get(key) !== is.get(key)
  );
  const join = (lines: string[]): string => `---\n${lines.join("\n")}\n---\n${body}`;
  const merged = join([...kept, ...added.flatMap(([, lines]) => lines)]);
  // Aliases and flow style tie fields together, and then only the comments can be kept.
  const read = await parseAtom(merged, file);
  if ("id" in read && formatAtom(read) === plain) return merged;
  return join([...commentsOf(written.split("\n")), yaml.trimEnd()]);
}

function blocksOf(yaml: string): Block[] {
  const blocks: Block[] = [];
  let comments: string[] = [];
  for (const line of yaml.replace(/\n$/, "").split("\n")) {
    const key = KEY.exec(line)?.slice(1).find((it) => it !== undefined);
    if (line.startsWith("#")) comments.push(line);
    else {
      if (key !== undefined || blocks.length === 0) {
        blocks.push({ key: folded(key ?? ""), lines: [] });
      }
      blocks.at(-1)!.lines.push(...comments, line);
      comments = [];
    }
  }
  return [...blocks, { key: "", lines: comments }];
}

function valuesOf({ extra, ...fields }: Atom): Map<string, string> {
  const all: Mapping = { ...fields, ...extra };
  return new Map(Object.entries(all).map(([key, value]) => [folded(key), JSON.stringify(value)]));
}

function folded(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, "");
}

/** Each comment on a line of its own. */
function commentsOf(lines: readonly string[]): string[] {
  return lines.flatMap((line) => {
    const bare = line.replace(
      /(?<=^|[\s[{,])("(?:\\.|[^"\\])*"|'[^']*')/g,
      (quoted) => "x".repeat(quoted.length),
    );
    const start = bare.search(/(?<=^|\s)#/);
    return start < 0 ? [] : line.slice(start);
  });
}
