/** What a file's path says of the values in it. */

import { habitsAt } from "../languages/table.ts";
import { splitIdentifier } from "../text/words.ts";

const OTHER_FOLDER =
  /(^|\/)((\w+[-_])?migrations?|alembic|db\/migrate|seeds?|seeders?|locales?|i18n|l10n|translations?|benches|benchmarks?|suites|\.[^/]+)\//;
/** In the other languages such a folder is a package, and assets or themes may be what is sold. */
const WEB_FOLDER =
  /(^|\/)(langs?|styles?|themes?|icons?|static|components\/ui|(?<!\b(api|routes|routers|controllers|modules|features)\/)(assets|public))\/.*\.[cm]?[jt]sx?$/;
const OTHER_FILE =
  /(^|[/._-])(styles?|styled|css|theme|icons?|colou?rs|palette|animations?|hotkeys|i18n|translations?|seed)\.\w+$|(^|\/)(\.[^/]+|setup\.py|docs?\/(source\/)?conf\.py|build\.rs|cucumber\.\w+|vitest\.workspace\.\w+|[gG](ulp|runt)file\.\w+|[^/]*\.pyi)$/;
/** Made-up records, and the handlers of a mock server. */
const SAMPLE_DATA =
  /(^|[/._-])((sample|demo|dummy|fake|mock|seed)[-_]?(data|snapshots?)|msw|mirage)(\/|\.\w+$)/i;
const DATED_MIGRATION = /(^|\/)20\d\d[-_]?\d\d[-_]?\d\d[^/.][^/]*$/;
/** A shared package of a linter's or formatter's settings. */
const TOOL_PACKAGE =
  /(^|\/)(tooling\/(eslint|prettier|tailwind)|(eslint|prettier|tailwind)-config[^/]*)\//;
/** Clients and types that a tool wrote, and did not say so in a header. */
const GENERATED =
  /(^|\/)(_*generated_*\/|worker-configuration\.d\.ts$)|[._](gen|generated)(\.d)?\.\w+$/;
const TOOL_CONFIG =
  /(^|\/)(astro|babel|contentlayer|commitlint|cypress|docusaurus|drizzle|ecosystem|esbuild|eslint|jest|karma|knip|lint-staged|metro|next|next-i18next|nuxt|openapi-ts|playwright|postcss|prettier|remix|rollup|stylelint|svelte|tailwind|tsup|vite|vitest|vue|webpack)(\.\w+)*\.conf(ig)?(\.\w+)+$/;

const HOLDS_NAMES = /^(keys|fields|columns|headers|attributes|names|strings|labels|messages)$/;

/** Whether a file holds styles, translations, migrations, generated code or a tool's settings. */
export function isOtherFile(path: string): boolean {
  // Below a Java source root, folders are packages.
  const folders = path.replace(/(src\/main\/java\/).*?(\/migrations?\/|$).*/, "$1$2");
  return OTHER_FOLDER.test(folders) || habitsAt(path).otherFiles?.test(path) === true ||
    [WEB_FOLDER, OTHER_FILE, SAMPLE_DATA, DATED_MIGRATION, GENERATED, TOOL_CONFIG, TOOL_PACKAGE]
      .some((pattern) => pattern.test(path)) ||
    /^(?!app\.|site\.)[\w-]+\.config\.[cm]?[jt]s$/.test(path);
}

/** Whether a file's strings are wording, names of fields or actions, or a build script's. */
export function holdsOnlyNames(path: string): boolean {
  const words = splitIdentifier(path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf(".")));
  // `api_keys.py` and `custom-fields.ts` are about a feature, while a class of constants is a catalogue.
  const isCatalogue = words.length === 1 || habitsAt(path).constantsAreFields === true;
  return path.startsWith("scripts/") || (isCatalogue && HOLDS_NAMES.test(words.at(-1) ?? "")) ||
    /(^|\/)(actions|reducers|action-?types|mutation-?types)(\/[^/]*)?\.js$/i.test(path);
}

/** Whether a file is where a deployment's settings are kept. */
export function holdsSettings(path: string): boolean {
  return /(^|[/._-])(config(uration)?s?|settings|env)[/._-]/i.test(path);
}

/** Whether a file is kept for settings, limits or other constants. */
export function holdsConstants(path: string): boolean {
  return holdsSettings(path) || /(^|[/._-])(constants?|consts|limits)[/._-]/i.test(path);
}

/** Whether a file draws a screen. */
export function isViewFile(path: string): boolean {
  return /\.([jt]sx|vue|svelte)$|\.(component|svelte)\.ts$|(^|\/)(components|ui|hooks)\/.*\.[jt]s$/
    .test(path);
}

/** Whether a file is one component, with its script among its markup. */
export function isComponentFile(path: string): boolean {
  return /\.(vue|svelte)$/.test(path);
}
