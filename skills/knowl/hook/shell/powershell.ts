/** PowerShell commands, put as the POSIX commands that read and write the same files. */

import { type Command, parseShell, type Statement, type Word } from "./words.ts";

const STRING = /@'\r?\n[^]*?\n'@|@"\r?\n[^]*?\n"@|'(?:[^']+|'')*'?|"(?:[^"`]+|`[^]|"")*"?/;
const TOKEN = new RegExp(`${STRING.source}|#[^\\n]*|,\\s+|\`\\r?\\n|[^]`, "g");
/** `(Get-Content a.ts)[9..19]` shows lines 10 to 20. */
const SLICE = /\(\s*((?:Get-Content|gc|cat|type)\s[^()\n]{1,500})\)\[(\d+)\.\.(\d+)\]/gi;
/** `[IO.File]::WriteAllText("a.ts", $text)`, up to the end of the path. */
const FILE_METHOD = /\[(?:System\.)?IO\.File\]::(?:Write|Append)All\w+\(\s*('[^']*'|"[^"]*")/gi;
const SWITCH = /^(raw|force|recurse|append|nonewline|passthru|noclobber|wait|confirm)$/i;

/** A cmdlet's arguments. */
interface Arguments {
  /** The first of these parameters that is given. */
  named(...names: string[]): Word | undefined;
  /** Those that `-Path` or the first operand names, then the other operands. */
  paths: Word[];
  rest: Word[];
}

type Translation = (args: Arguments) => (string | Word)[];

const CMDLETS: [names: string, translate: Translation][] = [
  ["get-content gc cat type", getContent],
  ["select-object select", selectObject],
  [
    "set-content add-content ac clear-content out-file tee-object tee new-item ni",
    ({ paths }) => ["tee", ...paths],
  ],
  ["copy-item cpi copy cp", (args) => ["cp", ...args.paths, ...destinationOf(args)]],
  ["move-item mi move mv", (args) => ["mv", ...args.paths, ...destinationOf(args)]],
  ["remove-item ri del erase rm", ({ paths }) => ["rm", ...paths]],
  ["set-location sl chdir cd push-location pushd", ({ paths }) => ["cd", ...paths]],
  ["pop-location", () => ["popd"]],
  ["select-string sls get-childitem gci dir get-item test-path", () => ["grep"]],
];

export function parsePowerShell(source: string): Statement[] {
  return parseShell(withPosixQuoting(source))
    .map((statement) => typeof statement === "string" ? statement : statement.map(translated));
}

/** What stands in brackets is a value that nobody is shown, so it becomes an unknown word. */
function withPosixQuoting(source: string): string {
  let depth = 0;
  return source
    .replace(SLICE, (_, read, from, to) => `${read} | sed -n ${+from + 1},${+to + 1}p`)
    .replace(FILE_METHOD, "; tee $1 (")
    .replace(TOKEN, (token) => {
      if (token === "(") return depth++ === 0 ? "$value" : "";
      if (depth > 0) return depth -= Number(token === ")"), "";
      if (/^@['"]/.test(token) || (token[0] === '"' && token.includes("$"))) return "$value";
      if (/^['"]/.test(token)) {
        const text = token.slice(1, -1).replaceAll(token[0].repeat(2), token[0]);
        return `'${text.replaceAll("\\", "/").replaceAll("'", "'\\''")}'`;
      }
      if (token === "{" || token === "}") return ";";
      if (token[0] === ",") return ",";
      return token === "\\" ? "/" : token[0] === "`" ? " " : token;
    });
}

function translated(command: Command): Command {
  const [name, ...words] = command.words;
  const program = name?.text.toLowerCase();
  const cmdlet = CMDLETS.find(([names]) => names.split(" ").includes(program));
  if (!cmdlet) return command;
  const literal = (text: string): Word => ({ text, isUnknown: false, isGlob: false });
  const posix = cmdlet[1](argumentsOf(words));
  return { ...command, words: posix.map((it) => typeof it === "string" ? literal(it) : it) };
}

function argumentsOf(words: readonly Word[]): Arguments {
  const values = new Map<string, Word>();
  const operands: Word[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    const [, name, text] = /^-(\w+)(?::(.+))?/s.exec(word.text) ?? [];
    if (name === undefined) operands.push(word);
    else if (text !== undefined) values.set(name.toLowerCase(), { ...word, text });
    else if (!SWITCH.test(name)) values.set(name.toLowerCase(), words[++index]);
  }
  // A parameter's name may be cut short.
  const named = (...names: string[]): Word | undefined =>
    [...values].find(([given]) => names.some((name) => name.startsWith(given)))?.[1];
  const path = named("path", "literalpath", "filepath") ?? operands.shift();
  const paths = path?.text.split(",").filter(Boolean).map((text) => ({ ...path, text })) ?? [];
  return { named, paths, rest: operands };
}

function getContent({ named, paths }: Arguments): (string | Word)[] {
  const [first, last] = [named("totalcount", "head", "first"), named("tail", "last")];
  return [...first ? ["head", "-n", first] : last ? ["tail", "-n", last] : ["cat"], ...paths];
}

function selectObject({ named }: Arguments): (string | Word)[] {
  const [skip, first, last] = [Number(named("skip")?.text ?? 0), named("first"), named("last")];
  if (last) return skip === 0 ? ["tail", "-n", last] : ["grep"];
  if (!first && skip === 0) return ["grep"];
  return ["sed", "-n", `${skip + 1},${first ? skip + Number(first.text) : "$"}p`];
}

function destinationOf({ named, rest }: Arguments): Word[] {
  return [named("destination") ?? rest[0] ?? []].flat();
}
