/** Jest, Vitest, Mocha, Jasmine, Playwright, Cypress, AVA, node:test and `Deno.test`. */
import type { ParsedFile, SyntaxNode } from "../../../../../../lib/syntax/parser.ts";
import { dottedName, entryOf } from "../../values/expression.ts";
import { nodesMatching } from "../../values/declare/locals.ts";
import { readerOf } from "../../values/read.ts";
import { childrenOf, fieldText, lineOf } from "../../values/read/reader.ts";
import type { Notes } from "../notes.ts";
import { Nesting, titleOf } from "./_nesting.ts";

const MODIFIER = "only|skip|todo|concurrent|sequential|serial|parallel|failing|fails?|fixme|" +
  "ignore|describe|each|for|skipIf|runIf|if|effect";
const CALL = new RegExp(
  String.raw`(?<![\w$.])(?:[xf]?(?:describe|it)|x?(?:test|context)|suite|specify|Deno\.test|` +
    String.raw`t\.(?:test|step))(?:\s*\.\s*(?:${MODIFIER}))*\s*(?:<[^()]{0,200}>)?[(\x60]`,
  "g",
);
const SUITE = /describe|context|suite/;
/** These take a table or a condition first, and give the function that takes the title. */
const CURRIED = /\b(each|for|skipIf|runIf|if)$/;

/** Lists a file's tests. */
export function javascriptTests(file: ParsedFile): Notes {
  const { read } = readerOf(file);
  const nesting = new Nesting();
  const tests: Notes = [];
  for (const node of nodesMatching(file, CALL)) {
    if (node.type !== "call_expression") continue;
    const callee = fieldText(node, "function");
    const call = CURRIED.test(callee) ? node.parent : node;
    const [first, second] = argumentsOf(call);
    if (!call || !first) continue;
    const value = read(first);
    if (SUITE.test(callee)) {
      const title = titleOf(value) ?? dottedName(value).replace(/\.name$/, "");
      if (title && second) nesting.enter(call, title);
      continue;
    }
    const named = entryOf(value, "name");
    const title = titleOf(named ?? value) ?? (callee === "Deno.test" && fieldText(first, "name"));
    const hasBody = second || named || /todo$|^Deno|^x?it$/.test(callee);
    if (title && hasBody) tests.push({ titles: nesting.enter(call, title), line: lineOf(call) });
  }
  return tests;
}

function argumentsOf(call: SyntaxNode | null): SyntaxNode[] {
  return childrenOf(call?.childForFieldName("arguments"));
}
