/**
 * What a file says without its comments and layout, for formats that lorekit has no grammar for.
 * Whatever cannot be split into tokens with certainty has no essence, and is compared as it is.
 * @module
 */

/** How the text of one format falls into tokens. Every pattern is sticky. */
interface Lexicon {
  /** Tokens that are kept exactly as written. They are tried first. */
  literal: RegExp;
  /** Comments and spaces. */
  ignored: RegExp;
  /** Any other token. It matches no quote, so that an unclosed string is noticed. */
  word: RegExp;
  /** Whether a block comment may hold another. */
  nestsComments?: boolean;
  /** Drops the tokens that only lay code out. Each line break has come as a token. */
  tidy(tokens: string[]): string[];
}

const MAX_CHARACTERS = 2 * 1024 * 1024;

const DOUBLE_QUOTED = /"(?:\\[^]|[^"\\\n])*"/;
const SINGLE_QUOTED = /'(?:\\[^]|[^'\\\n])*'/;
const LINE_COMMENT = /\/\/.*|[^\S\n]+/;
const BLOCK_COMMENT = /\/\*[^]*?\*\//;
/** Other operators are split into their marks, since spaces inside them do not compile. */
const CODE_WORD = /[\p{L}\p{N}_$]+|\+\+|--|&&|\|\||\?\.|\?\?|[^\s"']/uy;

const JSON_LIKE: Lexicon = {
  literal: anyOf(DOUBLE_QUOTED, SINGLE_QUOTED),
  ignored: anyOf(LINE_COMMENT, BLOCK_COMMENT),
  word: /[\w.+-]+|[^\s"']/y,
  tidy: (tokens) => flowing(tokens),
};

const TOML: Lexicon = {
  literal: anyOf(/"""(?:\\[^]|[^\\])*?"{3,5}/, /'''[^]*?'{3,5}/, DOUBLE_QUOTED, /'[^'\n]*'/),
  ignored: /#.*|[^\S\n]+/y,
  word: /[\w.:+-]+|[^\s"']/y,
  tidy: (tokens) => flowing(tokens),
};

/** A backslash before a quote escapes it in some databases only, so such a file has no essence. */
const SQL: Lexicon = {
  literal: anyOf(
    /'(?:\\[^']|''|[^'\\])*'|"(?:\\[^"]|""|[^"\\])*"|`[^`]*`|\[[^\]\n'"]*\]/,
    /(?<tag>\$(?:[a-zA-Z_]\w*)?\$)[^]*?\k<tag>/,
    // Comments that a database, a migration tool or sqlc obeys.
    /\/\*[!+][^]*?\*\/|-- ?(?:\+\w|migrate:|name: \w+ :|changeset |rollback ).*/,
  ),
  ignored: anyOf(/--(?!\d).*|(?<=^|\n)# .*|[^\S\n]+/, BLOCK_COMMENT),
  word: /[\p{L}\p{N}_]+|[^\s"'`]/uy,
  tidy: (tokens) => tokens.filter((token) => token !== "\n"),
};

const C_LIKE: Lexicon = {
  literal: anyOf(
    /(?:u8|[uUL])?R"(?<tag>[^\s()\\]{0,16})\([^]*?\)\k<tag>"/,
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
    /\d(?:'?[\w.])*/,
    // With a space before it, the parenthesis would be part of the macro's value.
    /(?<=define[ \t]{1,40})\w+\(/,
  ),
  ignored: anyOf(/\/\/(?:\\\n|.)*|\\\n|[^\S\n]+/, BLOCK_COMMENT),
  word: CODE_WORD,
  tidy(tokens) {
    let isDirective = false;
    return flowing(tokens, (before, after) => {
      const endsDirective = isDirective;
      isDirective = after === "#";
      return endsDirective && before !== undefined;
    });
  },
};

const KOTLIN: Lexicon = {
  literal: anyOf(
    /"""[^]*?"{3,}|`[^`\n]*`/,
    /"(?:\\.|\$\{(?:"(?:\\.|[^"\\\n])*"|[^}"])*\}|\$(?!\{)|[^"\\$\n])*"/,
    SINGLE_QUOTED,
  ),
  ignored: anyOf(LINE_COMMENT),
  word: CODE_WORD,
  nestsComments: true,
  tidy: (tokens) =>
    flowing(tokens, (before, after) => before === "return" ? after !== "}" : parts(before, after)),
};

const SWIFT: Lexicon = {
  literal: anyOf(
    /(?<tag>#+)["/][^]*?["/]\k<tag>|"""(?:\\[^]|[^\\])*?"""/,
    /"(?:\\\((?:"(?:\\.|[^"\\\n])*"|\([^()\n]*\)|[^()"\n])*\)|\\.|[^"\\\n])*"/,
    /(?<=[=(,:] ?)\/(?![\s/*])(?:\\.|[^/\\\n])+\//,
  ),
  ignored: anyOf(LINE_COMMENT),
  word: CODE_WORD,
  nestsComments: true,
  tidy: (tokens) =>
    flowing(tokens, (before, after) => /^[([]$/.test(after) && parts(before, after)),
};

/** A word keeps its quotes and expansions as written, and a here-document its lines. */
const SHELL_PART = anyOf(
  /\\.|\$'(?:\\.|[^'\\])*'|'[^']*'|`[^`]*`|\$\{[^}]*\}|=\(/,
  /"(?:\\[^]|\$\((?:"(?:\\.|[^"\\])*"|'[^']*'|[^)"'])*\)|\$\{[^}]*\}|\$(?![({])|[^"\\$])*"/,
  /[^\s"'`\\;&|<>()]/,
);
const SHELL: Lexicon = {
  literal: anyOf(
    /^#!.*|\d*<<<|\d*<<-? ?\\?["']?(?<tag>[a-zA-Z_][\w-]*)[^]*?\n\t*\k<tag>(?=\n|$)/,
    /\d*[<>]+[&|(]?|;;&?|&&|&>>?|\|[|&]?|[;&()]/,
  ),
  ignored: /(?<![^\s;&|(])#.*|\\\n|[^\S\n]+/y,
  word: new RegExp(`(?:${SHELL_PART.source})+`, "y"),
  tidy(tokens) {
    const kept: string[] = [];
    for (const token of tokens) {
      const isBreak = token === "\n" || token === ";";
      if (isBreak && /^(;|;;|then|do|else|in|[{(|&]|&&|\|\|)$/.test(kept.at(-1) ?? ";")) continue;
      kept.push(isBreak ? ";" : token);
    }
    return kept.at(-1) === ";" ? kept.slice(0, -1) : kept;
  },
};

const LEXICONS = new Map(
  ([
    ["json jsonc json5", JSON_LIKE],
    ["toml", TOML],
    ["sql", SQL],
    ["sh bash zsh", SHELL],
    ["kt kts", KOTLIN],
    ["swift", SWIFT],
    ["c h cc cpp cxx hh hpp hxx", C_LIKE],
  ] as const).flatMap(([extensions, lexicon]) => extensions.split(" ").map((it) => [it, lexicon])),
);

/** Whether files with this name can have an essence. */
export function hasEssence(path: string): boolean {
  return isYaml(path) || lexiconOf(path) !== undefined;
}

/** Text that two versions of a file share if they differ only in comments and layout. */
export async function essenceOf(path: string, text: string): Promise<string | undefined> {
  if (text.length > MAX_CHARACTERS || text.includes("\0")) return undefined;
  if (isYaml(path)) return (await import("../yaml.ts")).canonicalYaml(text);
  const lexicon = lexiconOf(path);
  const tokens = lexicon && tokensOf(text, lexicon);
  return tokens && lexicon.tidy(tokens).join("\0");
}

function isYaml(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

function lexiconOf(path: string): Lexicon | undefined {
  return LEXICONS.get(/\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? "");
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "y");
}

function tokensOf(text: string, lexicon: Lexicon): string[] | undefined {
  const tokens: string[] = [];
  let at = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  while (at < text.length) {
    if (lexicon.nestsComments && text.startsWith("/*", at)) {
      at = endOfNestedComment(text, at);
      continue;
    }
    const literal = take(lexicon.literal);
    if (literal === undefined && take(lexicon.ignored)) continue;
    const token = literal ?? take(/\n/y) ?? take(lexicon.word);
    if (!token) return undefined;
    tokens.push(token);
  }
  return tokens;
}

function endOfNestedComment(text: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return text.length;
}

/** Drops trailing commas, and each run of line breaks but those that `matters` between two tokens. */
function flowing(
  tokens: readonly string[],
  matters?: (before: string | undefined, after: string) => boolean,
): string[] {
  const kept: string[] = [];
  let isBroken = true;
  for (const token of tokens) {
    if (token !== "\n") {
      if (isBroken && matters?.(kept.at(-1), token)) kept.push("\n");
      if (kept.at(-1) === "," && /^[)\]}]$/.test(token)) kept.pop();
      kept.push(token);
    }
    isBroken = token === "\n";
  }
  return kept;
}

/** Whether a line break starts a new statement, where a space would continue the last one. */
function parts(before: string | undefined, after: string): boolean {
  return /[\w)\]"]$/.test(before ?? "") && /^([([+-]|\+\+|--)$/.test(after);
}
