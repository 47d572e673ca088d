/** What a string is, by its text alone. */

const STYLE_VALUE =
  /^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$|(rgba?|hsla?|oklch|var|calc|url|linear-gradient)\(|-?[\d.]+(px|r?em|vh|vw|pt)\b|data:\w+\/|<[a-z!?]|[Mm] ?[\d.-]+[ ,][\d.-]+ ?[a-z])|\.(png|jpe?g|svg|gif|webp|ico|css|woff2?)$(?<=\w\.\w+)|\p{Cc}\[/iu;
const UTILITY_CLASS =
  /(^|\s)(\w+:)?((bg|text|border|ring|rounded|shadow|font|items|justify|gap|[pm][xytblr]?|[wh])-[\w[\]/.-]+|flex|grid)(\s|$)/;
const STATEMENT = /^\s*(select|insert|update|delete|create|alter|with|query|mutation)\s[^]*\s/i;

const TRANSLATION_KEY = /^(errors?|messages?|labels?|ui)(\.\w+){2,}$/;
const PLACEHOLDER = /%(\(\w+\))?[svdwq]\S* | \S?%[svdwq]|(^| )\{\{ ?[\w.]+ ?\}\}/;
const SQL_CLAUSE = /\b(ON CONFLICT|(ORDER|GROUP) BY|WHERE|JOIN|IS (NOT )?NULL)\b/;

/** Whether a string is a colour, a length, class names, an image, markup or an escape sequence. */
export function looksLikeStyle(text: string): boolean {
  return text.length > 2000 || STYLE_VALUE.test(text) || UTILITY_CLASS.test(text);
}

/** Whether a string is a sentence or a program. */
export function looksLikeWording(text: string): boolean {
  return /\n\s*\S|\p{Script=Han}{6}/u.test(text.trim()) || STATEMENT.test(text) ||
    TRANSLATION_KEY.test(text) ||
    PLACEHOLDER.test(text) || SQL_CLAUSE.test(text) ||
    /^(\p{Lu}\p{Ll}+ ){3}/u.test(text) ||
    /(^|\s)\p{L}+,? \p{Ll}+,? \p{Ll}+,? \p{Ll}+/u.test(text.slice(0, 300));
}

/** Whether a string can only be a name to look something up by: a header, a key's prefix, a glob. */
export function looksLikeLookupKey(text: string): boolean {
  return /^X(-[A-Z][A-Za-z]*)+$|^[a-z][\w:.-]*:$|\*\*\/\*\.\w+$/.test(text);
}
