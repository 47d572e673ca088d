/** Decodes the text of string and number literals. */

const ESCAPE =
  /\\(?:u\{[\da-f_]+\}|u+[\da-f]{4}|U[\da-f]{8}|x[\da-f]{2}|[0-7]{1,3}|\n[ \t]*|[^])/gi;
const CONTROL: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", v: "\v" };

/** Replaces the backslash escapes in the inside of a string literal. */
export function unescape(text: string, family: string): string {
  return text.replace(ESCAPE, (escape) => {
    const letter = escape[1];
    if (letter === "\n") return family === "rust" ? "" : escape.slice(2);
    if (/[0-7]/.test(letter)) return String.fromCharCode(parseInt(escape.slice(1), 8));
    if (escape.length > 2) {
      const code = parseInt(escape.replace(/[\\uUxX{}_]/g, ""), 16);
      return code <= 0x10ffff ? String.fromCodePoint(code) : escape;
    }
    // Python keeps the backslash of an escape it does not know, as in "\d".
    return CONTROL[letter] ?? (family === "python" && !`\\'"`.includes(letter) ? escape : letter);
  });
}

/** The value of a whole string or character literal, with its prefix and quotes. */
export function decodeString(literal: string, family: string): string {
  const opening = /^([a-zA-Z]*)(#*)("""|'''|["'`])/.exec(literal);
  if (!opening) return literal;
  const [whole, prefix, hashes, mark] = opening;
  const quote = family === "python" || family === "java" ? mark : mark[0];
  const start = whole.length - mark.length + quote.length;
  const inside = literal.slice(start, -(quote.length + hashes.length));
  if (/r/i.test(prefix) || (family === "go" && quote === "`")) return inside;
  return unescape(family === "java" && quote === '"""' ? dedent(inside) : inside, family);
}

function dedent(block: string): string {
  const lines = block.split("\n").slice(1);
  const margin = lines.reduce((least, line, index) => {
    const counts = line.trim() !== "" || index === lines.length - 1;
    return counts ? Math.min(least, line.search(/\S|$/)) : least;
  }, Infinity);
  return lines.map((line) => line.slice(margin).trimEnd()).join("\n");
}
