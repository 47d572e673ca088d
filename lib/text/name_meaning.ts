/** What the words of a name say of its value. */

import { splitIdentifier } from "./words.ts";

let latest = { name: "", phrase: "" };

/** A name's words with spaces between. Many questions are asked of one name in a row. */
function phraseOf(name: string): string {
  if (name !== latest.name) latest = { name, phrase: splitIdentifier(name).join(" ") };
  return latest.phrase;
}

/** Matches one of the `|`-separated phrases among an identifier's words. */
function anyOf(phrases: string, { last = false } = {}): (name: string) => boolean {
  const pattern = new RegExp(`(^| )(${phrases.replace(/\s*\n\s*/g, "")})${last ? "$" : "( |$)"}`);
  return (name) => pattern.test(phraseOf(name));
}

const mentionsDrawing = anyOf(
  `styles?|styling|css|sx|class ?names?|colou?rs?|palette|themes?|icons?|svg|emojis?|fonts?|
  animations?|easing|opacity|z index|padding|shadows?|gradients?|breakpoints?|tooltips?|sidebar|
  viewport|sf symbol|splash|scrollbars?|popup features|spinner|skeleton|toast|modal|popover|chart|axis|ansi|nav|navbar|breadcrumbs?|props|
  border|background (url|image)|(block|action|element) ids?|box (width|height)|(line|row) height|btns?|translations?|i 18 n|px|rem|lorem|keyframes|keycodes?|key ?maps?|hotkeys?|shortcuts?`,
);

const mentionsBusiness = anyOf(
  `prices?|fees?|costs?|bytes|days|quota|credits?|(permission|authentication|throttle) classes|profit|
  per (user|account|team|org|organization|workspace|project|plan|customer)|
  (max|min) .*(length|count|file size)`,
);

/** What people choose or make, so that a product may have a default for it or a limit on it. */
const CHOSEN = "(themes?|emojis?|charts?|translations?|shortcuts?)";
const mentionsChoice = anyOf(
  `^(default|max|min|allowed|supported|available) (\\w+ )?${CHOSEN}$|${CHOSEN} (limit|enabled)$|
  ^max (\\w+ )?(colou?rs|icons|fonts)$|^enable .*`,
);

/** The name of something that is drawn. `THEME_PRICE` and `MAX_ICON_BYTES` are not. */
export function isPresentation(name: string): boolean {
  return mentionsDrawing(name) && !mentionsBusiness(name) && !mentionsChoice(name);
}

/** The name of classes, which are those of a style sheet or a library more often than of goods. */
export function namesCodeClasses(name: string): boolean {
  return /classes/i.test(name) && !mentionsBusiness(name);
}

const mentionsLayout = anyOf(
  `widths?|heights?|offsets?|margins?|gaps?|radius|spacing|scale|zoom|aspect|inset|stroke|swatch|
  hover|scroll|scrolling|drag|swipe|fade|slide|spring|transition|blink|(dot|cell|tile|handle|grid) size|^[xy]$`,
);
const mentionsWidget = anyOf(
  `dialog|drawer|dropdown|context menu|buttons?|tabs?|panels?|layouts?|lightbox|placement|align|
  alignment|(view|display) modes?`,
);
const mentionsRule = anyOf(
  `upload|image|avatar|photo|thumb|thumbnail|tax|shipping|delivery|discount`,
);

/** On a screen, the name of a size, a place or a movement. An upload's `MAX_WIDTH` is none. */
export function isLayout(name: string): boolean {
  return (mentionsLayout(name) || /\.[xy]$/.test(name)) && !mentionsRule(name) &&
    !mentionsBusiness(name);
}

/** On a screen, the name of a control's state or arrangement, and not of a limit or default. */
export function isWidget(name: string): boolean {
  return mentionsWidget(name) && !isAmount(name) && !isDefault(name);
}

/** The name of a default, or of a switch for a feature. */
export const isDefault = anyOf(`defaults?|fallback|enabled?|disabled?|allow|allowed|features?`);

/** The name of what a form or a store holds before anything has happened. */
export const isBlankState = anyOf(`^(init|initial|empty|blank|noop) .*`);

/** The name of the columns or rows that a query asks for, as Prisma writes them. */
export const isQueryPart = anyOf(`(select|selection|include|where|order by)$|^(select|where) .*`);

