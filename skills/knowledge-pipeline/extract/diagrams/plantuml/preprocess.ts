/** The part of PlantUML's preprocessor that needs no other file: constants and plain macros. */

import { assertWithin, type Omission } from "../diagram.ts";
import { callOf } from "./calls.ts";
import { assertShort, type Line, Lines, unquoted } from "./lines.ts";

const MAX_EXPANSION_DEPTH = 8;
const DEFINE = /^!define\s+([\w$]+)(?:\(([^()]*)\))?(?:\s+(.*))?$/;
const VARIABLE = /^!(?:global |local )?\s*(\$?\w+)\s*\??=\s*("[^"]*"|[\w.#]+)$/;
const LONG_MACRO =
  /^!(?:unquoted\s+|final\s+)*(procedure|function|definelong)\s+([\w$]+)(?:\s*\((.*)\))?/;
/** Within a line, an included function gives an icon or a colour, and no text. */
const FUNCTION_CALL = /(?<=[\s"]|\\n)\$[A-Z]\w{0,60}\([\w, ]{0,80}\)/g;

interface Macro {
  parameters: string[];
  body: string[];
}

/** The statements after expansion. `!include` is never followed, and all branches of `!if` count. */
export function preprocess(statements: readonly Line[], omissions: Omission[]): Line[] {
  const constants = new Map<string, string>();
  const macros = new Map<string, Macro>();
  const output: Line[] = [];
  let size = 0;

  function emit({ text: written, line }: Line, depth: number): void {
    const text = replaceWords(written, constants);
    assertWithin("characters", { count: size += text.length + 1, line });
    const call = depth < MAX_EXPANSION_DEPTH && macros.size > 0 ? callOf(text) : undefined;
    const macro = call && macros.get(call.name);
    if (!macro) return void output.push({ text: text.replace(FUNCTION_CALL, "").trim(), line });
    const values = new Map(macro.parameters.map((parameter, index) => {
      const [name, fallback = ""] = parameter.split("=").map((part) => part.trim());
      return [name, call.named.get(name) ?? call.positional[index] ?? unquoted(fallback)];
    }));
    for (const [index, part] of macro.body.entries()) {
      const rest = index === macro.body.length - 1 ? call.rest : "";
      const expanded = { text: `${replaceWords(part, values)} ${rest}`.trim(), line };
      assertShort(expanded);
      if (expanded.text) emit(expanded, depth + 1);
    }
  }

  const lines = new Lines(statements);
  for (let next = lines.take(); next; next = lines.take()) {
    const { text, line } = next;
    if (/^sprite\s.*[^{]$/.test(text)) continue;
    if (!text.startsWith("!")) {
      assertShort(next);
      emit(next, 0);
      continue;
    }
    const [, kind, longName, longParameters = ""] = LONG_MACRO.exec(text) ?? [];
    const [, name, parameters, value = ""] = DEFINE.exec(text) ?? [];
    const [, variable, assigned] = VARIABLE.exec(text) ?? [];
    if (kind && !/!return\b/.test(text)) {
      const body = lines.through(/^!end\s*(?:procedure|function|definelong)/, next).slice(0, -1);
      // One that computes is left as a call, which may still name an entity.
      if (body.some(({ text }) => /^!|%\w+\(/.test(text))) continue;
      macros.set(longName, {
        parameters: longParameters.split(","),
        body: body.map((l) => l.text),
      });
    } else if (parameters !== undefined) {
      macros.set(name, { parameters: parameters.split(","), body: [value] });
    } else if (name || variable) {
      const constant = { text: replaceWords(name ? value : unquoted(assigned), constants), line };
      assertShort(constant);
      constants.set(name ?? variable, constant.text);
    } else if (/^!(?:include|import)/.test(text) && !/<|:\/\/|C4_|\/[A-Z]\w+Common/.test(text)) {
      omissions.push({ line, what: "PlantUML includes (each file is read alone)" });
    } else if (/=\s*[{[]$/.test(text)) {
      lines.braced(next);
    }
  }
  return output;
}

function replaceWords(text: string, values: ReadonlyMap<string, string>): string {
  if (values.size === 0) return text;
  return text.replace(/\$?\w+/g, (word) => values.get(word) ?? word).replaceAll("##", "");
}
