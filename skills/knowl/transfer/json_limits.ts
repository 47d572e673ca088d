/** `JSON.parse` has no limits of its own: 100 MB of brackets cost it gigabytes. */

const MAX_DEPTH = 100;
const MAX_VALUES = 10_000_000;

const [QUOTE, BACKSLASH, COMMA, NEWLINE] = [...'"\\,\n'].map((char) => char.charCodeAt(0));
const [OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = [..."[]{}"].map((char) => char.charCodeAt(0));

/** Which limit JSON or JSON lines pass, if any. Whether they are valid is for the parser to say. */
export function jsonExcess(text: string): string | undefined {
  let [depth, values, isQuoted] = [0, 0, false];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === NEWLINE) {
      isQuoted = false;
      values++;
    } else if (code === QUOTE) isQuoted = !isQuoted;
    else if (isQuoted) index += Number(code === BACKSLASH);
    else if (code === COMMA) values++;
    else if (code === CLOSE_LIST || code === CLOSE_MAP) depth = Math.max(0, depth - 1);
    else if (code === OPEN_LIST || code === OPEN_MAP) {
      values++;
      if (++depth > MAX_DEPTH) return `it nests deeper than the limit of ${MAX_DEPTH}`;
    }
    if (values > MAX_VALUES) return `it holds more than the limit of ${MAX_VALUES} values`;
  }
  return undefined;
}
