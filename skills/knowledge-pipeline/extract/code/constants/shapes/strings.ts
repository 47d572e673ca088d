/** What a string is, by its text alone. */

const STYLE_VALUE =
  /^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$|(rgba?|hsla?|oklch|var|calc|url|linear-gradient)\(|-?[\d.]+(px|r?em|vh|vw|pt)\b|data:\w+\/|<[a-z!?]|[Mm] ?[\d.-]+[ ,][\d.-]+ ?[a-z])|\.(png|jpe?g|svg|gif|webp|ico|css|woff2?)$(?<=\w\.\w+)|\p{Cc}\[/iu;
const UTILITY_CLASS =
  /(^|\s)(\w+:)?((bg|text|border|ring|rounded|shadow|font|items|justify|gap|[pm][xytblr]?|[wh])-[\w[\]/.-]+|flex|grid)(\s|$)/;
const STATEMENT = /^\s*(select|insert|update|delete|create|alter|with|query|mutation)\s[^]*\s/i;

/** `Total seconds.`, or a piece such as ` days ago`. */
const SHORT_SENTENCE = /^\p{Lu}\p{Ll}+ \p{Ll}.*[.!?]$|^ \p{Ll}+ \p{Ll}+$/u;
const TRANSLATION_KEY = /^(errors?|messages?|labels?|ui)(\.\w+){2,}$/;
const PLACEHOLDER = /%(\(\w+\))?[svdwq]\S* | \S?%[svdwq]|(^| )\{\{ ?[\w.]+ ?\}\}/;
/** A slot that a template's text is searched for, such as `#{name}` or `${name}`. */
const TEMPLATE_SLOT = /^[#$%]\\?\{\{?\w+\\?\}?\}$/;
const CSS_SELECTOR =
  /^((a|img|audio|video|source|embed|object|iframe|script|link|meta|input|button|form|div|span)?\[[a-z]{2,}(-[a-z]{2,})*([~^$*|]?=[^\]]+)?\]|[.#][a-z][\w-]* ?[>+~] ?[.#a-z].*|\w+:(not|has|nth-child)\(.*)$/;
const RUNTIME_FLAGS = /^(-X(m[sx]|ss)\d|-XX:|--max-old-space-size)/;
const STANDARD_HEADER =
  /^((Content|Accept|Access-Control|If|Sec)(-[A-Z][a-z]+)+|Cache-Control|User-Agent|Set-Cookie|Retry-After|Last-Modified)$/;
const SQL_CLAUSE = /\b(^SELECT(?= )|ON CONFLICT|(ORDER|GROUP) BY|WHERE|JOIN|IS (NOT )?NULL)\b/;

/** Whether a string is a colour, a length, class names, an image, markup, a selector or an escape. */
export function looksLikeStyle(text: string): boolean {
  return text.length > 2000 || STYLE_VALUE.test(text) || UTILITY_CLASS.test(text) ||
    (CSS_SELECTOR.test(text) && !/^\[\w+\]$/.test(text));
}

/** Whether a string is a sentence or a program. */
export function looksLikeWording(text: string): boolean {
  return /\n\s*\S|\p{Script=Han}{6}/u.test(text.trim()) || STATEMENT.test(text) ||
    TRANSLATION_KEY.test(text) || SHORT_SENTENCE.test(text) || TEMPLATE_SLOT.test(text) ||
    RUNTIME_FLAGS.test(text) ||
    PLACEHOLDER.test(text) || SQL_CLAUSE.test(text) ||
    /^(\p{Lu}\p{Ll}+ ){3}/u.test(text) ||
    /(^|\s)\p{L}+,? \p{Ll}+,? \p{Ll}+,? \p{Ll}+/u.test(text.slice(0, 300));
}

/** Whether a string can only be a name to look something up by: a header, a key's prefix, a glob. */
export function looksLikeLookupKey(text: string): boolean {
  return STANDARD_HEADER.test(text) ||
    /^X(-[A-Z][A-Za-z]*)+$|^x(-[a-z]+)+$|^[a-z][\w:.-]*:$|\*\*\/\*\.\w+$/.test(text);
}