/** The name of a part of the program's own machinery, or of sample data. */
export const isPlumbing = anyOf(
  `serial version uid|loggers?|logging|^log$|^tag$|log (tag|prefix|format)|mock|mocks|stub|dummy|fake|
  (test|block|element|action) ids$|test ?id|(ctx|context|query|cache) keys?|initial (state|values?)|^installed apps$|^middleware$|
  ^templates$|urlconf|[wa]sgi application|auto field|staticfiles|(django|local|third party) apps|
  swagger|spectacular|open ?api|^err fmt|(log|logging) (field|key)s?|suite name|^revision$|^urlpatterns$|^metadata$|^meta$|^(app )?module$|^display name$|^testing config$|^relation$|^runtime$|^dynamic$|^matcher$|
  (jvm|gradle) (args|opts|options|flags)|
  ^template name$|histogram buckets|^format module path$`,
);

/** The name of text that is written for people to read, or of code in another language. */
export const isWording = anyOf(
  `messages?|msg|labels?|titles?|subtitle|descriptions?|desc|summary|placeholders?|texts?|help|
  hints?|usage|captions?|headings?|banner|template|tmpl|tpl|html|sql|query|script|prompt|docs?|
  examples?|subject|body|(display|friendly .*|language) names?|verbose name`,
  { last: true },
);

/** The name of a string that only says where to find something else. */
export const isLookupKey = anyOf(
  `^(env|key|header|attr|param|col|column|field|prop|property|pk|views?|err|suffix|flag|cmd) .*|
  ^(cookie|session|storage|metadata) (key|value) .*|^(tpl|tmpl|template) name .*|(attr|key|span|metric|meter|tracer) name|^(tracer|span|metric) (event|attr|tag) .*|selector string|.* (query param|claim key|cmd flag) .*|keys?|attr|attribute|param|parameter|
  (env|field|column|table|entity|job|function|class|bean|param|attribute|property|package) names?|env var|
  column|field|property|separator|delimiter|view|selector`,
  { last: true },
);

/** The name of an amount. */
export const isAmount = anyOf(
  `max|maximum|min|minimum|limits?|timeouts?|ttl|expiry|expires?|expiration|lifetime|window|
  intervals?|delays?|durations?|period|retry|retries|attempts|thresholds?|quotas?|rates?|fees?|
  prices?|pricing|costs?|amounts?|tax|vat|discounts?|percent|percentage|ratio|size|length|count|
  age|days?|hours?|minutes?|seconds?|secs|ms|millis|capacity|cap|budget|credits?|seats?|rounds|sla`,
);

/** The name of a group of settings. */
export const isSettings = anyOf(
  `configs?|configuration|conf|cfg|settings?|defaults|properties|limits|policy|
  policies|rules|constants|consts|env|environment|features|flags`,
  { last: true },
);

/** The name of a pattern that data is held to. */
export const isFormat = anyOf(
  `e ?mail|phone|password|username|slug|zip|postal|postcode|iban|vat|ssn|card|sku|coupon|valid|allowed`,
);

/** The name of a made-up value. `SAMPLE_RATE` is none. */
export function isExample(name: string): boolean {
  return /^(example|sample) /.test(phraseOf(name)) && !isAmount(name) &&
    !/ (types?|status|states?|kinds?|units?)( |$)/.test(phraseOf(name));
}

/** A name that starts by saying what kind of wording it is, as Go's `subjectPasswordReset` does. */
export const startsAsWording = anyOf(`^(desc|description|subject|msg|label|title|help) .*`);

/** The name of places in a page's markup. */
export const isSelectors = anyOf(`selectors`, { last: true });

/** The name of a variable of the environment, as in `TOKEN_ENV`. */
export const isVariableName = anyOf(`.* (env|envvar|env key|env variable)`, { last: true });

/** Whether a string only repeats its constant's name, as in `POOL_SIZE = "db.pool-size"`. */
export function spellsOut(name: string, text: string): boolean {
  const said = new Set(splitIdentifier(text));
  return splitIdentifier(name).every((word) => said.has(word));
}

/** `MAX_ITEMS`, with or without a leading underscore. */
export function isShouted(name: string): boolean {
  return /^_*\p{Lu}[\p{Lu}\d_]+$/u.test(name);
}
