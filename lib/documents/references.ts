/**
 * The files, symbols, variables, scripts and routes that a document names.
 * @module
 */
import { posix } from "node:path";
import { blanked } from "../text/lines.ts";
import { wordSet } from "../text/word_set.ts";
import { type Block, lineAt } from "./blocks.ts";

/** Something in a project that a text names. Whether it exists is for the caller to find out. */
export interface Reference {
  /** A `link` is a path that is written as a link's target, and a `flag` starts with `--`. */
  kind: "path" | "link" | "symbol" | "variable" | "script" | "flag" | "route";
  /** `src/pay.ts`, `Invoice.total`, `SMTP_PORT`, `db:seed`, `/loans/:id`. */
  name: string;
  line: number;
  /** What runs a script, such as `npm` or `make`; the method of a route. */
  verb?: string;
  block: Block;
}

type Found = Pick<Reference, "kind" | "name" | "verb"> & { at: number };

const LINK = /\]\(<?([^\s()<>]+)>?(?: "[^"]*")?\)|^\[[^\]^]+\]: +(\S+)$/gm;
const SCRIPT =
  /(?<![\w./-])(npm run|(?:pnpm|yarn|bun|composer)(?: run)?|deno task|make|just|task)(?: +(?:--filter|-F|-C|--cwd|workspace)[ =]\S+| +-[\w-]+)*(?: run)? +([a-z][\w:-]*\w)(?![\w./=*-]|:\S)/g;
/** What a package manager does itself, even if a script has the same name. */
const BUILT_IN = wordSet(
  "add audit create dlx exec init install link pack publish remove update upgrade",
);
const ROUTE =
  /(?:\b(GET|POST|PUT|PATCH|DELETE) +|(?<![^\s`"'])(?:https?:\/\/localhost(?::\d+)?|\$?\{?[A-Z]+_[A-Z_]+\}?)?)(\/[a-z][\w./:{}<>*[\]-]*)/g;
const PATH = /(?<![\w/.:@~$<>{}*\])-])(?:@\/|~\/|@)?[\w.[(][\w./@[\]()$+-]*[\w/\]](?![\w/*<{-])/g;
const FILE_NAME = /[\w\])]\.[a-z][a-z\d]{0,7}$|(^|\/)(\.\w[\w.-]+|\w+file)$/;
/** In `user.name` and `res.json` the ending is a member. */
const USUAL_ENDING =
  /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|vue|svelte|mdx?|rst|ya?ml|toml|json|sh|sql|css|erb|html|prisma|proto)$/;
const VARIABLE = /(?<![\w<=-]|=["'])[A-Z][A-Z\d]*(?:_+[A-Z\d]+)+(?![\w*>]|_?[{<])/g;
const FLAG = /(?<![\w-])--[a-z][a-z\d]*(?:-[a-z\d]+)+/g;
const SYMBOL =
  /^[<@:#]?([A-Za-z_$][\w$]*(?:(?:\.|::|#|->|\\)[A-Za-z_$][\w$]*)*)[?!]?(?:\(.*\)|<.*>| ?\/?>)?$/;
/** A name of several words, which is code even where it is not marked as such. */
const COMPOUND = /(?<![\w$/-])[A-Za-z][a-z\d]+(?:[A-Z][A-Za-z\d]*|(?:_[a-z\d]+)+)(?![\w/-])/g;

/** The references in some blocks, in order. */
export function referencesIn(blocks: readonly Block[]): Reference[] {
  return blocks.flatMap((block) => {
    const found = block.kind === "code" ? inCode(block.text) : inProse(block.text);
    return found.sort((a, b) => a.at - b.at)
      .map(({ at, ...reference }) => ({ ...reference, line: lineAt(block, at), block }));
  });
}

/** The project paths that a path or link in the document at `from` may mean, the likeliest first. */
export function placesOf({ kind, name }: Pick<Reference, "kind" | "name">, from: string): string[] {
  const written = name.replace(/^(@\/|~\/|@)/, "").replace(/\/$/, "");
  const folders = [posix.dirname(from)];
  const isRelative = written.startsWith("../") || (kind === "link" && !written.startsWith("/"));
  while (!isRelative && folders.at(-1) !== ".") folders.push(posix.dirname(folders.at(-1)!));
  return [...new Set([...folders, "."].map((folder) => posix.join(folder, written)))]
    .filter((path) => !path.startsWith(".."));
}

function inProse(text: string): Found[] {
  const links = [...text.matchAll(LINK)].flatMap(({ 1: inline, 2: defined, index }): Found[] => {
    const name = (inline ?? defined).replace(/^mdc:/, "").replace(/[#?].*/, "");
    const isLocal = name !== "" && !/^(\w+:|\/\/)|[{}$]/.test(name);
    const isInCode = text.slice(0, index).split("`").length % 2 === 0;
    return isLocal && !isInCode ? [{ kind: "link", name: decoded(name), at: index }] : [];
  });
  const spans = [...text.matchAll(/`([^`]+)`/g)].flatMap(({ 1: code, index }) =>
    inSpan(code).map((found) => ({ ...found, at: index + found.at }))
  );
  const words = text.replace(/`[^`]+`|\]\([^()]*\)|\w+:\/\/\S+|^\[[^\]]+\]: .*/gm, blanked);
  return [
    ...links,
    ...spans,
    ...matches("variable", VARIABLE, words),
    ...routesIn(words).filter(({ verb }) => verb),
    ...pathsIn(words).filter(({ name }) => name.includes("/") && USUAL_ENDING.test(name)),
  ];
}

