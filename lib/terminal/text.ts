/** Text on its way to a terminal. */

// deno-lint-ignore no-control-regex
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Replaces characters with which outside text could move the cursor or reorder a line. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(CONTROLS, "\ufffd");
}

/** `text` as one printable line, cut to `width` characters. */
export function oneLine(text: string, width = Infinity): string {
  const line = printable(text.replace(/\s+/g, " ").trim());
  return line.length <= width ? line : `${line.slice(0, width - 1).toWellFormed()}…`;
}

/** `1 file`, `2 files`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

/** Gives text a style, or leaves it alone where colour is off. */
export type Paint = (style: keyof typeof STYLES, text: string) => string;

/** The {@link Paint} for a stream. */
export function painter(colour: boolean): Paint {
  return (style, text) => colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
}
