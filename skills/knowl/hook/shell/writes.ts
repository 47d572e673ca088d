/**
 * The files that a shell command writes. A change during a command is its own only if the command
 * names the file: what `git pull` or a generator does, the session has not seen.
 */

import { basename, join } from "node:path";
import { isGranted, isWithin } from "../../../../lib/files/paths.ts";
import { entryAt } from "../../code/entry.ts";
import { type Call, fitsGlob, pathOf, pathsOf } from "./calls.ts";
import type { Word } from "./words.ts";

const ONLY_READS = new Set(
  ("cat nl less more head tail sed grep egrep rg ls wc diff cmp stat file echo printf test [ " +
    "find tee cp sleep jq cut").split(" "),
);
/** Of git's commands, those that change the files they name. */
const GIT_EDITS = /^(apply|am|checkout|restore|mv|rm)$/;
/** Test runners and checkers name files, run for long, and leave those files alone. */
const CHECKS = /^(test|check|lint|bench|vet|pytest|jest|vitest|mocha|tsc|mypy|eslint)$/;
const REWRITES = /^(--write|--fix|--in-?place.*|fmt|format|black|isort|rustfmt|gofmt|goimports)$/;
const INTERPRETER = /^(python[\d.]*|node|deno|bun|tsx|go|java|ruby|(ba|z)?sh)$/;
const IN_PLACE = /^(-[0-9a-hj-zE]*i|--in-place)/;
const PATH_IN_TEXT = /[^\s'"`(),;=:]+/g;
const QUOTED = /'([^'\n]*)'|"([^"\n]*)"/g;

export interface ShellWrites {
  /** The absolute paths of files that it plainly writes. */
  targets: string[];
  /** Files, folders and patterns at or below which it may write. */
  places: string[];
}

export function writesOf(call: Call): ShellWrites {
  const targets = [...call.outputs, ...writtenOperands(call)]
    .flatMap((word) => pathsOf(word, call.folder));
  return { targets: [...targets, ...destinations(call)], places: placesOf(call) };
}

/** Whether one of `places` takes in the file at an absolute path. */
export function reaches(places: readonly string[], location: string): boolean {
  return places.some((place) =>
    /[*?]/.test(place)
      ? fitsGlob(location, place.replaceAll("**/", "*"))
      : isWithin(place, location)
  );
}

function operandsOf({ args }: Call): Word[] {
  return args.filter(({ text }) => !text.startsWith("-"));
}

/** Also behind `xargs` or `find -exec`. */
function editsInPlace({ words }: Call): boolean {
  const editor = words.findIndex(({ text }) => /^(g?sed|perl)$/.test(basename(text)));
  return editor >= 0 && words.slice(editor).some(({ text }) => IN_PLACE.test(text));
}

function writtenOperands(call: Call): Word[] {
  if (call.program === "tee") return operandsOf(call);
  if (!/^(g?sed|perl)$/.test(call.program) || !editsInPlace(call)) return [];
  return operandsOf(call).filter(({ text }) => text !== "").slice(1);
}

function destinations(call: Call): string[] {
  if (!/^(cp|mv)$/.test(call.program)) return [];
  const paths = operandsOf(call).flatMap((word) => pathsOf(word, call.folder));
  const last = paths.pop();
  if (!last || paths.length === 0 || !isGranted(last)) return [];
  return entryAt(last)?.isDirectory ? paths.map((path) => join(last, basename(path))) : [last];
}

function placesOf(call: Call): string[] {
  const { program, words, folder } = call;
  const operands = operandsOf(call);
  const named = operands.flatMap((word) => pathOf(word, folder) ?? []);
  const everywhere = folder === undefined ? [] : [folder];
  if (editsInPlace(call)) {
    const files = writtenOperands(call);
    const isListedElsewhere = files.length === 0 || files.some(({ isUnknown }) => isUnknown);
    return isListedElsewhere ? everywhere : named;
  }
  // These are over in a moment, unlike `npm test > "$LOG"`.
  const isQuick = /^(cat|echo|printf|sed)$/.test(program);
  if (isQuick && call.outputs.some(({ isUnknown }) => isUnknown)) return everywhere;
  if (/^(rm|mv)$/.test(program)) return named;
  if (ONLY_READS.has(program)) return [];
  if (program === "git" && !operands.some(({ text }) => GIT_EDITS.test(text))) return [];
  if (words.some(({ text }) => REWRITES.test(text))) {
    const present = named.filter((path) => /[*?]/.test(path) || (isGranted(path) && entryAt(path)));
    return present.length > 0 ? present : everywhere;
  }
  if (words.slice(0, 3).some(({ text }) => CHECKS.test(text))) return [];
  // A script that is run is not thereby written.
  const script = INTERPRETER.test(program) && operands.find(({ text }) => text !== "run");
  const isFile = script && /^[\w./-]+$/.test(script.text);
  return filesMentioned({ ...call, args: call.args.filter((arg) => !isFile || arg !== script) });
}

/** The files in a program's arguments, in a script given inline, or in a patch. */
function filesMentioned({ args, document, folder }: Call): string[] {
  const mentions = [...args.map(({ text }) => text), document].flatMap((text) => [
    ...text.length < 1024 ? [text] : [],
    ...text.match(PATH_IN_TEXT) ?? [],
    ...Array.from(text.matchAll(QUOTED), ([, single, double]) => single ?? double),
  ]).flatMap((text) => [text, text.replace(/^[ab]\//, "")]);
  return [...new Set(mentions)].filter((text) => /^[^*?\n]+$/.test(text))
    .flatMap((text) => pathOf({ text, isUnknown: false, isGlob: false }, folder) ?? [])
    .filter((path) => /\.\w+$/.test(path) || (isGranted(path) && entryAt(path)?.isFile));
}