function inSpan(code: string): Found[] {
  const symbol = SYMBOL.exec(code)?.[1];
  const isVariable = /^[A-Z\d_]+$/.test(symbol ?? "") && symbol?.includes("_");
  if (symbol && !isVariable && !USUAL_ENDING.test(code)) {
    return [{ kind: "symbol", name: symbol, at: 0 }];
  }
  const isAbsolutePath = /^\/\S+$/.test(code) && (FILE_NAME.test(code) || code.endsWith("/"));
  return [...inCode(code), ...isAbsolutePath ? [{ kind: "path", name: code, at: 0 } as const] : []];
}

function inCode(written: string): Found[] {
  const code = written.slice(0, 1000);
  const scripts = [...code.matchAll(SCRIPT)].filter(({ 0: command, 2: name }) =>
    / (run|task) |^make|^just|^task/.test(command) || !BUILT_IN.has(name)
  ).map(({ 1: verb, 2: name, index }): Found => (
    { kind: "script", name, verb: verb.split(" ")[0], at: index }
  ));
  const paths = pathsIn(code);
  const rest = paths.reduce((text, { name }) => text.replace(name, " ".repeat(name.length)), code);
  return [
    ...scripts,
    ...paths,
    ...routesIn(code),
    ...matches("variable", VARIABLE, rest),
    ...matches("flag", FLAG, rest),
    ...matches("symbol", COMPOUND, rest),
  ];
}

function pathsIn(text: string): Found[] {
  return matches("path", PATH, text)
    .map((found) => ({ ...found, name: found.name.replace(/^\w*\((?![\w-]+\)\/)/, "") }))
    .filter(({ name }) => name.includes("/") || USUAL_ENDING.test(name) || /^\.\w/.test(name));
}

function routesIn(text: string): Found[] {
  return [...text.matchAll(ROUTE)].filter(({ 2: path }) => !USUAL_ENDING.test(path))
    .map(({ 1: verb, 2: path, index }) => (
      { kind: "route", name: path.replace(/[.:]+$/, ""), verb, at: index }
    ));
}

function matches(kind: Found["kind"], pattern: RegExp, text: string): Found[] {
  return [...text.matchAll(pattern)].map(({ 0: name, index }) => ({ kind, name, at: index }));
}

function decoded(target: string): string {
  try {
    return decodeURI(target);
  } catch {
    return target;
  }
}
