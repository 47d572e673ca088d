/**
 * The formats with one setting a line. Their libraries keep no line numbers, and most of what they
 * do, such as expanding variables, must not happen here.
 */

import { lineFinder } from "../../../../lib/text/lines.ts";
import { parseFile, type Reader } from "./format.ts";
import { type Setting, settingOf } from "./setting.ts";

type Entry = [keys: string[], value: string | string[]];

/** A reader that takes the entries of each match of `pattern`. Of equal keys, the last counts. */
function byPattern(
  pattern: RegExp,
  start: (path: string) => (match: RegExpExecArray) => Entry[],
): Reader<Setting[]> {
  return ([path], tree) =>
    parseFile({ tree, path }, (text) => {
      const [lineAt, entriesOf] = [lineFinder(text), start(path)];
      return Array.from(text.matchAll(pattern)).flatMap((match) =>
        entriesOf(match).map(([keys, it]) =>
          settingOf(keys, it, { path, line: lineAt(match.index) })
        )
      );
    });
}

function unquoted(value: string): string {
  return /^(["'])([^]*?)\1/.exec(value)?.[2] ?? value.replace(/(^|\s)[#;].*/, "");
}

/** An example lists optional variables as comments, so those count unless one is also set. */
export const readEnv = byPattern(
  /^[ \t]*(?:(#) ?(?=[A-Z][A-Z\d_]+=)|export +)?([a-zA-Z_][\w.]*) *= *("[^"]*"|.*)/gm,
  () => {
    const seen = new Set<string>();
    return ([, comment, name, value]) =>
      comment && seen.has(name) ? [] : (seen.add(name), [[[name], unquoted(value)]]);
  },
);

export const readIni = byPattern(/^[ \t]*\[(.+)\]|^([\w.-][\w. -]*?)[ \t]*[=:][ \t]*(.*)/gm, () => {
  let section: string[] = [];
  return ([, heading, key, value]) => {
    if (heading) section = [heading];
    return heading ? [] : [[[...section, key], unquoted(value)]];
  };
});

export const readDockerfile = byPattern(
  /^[ \t]*(ENV|ARG|EXPOSE|FROM|VOLUME|USER)[ \t]+((?:.*\\\n)*.*)/gim,
  () => {
    const lists: Record<string, string[]> = {};
    return ([, word, written]) => {
      const [instruction, rest] = [word.toUpperCase(), written.replaceAll("\\\n", " ").trim()];
      if (instruction === "ENV" || instruction === "ARG") {
        const pattern = /^\S*=/.test(rest) ? /([\w.]+)=("[^"]*"|'[^']*'|\S*)/g : /^(\S+)\s*(.*)/g;
        return Array.from(
          rest.matchAll(pattern),
          ([, key, it]) => [[instruction, key], unquoted(it)],
        );
      }
      const words = rest.match(/[^\s",[\]]+/g)?.filter((it) => !it.startsWith("--")) ?? [];
      const listed = instruction === "FROM" ? words.slice(0, 1) : words;
      lists[instruction] = [...lists[instruction] ?? [], ...listed];
      return [[[instruction], lists[instruction]]];
    };
  },
);

/** Only the names of targets count, and variables that are set outright. */
export const readMakefile = byPattern(
  /^(?:export +)?([A-Za-z_]\w*) *[:?]?= *(.*)|^([a-zA-Z][\w/-]*(?: +[a-zA-Z][\w/-]*)*) *:(?![=:])/gm,
  () => ([, variable, value, targets]) =>
    variable
      ? [[[variable], unquoted(value)]]
      : targets.split(/ +/).map((it) => [["targets", it], ""]),
);

/** `.nvmrc`, `.python-version`, `.tool-versions` and the `go` line of `go.mod`. */
export const readVersions = byPattern(
  /^(?:([a-z][\w-]*) +)?v?(\d\S*)/gm,
  (path) => ([, tool, version]) => {
    const engine = tool ?? /\.(\w+)-version$/.exec(path)?.[1] ?? "node";
    return [[["engines", engine], version]];
  },
);
