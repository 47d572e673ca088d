/** Before there were attributes, Symfony read `@Route("/a", methods={"GET"})` from comments. */
import type { Call, Entry, Node } from "../../model/form.ts";
import { reference } from "../../model/nodes.ts";

/** Those that route, guard or constrain. Others describe, and would only pass for guards. */
const START =
  /^[ \t/*]*(?=@(?:Route|Method|IsGranted|Security|UniqueEntity|(?:Assert|Rest)\\\w+)\b)/gm;
const TOKEN = /"(?:[^"]|"")*"|-?\d[\d.]*|[\w\\]+(?:::\w+)?|[^\s*]/g;
const MAX_DEPTH = 8;

/** The annotations in a comment as calls, each with its place in the comment. */
export function annotationsIn(comment: string): { call: Call; start: number; end: number }[] {
  let end = 0;
  return [...comment.matchAll(START)].flatMap(({ index, 0: margin }) => {
    const start = index + margin.length;
    // One annotation may hold others, each on a line of its own.
    if (start < end) return [];
    const tokens = [...comment.slice(start + 1).matchAll(TOKEN)];
    const left = tokens.toReversed();
    const call = annotation(left, 0);
    const last = tokens[tokens.length - left.length - 1];
    end = start + 1 + last.index + last[0].length;
    return { call, start, end };
  });
}

/** What is left to read, with the next at the end. */
type Tokens = RegExpExecArray[];

function take(tokens: Tokens, wanted: RegExp): boolean {
  return wanted.test(tokens.at(-1)?.[0] ?? "") && tokens.pop() !== undefined;
}

function nameOf(written: string): Node {
  return reference(written.split(/\\|::/).filter((it) => it && it !== "class"));
}

function annotation(tokens: Tokens, depth: number): Call {
  const callee = nameOf(tokens.pop()?.[0] ?? "");
  const entries = take(tokens, /^\($/) ? entriesOf(tokens, depth) : [];
  const args = entries.flatMap(({ key, value }) => key === undefined ? [value] : []);
  const named = entries.flatMap(({ key, value }): [string, Node][] =>
    key === undefined ? [] : [[`${key}`, value]]
  );
  return { kind: "call", callee, args, ...named.length > 0 && { named } };
}

function entriesOf(tokens: Tokens, depth: number): Entry[] {
  const entries: Entry[] = [];
  while (tokens.length > 0 && !take(tokens, /^[)}]$/)) {
    if (take(tokens, /^,$/)) continue;
    const isKeyed = /^[=:]$/.test(tokens.at(-2)?.[0] ?? "");
    const key = isKeyed ? tokens.splice(-2)[1][0].replace(/^"|"$/g, "") : undefined;
    entries.push({ ...isKeyed && { key }, value: valueOf(tokens, depth + 1) });
  }
  return entries;
}

function valueOf(tokens: Tokens, depth: number): Node {
  const text = tokens.pop()?.[0] ?? "null";
  if (depth > MAX_DEPTH) return null;
  if (text === "@") return { ...annotation(tokens, depth), constructs: true };
  if (text === "{") {
    const entries = entriesOf(tokens, depth);
    return entries.some(({ key }) => key !== undefined)
      ? { kind: "table", entries }
      : { kind: "list", items: entries.map(({ value }) => value) };
  }
  if (text.startsWith('"')) return text.slice(1, -1).replaceAll('""', '"');
  if (/^(true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase());
  return /^-?\d/.test(text) ? parseFloat(text) : /^[\w\\]/.test(text) ? nameOf(text) : null;
}
