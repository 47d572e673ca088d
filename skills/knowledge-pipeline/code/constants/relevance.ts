/** Tells business values from presentation and plumbing, by file, by name and by value. */
import { wordsOf } from "../values/words.ts";

/** Matches one of the `|`-separated phrases among an identifier's words. */
function anyOf(phrases: string, { last = false } = {}): (name: string) => boolean {
  const pattern = new RegExp(`(^| )(${phrases.replace(/\s*\n\s*/g, "")})${last ? "$" : "( |$)"}`);
  return (name) => pattern.test(wordsOf(name).join(" "));
}

const OTHER_FOLDER =
  /(^|\/)(migrations?|alembic|db\/migrate|seeds?|seeders?|locales?|i18n|l10n|translations?|langs?|styles?|themes?|icons?|assets|static|public|components\/ui|benches|benchmarks?|suites|\.[^/]+)\//;
const OTHER_FILE =
  /(^|[/._-])(styles?|styled|css|theme|icons?|colou?rs|palette|i18n|translations?|messages|seed)\.\w+$|(^|\/)(\.[^/]+|setup\.py|docs?\/(source\/)?conf\.py|build\.rs|[gG](ulp|runt)file\.\w+|[^/]*\.pyi)$/;
const TOOL_CONFIG =
  /(^|\/)(astro|babel|contentlayer|commitlint|cypress|docusaurus|drizzle|ecosystem|esbuild|eslint|jest|karma|knip|lint-staged|metro|next|next-i18next|nuxt|openapi-ts|playwright|postcss|prettier|remix|rollup|stylelint|svelte|tailwind|tsup|vite|vitest|vue|webpack)(\.\w+)*\.conf(ig)?(\.\w+)+$/;

/** Whether a file holds styles, translations, migrations or the settings of a build tool. */
export function isOtherFile(path: string): boolean {
  // Below a Java source root, folders are packages.
  const folders = path.replace(/(src\/main\/java\/).*?(\/migrations?\/|$).*/, "$1$2");
  return OTHER_FOLDER.test(folders) || OTHER_FILE.test(path) || TOOL_CONFIG.test(path) ||
    /^(?!app\.|site\.)[\w-]+\.config\.[cm]?[jt]s$/.test(path);
}

const mentionsDrawing = anyOf(
  `styles?|styling|css|sx|class ?names?|classes|colou?rs?|palette|themes?|icons?|svg|emojis?|fonts?|
  animations?|easing|opacity|z index|padding|shadows?|gradients?|breakpoints?|tooltips?|sidebar|
  viewport|spinner|skeleton|toast|modal|popover|chart|axis|ansi|nav|navbar|breadcrumbs?|props|
  border|background (url|image)|(block|action|element) ids?|box (width|height)|(line|row) height|btns?|translations?|i 18 n|px|rem|lorem|keyframes|keycodes?|hotkeys?|shortcuts?`,
);

const mentionsBusiness = anyOf(
  `prices?|fees?|costs?|bytes|days|quota|credits?|(permission|authentication|throttle|max|min) classes|
  (max|min) .*(length|count|file size)`,
);

/** The name of something that is drawn. `THEME_PRICE` and `MAX_ICON_BYTES` are not. */
export function isPresentation(name: string): boolean {
  return mentionsDrawing(name) && !mentionsBusiness(name);
}

/** The name of a part of the program's own machinery, or of sample data. */
export const isPlumbing = anyOf(
  `serial version uid|loggers?|logging|^log$|^tag$|log (tag|prefix|format)|mock|mocks|dummy|fake|
  test ?ids?|(ctx|context|query|cache) keys?|initial (state|values?)|^installed apps$|^middleware$|
  ^templates$|urlconf|[wa]sgi application|auto field|staticfiles|(django|local|third party) apps|
  swagger|spectacular|open ?api|^err fmt|(log|logging) (field|key)s?|suite name|^revision$|^urlpatterns$|^metadata$|^meta$|^(app )?module$|^display name$|^testing config$|^relation$|^runtime$|^dynamic$|^matcher$`,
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
  `^(env|key|header|attr|param|col|column|field|prop|property|pk|views?|err|suffix|flag|cmd) .*|.* (query param|claim key|cmd flag) .*|keys?|attr|attribute|param|parameter|
  (env|field|column|table|entity|job|function|class|bean|param|attribute|property|package) names?|env var|
  column|field|property|separator|delimiter|view|selector`,
  { last: true },
);

/** Whether a file's strings are the names of fields, keys, commands or a store's actions. */
export function holdsLookupKeys(path: string): boolean {
  return /(^|\/)(fields|keys|strings|names|columns|headers)\.\w+$/i.test(path) ||
    /(^|\/)(actions|reducers|action-?types|mutation-?types)(\/[^/]*)?\.js$/i.test(path);
}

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

const STYLE_VALUE =
  /^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$|(rgba?|hsla?|oklch|var|calc|url|linear-gradient)\(|-?[\d.]+(px|r?em|vh|vw|pt)\b|data:\w+\/|<[a-z!?]|[Mm] ?[\d.-]+[ ,][\d.-]+ ?[a-z])|\.(png|jpe?g|svg|gif|webp|ico|css|woff2?)$(?<=\w\.\w+)|\p{Cc}\[/iu;
const UTILITY_CLASS =
  /(^|\s)(\w+:)?((bg|text|border|ring|rounded|shadow|font|items|justify|gap|[pm][xytblr]?|[wh])-[\w[\]/.-]+|flex|grid)(\s|$)/;
const STATEMENT = /^\s*(select|insert|update|delete|create|alter|with|query|mutation)\s[^]*\s/i;

const TRANSLATION_KEY = /^(errors?|messages?|labels?|ui)(\.\w+){2,}$/;
const SQL_CLAUSE = /\b(ON CONFLICT|(ORDER|GROUP) BY|WHERE|JOIN|IS (NOT )?NULL)\b/;

/** Whether a string is a colour, a length, class names, an image, markup or an escape sequence. */
export function looksLikeStyle(text: string): boolean {
  return text.length > 2000 || STYLE_VALUE.test(text) || UTILITY_CLASS.test(text);
}

/** Whether a string is a sentence or a program. */
export function looksLikeWording(text: string): boolean {
  return /\n\s*\S|\p{Script=Han}{6}/u.test(text.trim()) || STATEMENT.test(text) ||
    TRANSLATION_KEY.test(text) ||
    /%[svdwq]\S* | \S?%[svdwq]/.test(text) || SQL_CLAUSE.test(text) ||
    /^(\p{Lu}\p{Ll}+ ){3}/u.test(text) ||
    /(^|\s)\p{L}+,? \p{Ll}+,? \p{Ll}+,? \p{Ll}+/u.test(text.slice(0, 300));
}

/** `MAX_ITEMS`, with or without a leading underscore. */
export function isShouted(name: string): boolean {
  return /^_*\p{Lu}[\p{Lu}\d_]+$/u.test(name);
}
