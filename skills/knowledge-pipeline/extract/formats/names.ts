/** What a file's name says before any format is asked. Every run loads this, so it imports little. */

import { extensionOf, roleOf } from "../../../../lib/languages/table.ts";
import { wordSet } from "../../../../lib/text/word_set.ts";

export const ENV_EXAMPLE =
  /(^|\/)(\.?env([._-]\w+)*[._-](example|sample|template|dist|defaults?)|(example|sample|template|defaults?)\.env)$/i;

/** The endings of the formats that give facts. */
const ENDINGS = wordSet(`
  .proto .graphql .graphqls .gql .prisma .sql .ddl .pgsql .json .jsonc .yaml .yml .toml .properties
  .ini .cfg .example .sample .dist`);
/** Hidden files, translations, manifests and lockfiles, of which a project may have thousands. */
const SOMETHING_ELSE =
  /(^|\/)(\.(?!well-known)|(locales?|i18n|translations)\/|(package|tsconfig)[.-][^/]*json$)|(^|[/.-])lock\.\w+$/;

/** The formats that are written as code. */
export const RAILS_SCHEMA = /(^|\/)db\/(?!(cable|cache|queue)_)(\w+_)?schema\.rb$/;
export const LARAVEL_MIGRATION = /(^|\/)[dD]atabase\/[mM]igrations\/[^/]+\.php$/;
export const PHP_CONFIG = /(^|\/)[cC]onfig\/[\w-]+\.php$/;

/** Whether the graph may get facts from a file of this name. */
export function mayHoldFacts(path: string): boolean {
  const isCandidate = (ENDINGS.has(extensionOf(path)) && !SOMETHING_ELSE.test(path)) ||
    RAILS_SCHEMA.test(path) || LARAVEL_MIGRATION.test(path) || PHP_CONFIG.test(path);
  return (isCandidate || (path.includes("env") && ENV_EXAMPLE.test(path))) &&
    roleOf(path) === "source";
}
