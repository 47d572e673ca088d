/** Every format other than code. Each reader, and its library, loads on first use. */

import { posix } from "node:path";
import { roleOf } from "../../../../lib/languages/table.ts";
import type { Contract } from "./contract.ts";
import type { Format, Reader } from "./format.ts";
import { ENV_EXAMPLE, LARAVEL_MIGRATION, PHP_CONFIG, RAILS_SCHEMA } from "./names.ts";
import { descriptionsOf, isDescription, mayDescribeApi } from "./openapi/roots.ts";
import type { Schema } from "./schema.ts";
import type { Setting } from "./setting.ts";
import { isApplicationFile, isConfiguration } from "./setting_files.ts";
import { historyOf, isProductSql } from "./sql/files.ts";

const COPIED = /(^|\/)(third[-_]?party|examples?|samples?|google\/(api|protobuf|rpc|type))\//;

function named(pattern: RegExp): (path: string) => boolean {
  return (path) => pattern.test(path) && isOwn(path);
}

function isOwn(path: string): boolean {
  return roleOf(path) === "source" && !COPIED.test(path);
}

function settings(pattern: RegExp, load: Format<Setting[]>["load"]): Format<Setting[]> {
  return {
    matches: (path) => pattern.test(path) && isConfiguration(path) && isOwn(path),
    isIncidental: (path) => !isApplicationFile(path),
    load,
  };
}

export const CONTRACT_FORMATS: readonly Format<Contract>[] = [
  { matches: named(/\.proto$/i), load: async () => (await import("./protobuf.ts")).readProtobuf },
  {
    matches: named(/\.(graphqls?|gql)$/i),
    load: async () => (await import("./graphql.ts")).readGraphql,
  },
  {
    matches: (path) => mayDescribeApi(path) && isOwn(path),
    parts: {
      isWhole: isDescription,
      wholesOf: (path, tree) => descriptionsOf(path, tree).filter(isOwn),
    },
    load: async () => (await import("./openapi/read.ts")).openApiReader(),
  },
];

async function loadRails(): Promise<Reader<Schema>> {
  const { translateRails } = await import("../frameworks/migrations/rails.ts");
  return (await import("../frameworks/migrations/translate.ts")).readerOf("a.rb", translateRails);
}

async function loadLaravel(): Promise<Reader<Schema>> {
  const { translateLaravel } = await import("../frameworks/migrations/laravel.ts");
  return (await import("../frameworks/migrations/translate.ts")).readerOf(
    "a.php",
    translateLaravel,
  );
}

export const SCHEMA_FORMATS: readonly Format<Schema>[] = [
  {
    matches: named(/\.prisma$/i),
    unitOf: (path) => /^(.*\/)?prisma\//.exec(path)?.[0] ?? posix.dirname(path),
    load: async () => (await import("./prisma.ts")).readPrisma,
  },
  {
    matches: (path) => isProductSql(path) && isOwn(path),
    unitOf: (path) => historyOf(path) ?? path,
    load: async () => (await import("./sql/read.ts")).sqlReader(),
  },
  { matches: named(RAILS_SCHEMA), load: loadRails },
  // The schema beside them says what holds, so each is read by itself and only when it changes.
  { matches: named(/(^|\/)db\/(post_)?migrate\/[^/]+\.rb$/), load: loadRails },
  {
    matches: named(LARAVEL_MIGRATION),
    unitOf: (path) => historyOf(path) ?? path,
    load: loadLaravel,
  },
];

const lines = () => import("./lines.ts");

export const SETTING_FORMATS: readonly Format<Setting[]>[] = [
  settings(ENV_EXAMPLE, async () => (await lines()).readEnv),
  settings(/\.ya?ml(\.(example|sample|dist))?$/i, async () => (await import("./yaml.ts")).readYaml),
  settings(
    /\.jsonc?(\.(example|sample|dist))?$/i,
    async () => (await import("./json.ts")).readJson,
  ),
  settings(/\.toml(\.(example|sample|dist))?$/i, async () => (await import("./toml.ts")).readToml),
  settings(/\.properties$/i, async () => (await import("./properties.ts")).readProperties),
  settings(/\.(ini|cfg)(\.(example|sample|dist))?$/i, async () => (await lines()).readIni),
  settings(
    /(^|[/.])(Docker|Container)file([.-](?!md$|dockerignore$)\w+)?$/,
    async () => (await lines()).readDockerfile,
  ),
  settings(/(^|\/)(GNUm|[Mm])akefile$/, async () => (await lines()).readMakefile),
  settings(
    /(^|\/)(\.nvmrc|\.\w+-version|go\.mod)$/,
    async () => (await lines()).readVersions,
  ),
];

/** Settings that are code, and so are compared as code is. Only the graph reads them here. */
export const SETTINGS_IN_CODE: readonly Format<Setting[]>[] = [
  settings(
    PHP_CONFIG,
    async () => (await import("../frameworks/laravel_config.ts")).loadPhpConfig(),
  ),
];
