/** Formulas as TeX, however the page draws them. */

import { childElements, type Element, find, isElement, type Node, textOf } from "../tree.ts";
import { leaveBlank } from "./gaps.ts";

const RENDERER_CLASS = /(?:^|\s)(?:katex|MathJax|mwe-math-element|ztext-math)(?:\s|$)/;
const SOURCE_CLASS = /(?:^|\s)(?:math|arithmatex)(?:\s|$)/;
const DELIMITED = /^\\[([](.*)\\[)\]]$|^\$\$(.*)\$\$$/;
const SOURCE_ATTRIBUTES = ["data-formula", "data-math", "data-latex", "data-tex", "alttext"];

/** How each MathML element lays out its operands. Any other strings them together. */
const LAYOUTS = new Map<string, (operands: string[]) => string>([
  ["mfrac", ([above, below = ""]) => `\\frac{${above}}{${below}}`],
  ["msqrt", (operands) => `\\sqrt{${operands.join("")}}`],
  ["mroot", ([base, index = ""]) => `\\sqrt[${index}]{${base}}`],
  ["msup", ([base, above = ""]) => `${group(base)}^{${above}}`],
  ["msub", ([base, below = ""]) => `${group(base)}_{${below}}`],
  ["msubsup", ([base, below = "", above = ""]) => `${group(base)}_{${below}}^{${above}}`],
  ["munderover", ([base, below = "", above = ""]) => `${group(base)}_{${below}}^{${above}}`],
  ["mover", ([base, above = ""]) => `\\overset{${above}}{${base}}`],
  ["munder", ([base, below = ""]) => `\\underset{${below}}{${base}}`],
  ["mfenced", (operands) => `(${operands.join(", ")})`],
  ["mtable", (rows) => `\\begin{matrix}${rows.join(" \\\\ ")}\\end{matrix}`],
  ["mtr", (cells) => cells.join(" & ")],
  ["mmultiscripts", (operands) => operands.join(" ")],
  ["semantics", ([shown]) => shown],
  ["mphantom", () => ""],
]);
/** MathJax draws the operands of the other layouts in an order of its own. */
const DRAWN_IN_ORDER = /^(math|mrow|mstyle|texatom|m[ino]|mtext|mspace|mfrac|msu[bp])$/;

/** Turns each formula into a `math` element that holds its TeX, or marks it as left out. */
export function restoreFormulas(root: Element): void {
  for (const element of childElements(root)) {
    const tex = isFormula(element) ? texOf(element) : delimitedTex(element);
    if (tex) Object.assign(element, { tag: "math", attributes: {}, children: [tex] });
    else if (!isFormula(element)) restoreFormulas(element);
    else if (isDrawnFromScript(element)) element.children = [];
    else if (element.children.length > 0) leaveBlank(element, "formula");
  }
}

function isFormula({ tag, attributes }: Element): boolean {
  if (tag === "script") return attributes.type?.startsWith("math/tex") === true;
  return tag === "math" || tag === "mjx-container" ||
    (tag === "span" && RENDERER_CLASS.test(attributes.class ?? "")) ||
    SOURCE_ATTRIBUTES.some((name) =>
      /[^\s]/.test(attributes[name] ?? "") && tag !== "img" &&
      !/^(true|false)$/.test(attributes[name]!)
    );
}

/** MathJax 2 leaves its source in a script, which is read instead of the drawing. */
function isDrawnFromScript({ attributes }: Element): boolean {
  return /^MathJax-Element-\d+-Frame$/.test(attributes.id ?? "");
}

function texOf(formula: Element): string {
  if (formula.tag === "script") return textOf(formula);
  if (isDrawnFromScript(formula)) return "";
  const math = formula.tag === "math" ? formula : find(formula, ({ tag }) => tag === "math");
  const annotation = find(
    formula,
    ({ tag, attributes }) => tag === "annotation" && /tex/i.test(attributes.encoding ?? "tex"),
  );
  const sources = [formula, math].flatMap((it) =>
    SOURCE_ATTRIBUTES.map((key) => it?.attributes[key])
  );
  const source = annotation ?? sources.find(Boolean) ??
    find(formula, ({ tag }) => tag === "img")?.attributes.alt;
  return textOf(source ?? (math ? fromMathMl(math) : fromDrawing(formula)));
}

/** TeX that waits in the text for a script to draw it. */
function delimitedTex(element: Element): string | undefined {
  if (!SOURCE_CLASS.test(element.attributes.class ?? "") || element.children.some(isElement)) {
    return;
  }
  const [, bracketed, dollared] = DELIMITED.exec(textOf(element)) ?? [];
  return (bracketed ?? dollared)?.trim();
}

function fromMathMl(node: Node): string {
  if (!isElement(node)) return node.trim();
  if (node.tag === "mtext") return `\\text{${textOf(node)}}`;
  const operands = node.children.filter((it) => isElement(it) || it.trim()).map(fromMathMl);
  if (operands.length === 0) return "";
  // A space keeps neighbouring numbers apart; U+2061 to U+2064 are invisible operators.
  return (LAYOUTS.get(node.tag)?.(operands) ?? operands.join(" ")).replace(/[\u2061-\u2064]/g, "");
}

function group(base: string): string {
  return base.includes(" ") ? `{${base}}` : base;
}

/** Reads a formula that comes without its source; empty where the reading could be wrong. */
function fromDrawing(formula: Element): string {
  if (find(formula, (it) => !DRAWN_IN_ORDER.test(drawnKindOf(it) ?? "mrow"))) return "";
  if (find(formula, (it) => drawnKindOf(it) !== undefined)) {
    return toMathMl(formula).map(fromMathMl).join(" ");
  }
  // KaTeX stacks fractions and exponents in a "vlist", from the bottom up.
  const isStacked = find(formula, ({ attributes }) => /\bvlist\b/.test(attributes.class ?? ""));
  return isStacked ? "" : textOf(formula);
}

function drawnKindOf({ tag, attributes }: Element): string | undefined {
  return attributes["data-mml-node"]?.toLowerCase() ?? /^mjx-(m\w+)$/.exec(tag)?.[1];
}

/** MathJax names its shapes after the MathML, and its glyphs after their code points. */
function toMathMl(node: Node): Node[] {
  if (!isElement(node)) return [node];
  const { attributes } = node;
  const code = attributes["data-c"] ?? /\bmjx-c([\dA-F]+)\b/.exec(attributes.class ?? "")?.[1];
  if (code && /^[\da-f]{1,5}$/i.test(code)) {
    return [String.fromCodePoint(parseInt(code, 16)).normalize("NFKC")];
  }
  const children = node.children.flatMap(toMathMl);
  const tag = drawnKindOf(node);
  if (!tag) return children;
  return [{
    tag,
    attributes: {},
    children: children.some(isElement) ? children : [children.join("")],
  }];
}
