/** Decides which single values are facts. */
import type { Node } from "../../../../../../lib/model/form.ts";
import { childrenOf, is, operandsOf } from "../../../../../../lib/model/nodes.ts";
import { render } from "../../../../../../lib/model/render.ts";
import {
  holdsOnlyNames,
  holdsSettings,
  isViewFile,
} from "../../../../../../lib/source/file_kinds.ts";
import {
  isAmount,
  isExample,
  isFormat,
  isLayout,
  isLookupKey,
  isVariableName,
  isWording,
  namesCodeClasses,
  spellsOut,
  startsAsWording,
} from "../../../../../../lib/text/name_meaning.ts";
import { isMasked } from "../../../../../../lib/text/secrets.ts";
import { isAmongSettings, type Subject } from "../term.ts";
import { looksLikeLookupKey, looksLikeStyle, looksLikeWording } from "./strings.ts";

const PROTOCOL_CODE = /^(?:HTTP|WS)_(\d+)/;

/** Whether a value that is no list or table is a fact. */
export function isWorthKeeping(value: Node, subject: Subject, depth = 0): boolean {
  const { name, key, deliberate, path } = subject;
  if (typeof value === "number" || is(value, "duration")) {
    // `HTTP_404 = 404` is the protocol's rule, and not the project's.
    if (isGeometry(subject) || PROTOCOL_CODE.exec(key)?.[1] === `${value}`) return false;
    return deliberate || isAmount(name) || (value !== 0 && !/\.[jt]sx$/.test(path));
  }
  if (typeof value === "string") return isTellingText(value, subject);
  if (typeof value === "boolean") return deliberate || (!subject.depth && /[a-z][A-Z]/.test(key));
  if (value === null || depth > 4) return false;
  if (is(value, "pattern")) return isFormat(key) || (deliberate && /^\^.*\$$/.test(value.source));
  if (is(value, "access") && is(value.of, "declared")) return deliberate;
  const branches = operandsOf(value, "?:")?.slice(1) ?? operandsOf(value, "either") ??
    (operandsOf(value, "||") ?? operandsOf(value, "??"))?.slice(1);
  if (branches) {
    return (deliberate || isAmount(key)) &&
      branches.some((it) => is(it, "list") || isWorthKeeping(it, subject, depth + 1));
  }
  if (is(value, "other") && /^\d+$/.test(value.parts.join(" "))) return true;
  const isArithmetic = is(value, "operation") && /^([-+*/]|div|<<|\*\*|\.\.)$/.test(value.operator);
  const isQuantity = is(value, "access") && typeof value.of === "number";
  const isMoney = /^(Money|Decimal|BigDecimal)\b/.test(render(value));
  return (isAmount(key) || (deliberate && (isArithmetic || isQuantity || isMoney))) &&
    isFormula(value);
}

function isTellingText(text: string, subject: Subject): boolean {
  const { key, deliberate, depth } = subject;
  // `MESSAGE_INVALID_TOKEN` is masked for its last word, and is wording all the same.
  if (isMasked(text)) return !/^(message|msg|err(or)?)_/i.test(key);
  // `const unknown = "unknown"` only guards against a typing mistake.
  if (text === key && /^[a-z]/.test(key)) return false;
  if (!/[\p{L}\d\p{Sc}]/u.test(text) || looksLikeStyle(text) || looksLikeWording(text)) {
    return false;
  }
  if (isAmount(key) && /^\d+ ?[a-z]*$/i.test(text)) return true;
  if (isExample(key) || (startsAsWording(key) && /\p{L} \p{L}/u.test(text))) return false;
  if (isWording(key) || isLookupKey(key) || namesCodeClasses(subject.name)) return false;
  if (isVariableName(key) && /^[A-Z\d]+(_[A-Z\d]+)+$/.test(text)) return false;
  if (onlyNamesSomething(text, subject)) return false;
  return deliberate || isAmount(key) || !depth;
}

/** Whether a string is a caption, or the name of a key, a header or a field. */
function onlyNamesSomething(text: string, subject: Subject): boolean {
  const { key, path } = subject;
  const isCaption = key === "name" && /^\p{Lu}\p{Ll}+ /u.test(text);
  if (!isCaption && !holdsOnlyNames(path) && (!looksLikeLookupKey(text) || holdsSettings(path))) {
    return false;
  }
  const isSetting = isAmongSettings(subject) || (isAmount(key) && /\d/.test(text));
  return !isSetting || spellsOut(key, text);
}

/** Whether a number is a size, place or movement on a screen. */
export function isGeometry({ name, path }: Subject): boolean {
  return isViewFile(path) && isLayout(name);
}

/** A small expression with an amount in it, such as `ms("15m")` or `base * 2`, and no function. */
function isFormula(value: Node): boolean {
  const text = render(value);
  if (
    text.length > 200 || /…|=>|__(file|dirname)|^(z|Joi|yup|models)\.|\bField\(|^Atomic/.test(text)
  ) return false;
  const holdsAmount = (part: Node): boolean =>
    typeof part === "number" || is(part, "duration") ||
    (typeof part === "string" && /^P?T?\d/.test(part)) ||
    (is(part, "other") && part.parts.some((token) => /^\d/.test(`${token}`))) ||
    childrenOf(part).some(holdsAmount);
  return holdsAmount(value) && !operandsOf(value, "[]");
}
