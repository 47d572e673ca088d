/** What a line declares, judged by its look. It needs no parser, so it serves any language. */

const MAX_LINE_LENGTH = 240;
const NAME = String.raw`(?<name>[A-Za-z_$\xc0-\ud7ff][\w$\xc0-\ud7ff]*)`;
const MODIFIER = "export|default|declare|pub(?:\\(\\w+\\))?|public|private|protected|internal|" +
  "static|abstract|final|sealed|open|override|async|suspend|unsafe|const|data|local|typedef";
const TYPE_KEYWORD = "class|interface|enum|struct|trait|type|module|defmodule|object|record|" +
  "protocol|namespace|message|service";
const FUNCTION_KEYWORD = String.raw`defp?|fn|fun|func(?: \([^()]*\))?|function\*?|sub`;
const STATEMENT =
  "(?:return|await|new|throw|yield|if|else|for|while|switch|catch|match|go|defer)\\b";
const TYPE = String.raw`\w[\w<>\[\],.?*&:]*`;
/** Parameters may have types with brackets of their own; a call has strings or stays open. */
const SIGNATURE = String.raw`(?:<[^()]*>)?\((?:[^;"'()]|\([^()]*\))*\)`;
const FUNCTION_VALUE = String.raw`(?:async )?(?:function\b|\([^()]*\)(?:: [^=]+)? =>|\w+ =>)`;

/** The first form that fits gives the kind, unless the line names it itself. */
const CODE_FORMS = [
  ["type", String.raw`^\s*(?:(?:${MODIFIER}) )*(?<kind>${TYPE_KEYWORD}) ${NAME}`],
  ["function", String.raw`^\s*(?:(?:${MODIFIER}) )*(?:${FUNCTION_KEYWORD}) (?:self\.)?${NAME}`],
  ["function", String.raw`^\s*(?:\w+ ){0,3}(?:[\w.]+\.)?${NAME} = ${FUNCTION_VALUE}`],
  ["function", String.raw`^(?!${STATEMENT})(?:${TYPE} ){1,4}\*?${NAME}${SIGNATURE}$`],
  ["macro", String.raw`^(?:#\s*define|macro_rules!) ${NAME}`],
  ["table", `^(?:CREATE TABLE|create table) (?:IF NOT EXISTS |if not exists )?["\`]?${NAME}`],
  ["constant", String.raw`^(?:export |pub )?(?:const|static|val) ${NAME}\s*[:=]`],
  ["constant", String.raw`^\s*(?:(?:${MODIFIER}) )*(?:${TYPE}(?<!:) )?(?=[A-Z])${NAME} += `],
  ["variable", String.raw`^(?:(?:export )?(?:let|var) )?${NAME}(?:: [^=]+)? = `],
  ["method", String.raw`^\s*(?:public|private|protected|async|static) (?:${TYPE} ){0,5}${NAME}\(`],
  ["function", String.raw`^\s*(?!${STATEMENT})(?:${TYPE} ){0,4}\*?${NAME}${SIGNATURE}[^;=()]*\{$`],
].map(([kind, form]) => ({ kind, pattern: new RegExp(form) }));

const HEADING = /^#{1,6} +(.+)/;

/** A declared name. */
export interface Declared {
  name: string;
  /** A noun, such as `class`. */
  kind: string;
}

/** The declaration that starts on this line of code. */
export function declaredOn(line: string): Declared | undefined {
  if (line.length > MAX_LINE_LENGTH) return undefined;
  for (const { kind, pattern } of CODE_FORMS) {
    const groups = pattern.exec(line.trimEnd())?.groups;
    if (groups) return { name: groups.name, kind: groups.kind || kind };
  }
  return undefined;
}

/** The heading on this line of prose. */
export function headingOn(line: string): Declared | undefined {
  const name = line.length > MAX_LINE_LENGTH ? undefined : HEADING.exec(line)?.[1].trim();
  return name ? { name, kind: "section" } : undefined;
}
