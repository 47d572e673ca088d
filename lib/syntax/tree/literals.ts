/** Canonical spellings of strings and numbers. */
import { type Syntax, token } from "./syntax.ts";

const CONTROLS: Record<string, string | undefined> = {
  n: "\n",
  r: "\r",
  t: "\t",
  b: "\b",
  f: "\f",
  v: "\v",
  "\n": "",
};
const ESCAPE =
  /\\(?:u\{([\da-fA-F]{1,6})\}|u([\da-fA-F]{4})|U([\da-fA-F]{8})|x([\da-fA-F]{2})|([0-7]{1,3})|([^]))/g;

/**
 * Resolves the backslash escapes that the C family shares. One that only some languages have stays
 * as written, marked so that it equals no other spelling.
 */
export function unescape(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(ESCAPE, (whole, braced, short, long, byte, octal, single?: string) => {
    if (single !== undefined) {
      return CONTROLS[single] ?? ("\\'\"`".includes(single) ? single : `\uffff${single}`);
    }
    const code = octal ? parseInt(octal, 8) : parseInt(braced ?? short ?? long ?? byte, 16);
    return code > 0x10ffff ? whole : String.fromCodePoint(code);
  });
}

/** `0XFF` is `0xff`, `1_000` is `1000`, `.50E+3` is `0.5e3`. `1.0` stays apart from `1`. */
export function canonicalNumber(node: Syntax): Syntax {
  const text = node.text.toLowerCase().replaceAll("_", "");
  const decimal = /^(\d*)(?:\.(\d*))?(?:e\+?(-?\d+))?([a-z]\w*)?$/.exec(text);
  if (!decimal || /^0[xob]/.test(text)) return token(text, node, "number");
  const [, whole, fraction, exponent, suffix = ""] = decimal;
  const isFloat = fraction !== undefined || exponent !== undefined;
  const tail = isFloat ? `.${withoutTrailingZeros(fraction ?? "")}e${Number(exponent ?? 0)}` : "";
  return token(`${whole || "0"}${tail}${suffix}`, node, "number");
}

function withoutTrailingZeros(digits: string): string {
  let length = digits.length;
  while (digits[length - 1] === "0") length--;
  return digits.slice(0, length);
}
