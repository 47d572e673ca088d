/** Which files hold configuration, by their names.  */

import { isSecretFile } from "../../../../lib/text/secrets.ts";
import { wordSet } from "../../../../lib/text/word_set.ts";
import { splitIdentifier } from "../../../../lib/text/words.ts";
import { ENV_EXAMPLE } from "./names.ts";

/** Folders of translations, data, documents and what tools write. */
const DATA_FOLDERS = wordSet(`
  locale locales lang langs languages i18n l10n translation translations localization messages data
  seed seeds migrations spec docs doc examples example samples public static assets wwwroot
  templates snapshots cassettes gen generated schemas paths components dashboards patches`);
/** Words in the names of lockfiles, translations, data and lists of dependencies. */
const DATA_FILES = wordSet(`
  lock shrinkwrap messages labels strings translations snapshot schema postman changelog manifest
  baseline versions wrapper tsconfig jsconfig renovate dependabot`);
const LANGUAGE_TAG =
  /^[a-z]{2}([-_][A-Za-z]{2,4})?\.(json|ya?ml|properties)$|_[a-z]{2}(_[A-Z]{2})?\.properties$/;

const SETTINGS_FOLDERS = wordSet("config configs conf configuration settings");
const SETTINGS_FILES = wordSet(`
  application bootstrap appsettings app config configuration settings default defaults parameters
  limits features flags plans pricing policy policies rules permissions vercel wrangler`);
/** Tools and infrastructure that keep their files among the application's. */
const INFRASTRUCTURE = wordSet(`
  database cable cache queue storage deploy docker compose webpacker shakapacker vite importmap tasks
  brakeman rubocop checkstyle detekt logback logging log monolog doctrine twig newrelic prometheus
  grafana otel nginx redis crd rbac kustomization helm charts k lint eslint release babel ci routes`);
export const NOT_PRODUCTION = wordSet("dev development test testing local ci debug staging e demo");

/** Whether a file may hold configuration. A file that is made for real secrets is never read. */
export function isConfiguration(path: string): boolean {
  if (ENV_EXAMPLE.test(path)) return true;
  const folders = path.split("/");
  const name = folders.pop()!;
  return !isSecretFile(path) && !LANGUAGE_TAG.test(name) &&
    !folders.some((it) => it.startsWith(".") || DATA_FOLDERS.has(it.toLowerCase())) &&
    !splitIdentifier(name).some((word) => DATA_FILES.has(word));
}

/** Whether the application itself reads a file of configuration, where it runs for its users. */
export function isApplicationFile(path: string): boolean {
  const folders = path.split("/");
  const name = folders.pop()!;
  const words = splitIdentifier(name);
  const isAmongSettings = folders.slice(-2).some((it) => SETTINGS_FOLDERS.has(it.toLowerCase()));
  const isOwn = ENV_EXAMPLE.test(path) || (!name.startsWith(".") && SETTINGS_FILES.has(words[0])) ||
    isAmongSettings;
  // Elsewhere, `app.json` describes the application to Heroku or Expo.
  const isManifest = name === "package.json" || (name === "app.json" && !isAmongSettings);
  return isOwn && !isManifest &&
    ![...words, ...folders].some((it) => INFRASTRUCTURE.has(it) || NOT_PRODUCTION.has(it));
}
