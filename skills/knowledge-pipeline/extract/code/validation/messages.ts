/** Removes error messages and descriptions, which are no constraints. */
import type { Compound, Node } from "../../../../../lib/model/form.ts";
import {
  called,
  is,
  isScalar,
  lastName,
  operandsOf,
  UNREAD,
} from "../../../../../lib/model/nodes.ts";
import { returning } from "../values/shorten.ts";

const MESSAGE_KEY =
  /^(message|messages|msg|error|error_?[mM]essages?|errorMap|\w+_error|\w+_message|code|description|title|label|examples?|help_text|comment|payload|context)$/;
/** Calls whose result is text for people: translations, and the errors that carry it. */
const MESSAGE_CALL = /^(_|t|gettext(_lazy)?|translate|formatMessage)$/;
/** Checks that take nothing but a message. */
const BARE_CHECK = /^(required|defined|email|url|typeError|label|describe|messages?)$/;
const MESSAGE = "…";

/** Whether an option of this name holds text for people. */
export function isMessageKey(key: Node | undefined): boolean {
  return typeof key === "string" && MESSAGE_KEY.test(key);
}

function isProse(text: string): boolean {
  return /\p{L}[,:]? +[\p{L}\d{$%]/u.test(text) && !/^"?\^/.test(text);
}

const stripped = new WeakMap<object, Node>();

/** The same expression with sentences blanked and message options dropped, at any depth. */
export function withoutMessages(value: Node): Node {
  if (isScalar(value)) return value;
  if (!stripped.has(value)) stripped.set(value, strip(value));
  return stripped.get(value) ?? value;
}

function inner(value: Node): Node {
  const isText = typeof value === "string"
    ? isProse(value)
    : operandsOf(value, "text")?.some((part) => typeof part === "string" && isProse(part));
  return isText ? UNREAD : withoutMessages(value);
}

function strip(value: Compound): Node {
  switch (value.kind) {
    case "table": {
      const entries = value.entries.filter(({ key }) => !isMessageKey(key));
      return {
        ...value,
        entries: entries.map((it) => ({ ...it, value: withoutMessages(it.value) })),
      };
    }
    case "call": {
      if (MESSAGE_CALL.test(lastName(value))) return UNREAD;
      if (is(value.callee, "access") && BARE_CHECK.test(value.callee.name)) {
        return { kind: "call", callee: withoutMessages(value.callee), args: [] };
      }
      const named = value.named?.filter(([key]) => !isMessageKey(key))
        .map(([key, it]): [string, Node] => [key, withoutMessages(it)]);
      return {
        ...value,
        callee: withoutMessages(value.callee),
        args: value.args.map(inner),
        named,
      };
    }
    case "access":
      return { ...value, of: withoutMessages(value.of) };
    case "operation":
      return { ...value, args: value.args.map(withoutMessages) };
    case "list":
      return { ...value, items: value.items.map(withoutMessages) };
    case "function":
      return returning(withoutMessages(called(value)), value.parameters);
    case "other":
      return { ...value, parts: strippedTokens(value.parts.map(String)) };
    default:
      return value;
  }
}

/** A formatter may split a long sentence into several strings, so a run of them is one blank. */
function strippedTokens(tokens: string[]): string[] {
  const kept: string[] = [];
  for (const token of tokens) {
    const isMessage = token.startsWith('"') &&
      (isProse(token) || kept.at(-1) === MESSAGE || isMessageKey(kept.at(-2)));
    if (!isMessage) kept.push(token);
    else if (kept.at(-1) !== MESSAGE) kept.push(MESSAGE);
  }
  return kept;
}
