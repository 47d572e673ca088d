/** Finds reads of the environment that come with a default, inside functions too. */
import type { ParsedFile, SyntaxNode } from "../../../../../lib/syntax/parser.ts";
import { nodesMatching, surroundingsOf } from "../values/declare/locals.ts";
import { type Expression, is, operandsOf } from "../values/expression.ts";
import { defaultedSetting, settingName } from "../values/fold/settings.ts";
import type { Declaration } from "../values/notes.ts";
import { readerOf } from "../values/read.ts";
import { childrenOf, lineOf, type Reader } from "../values/read/reader.ts";

const READ =
  /\benv\s*\??\.\s*[A-Z]|(?:[eE]nv(?:iron)?\w{0,20}(?:(?:\.|::)\w+)?|[cC]onfig(?:Service)?(?:\.get(?:<\w+>)?)?|getProperty|getOrDefault|SetDefault)\s*[([]\s*(?:["'`#]|\/[/*])|\bgetattr\(\s*settings\b/g;
const CARRIES_VALUE =
  /^(arguments|argument_list|attribute|call|subscript|boolean_operator|method_invocation|(call|member|subscript|field|binary|ternary|parenthesized|unary|as|non_null)_expression)$/;
const MAY_GIVE_DEFAULT = /call|invocation|binary|boolean|ternary/;
const HOLDS_VALUE =
  /^(pair|keyed_element|field_initializer|variable_declarator|assignment)$|_(item|spec|definition|declaration|statement)$/;
const MAX_STEPS_OUT = 10;
/** Go has no operator for it: `x := os.Getenv("X"); if x == "" { x = "30" }`. */
const GO_FALLBACK =
  /\b(\w+)\s*:?=\s*os\.Getenv\("(\w+)"\)\s*(?:;\s*|if\s+)\1\s*==\s*""\s*\{\s*(\1\s*=)/dg;

type Setting = { name: string; value: Expression };

/** Each as a `setting`, inside a `function` that stands for the declaration around it. */
export function settingsIn(file: ParsedFile): Declaration[] {
  const reader = readerOf(file);
  const found = [...nodesMatching(file, READ)].map((node) => [node, around(node, reader)] as const);
  return [...found, ...goFallbacks(reader)].flatMap(([node, setting]): Declaration[] => {
    if (!setting) return [];
    const { scope, inTest } = surroundingsOf(node);
    const declaration: Declaration = { kind: "setting", ...setting, line: holderLine(node) };
    if (inTest) return [];
    const { line } = declaration;
    return [scope ? { kind: "function", name: scope, line, members: [declaration] } : declaration];
  });
}

/** The line of the variable or entry that takes the value, however that value is wrapped. */
function holderLine(read: SyntaxNode): number {
  let node = read;
  while (node.parent && !HOLDS_VALUE.test(node.type)) node = node.parent;
  return lineOf(node);
}

function around(start: SyntaxNode, { read }: Reader): Setting | undefined {
  let node: SyntaxNode | null = start;
  for (let step = 0; node && step < MAX_STEPS_OUT && CARRIES_VALUE.test(node.type); step++) {
    const setting = MAY_GIVE_DEFAULT.test(node.type) ? withDefault(read(node)) : undefined;
    if (setting) return setting;
    node = node.parent;
  }
}

function withDefault(expression: Expression): Setting | undefined {
  if (is(expression, "call")) return defaultedSetting(expression);
  const [first, then, otherwise] = operandsOf(expression, "?:") ?? [];
  const [read, value] = operandsOf(expression, "??") ?? operandsOf(expression, "||") ??
    (settingName(first) === settingName(then) ? [first, otherwise] : []);
  const name = settingName(read);
  return name === undefined ? undefined : { name, value };
}

function goFallbacks({ file, read }: Reader): [SyntaxNode, Setting][] {
  if (file.language.name !== "go" || !file.text.includes("os.Getenv")) return [];
  return [...file.text.matchAll(GO_FALLBACK)].flatMap((match): [SyntaxNode, Setting][] => {
    const [start, end] = match.indices?.[3] ?? [0, 0];
    const node = file.root.namedDescendantForIndex(start, end);
    const [value] = childrenOf(node?.childForFieldName("right"));
    return node && value ? [[node, { name: match[2], value: read(value) }]] : [];
  });
}
