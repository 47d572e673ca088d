import { unescape } from "../../syntax/tree/literals.ts";
import { group, stringToken, stringValue, type Syntax, token } from "../../syntax/tree/syntax.ts";

/** A string by its value; an f-string as its texts and replacement fields in turn. */
export function string(node: Syntax, source: string): Syntax {
  const opener = node.children[0];
  const prefix = opener.text.replace(/["']/g, "").toLowerCase();
  const isFormatted = /[ft]/.test(prefix);
  const textOf = (start: number, end: number): Syntax => {
    const raw = source.slice(start, end);
    const value = prefix.includes("r") ? raw : unescape(raw);
    return stringToken(isFormatted ? value.replace(/([{}])\1/g, "$1") : value, node);
  };

  const parts = /[bt]/.test(prefix) ? [token(prefix.replace("r", ""), node, "prefix")] : [];
  let position = opener.end;
  for (const field of node.filter("interpolation")) {
    parts.push(textOf(position, field.start), replacementField(field, source));
    position = field.end;
  }
  // In a raw string the closing token may take backslashes with it, so go by the opening quotes.
  parts.push(textOf(position, node.end - (opener.text.length - prefix.length)));
  return joined(parts);
}

/** `"a" "b"` is `"ab"`. */
export function concatenatedString(node: Syntax): Syntax {
  return joined(node.children.flatMap((part) => part.type === "composed" ? part.children : part));
}

/** The grammar makes no node of a format's plain text, and `{x = }` prints its own spaces. */
function replacementField(field: Syntax, source: string): Syntax {
  const format = field.find("format_specifier");
  const end = field.end - 1;
  if (field.find("=")) field.children.push(token(source.slice(field.start, end), field));
  else if (format) {
    const text = source.slice(format.start, end).replace(/\{[^{}]*\}/g, "{}");
    field.children.push(token(text, field));
  }
  return field;
}

function joined(parts: Syntax[]): Syntax {
  const merged: Syntax[] = [];
  for (const part of parts) {
    if (part.type === "prefix" && merged.length > 0) continue;
    const [previous, value] = [merged.at(-1), stringValue(part)];
    if (previous?.type === "string" && value !== undefined) {
      previous.text += value;
      previous.end = part.end;
    } else merged.push(part);
  }
  return merged.length === 1 ? merged[0] : group("composed", merged);
}
