/** The constants of a PHP application that only wire it up. */
import { wordSet } from "../../text/word_set.ts";

const SETTINGS_FILE = /^(.*?)(?:app\/)?[cC]onfig\/([\w-]+)\.php$/;
const INFRASTRUCTURE = wordSet(
  "broadcasting cache database filesystems hashing logging mail queue view",
);
/** Where constants are the names of events, the codes of errors, or a program's own settings. */
const MACHINERY_FOLDERS = wordSet(`
  Constraints Event Events EventListener EventSubscriber Listeners Exception Exceptions Widget
  DependencyInjection Compiler Providers Doctrine Twig Serializer bootstrap`);
/** Words of names for places, formats and connections. */
const MACHINERY_WORDS = wordSet(`
  STRUCTURE ERROR GROUPS COLUMN COLUMNS RELATIONS PATH PREFIX ATTRIBUTE DIR DIRECTORY DIRECTORIES
  FORMAT VERSION ORDER_ALLOWED DRIVER DRIVERS REGION CHARSET COLLATION CONNECTION DEBUG FAKER
  DEPRECATED RESOURCE_NAME APP_NAME APP_ENV`);

const either = (words: ReadonlySet<string>): string => `(?:${[...words].join("|")})`;

/** The tools with which developers watch and document an application. */
const TOOLS = wordSet(`
  clockwork debugbar flare horizon ide-helper ignition insights l5-swagger localizator octane pulse
  ray scribe sentry telescope tinker`);

/** Translations, migrations, templates and the settings of tools. */
export const OTHER_FILES = new RegExp(
  String.raw`(^|/)(lang|Migrations)/|\.blade\.php$|(^|/)config/${either(TOOLS)}\.php$`,
);

/** Matches `Class.NAME=value`. */
export const WIRING = new RegExp(
  [
    // A variable, and not a constant.
    String.raw`^\$`,
    `(?:^|[._])${either(MACHINERY_WORDS)}(?:_\\w*)?=`,
    // An address, a masked secret, or a template's placeholder.
    String.raw`="(?:https?://|mailto:|<secret |\{\w+\})`,
    // `false` stands for no value, where a setting is text.
    "_(?:ID|KEY|SECRET|TOKEN|URL|COMMAND)=false$",
  ].join("|"),
);

/** Machinery, its settings, and the settings that a package has published. */
export function isWiringFile(
  path: string,
  readText: (path: string) => string | undefined,
): boolean {
  const [, root, name] = SETTINGS_FILE.exec(path) ?? [];
  if (name === undefined) {
    return path.includes("/Console/") || MACHINERY_FOLDERS.has(path.split("/").at(-2) ?? "");
  }
  const required = new RegExp(
    `"[\\w.-]+/(laravel-)?${name.replaceAll("-", "-?")}(ing|-laravel)?"\\s*:`,
  );
  return INFRASTRUCTURE.has(name) || required.test(readText(`${root}composer.json`) ?? "");
}
