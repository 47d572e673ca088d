/**
 * The keys of `harness.config.json` that the pipeline reads. They are checked by hand because
 * loading a schema library would take a good part of an unchanged rerun.
 */

import { posix } from "node:path";
import type { SourceSettings } from "../extract/source.ts";

/** A checked configuration with its defaults filled in. */
export interface Config extends SourceSettings {
  /** The folder names of `knowledge.domainPatterns`, without their `/<dir>`. */
  domainFolders: string[];
  domainBlocklist: string[];
  extractionExclude: string[];
  gateOnTests: boolean;
  /** The settings of each connector, which that connector checks. */
  connectors: Record<string, Record<string, unknown>>;
  /** Keys that are ignored, and why. */
  remarks: string[];
}

type Keys = (string | number)[];

/** A value of the wrong kind. */
export class InvalidSetting extends Error {
  constructor(readonly keys: Keys, expected: string) {
    super(`${keys.length > 0 ? `"${keys.join(".")}"` : "the whole file"} must be ${expected}`);
  }
}

const KNOWLEDGE_KEYS = [
  "domainPatterns",
  "domainBlocklist",
  "extractionExclude",
  "documentInclude",
  "documentExclude",
  "gateOnTests",
  "solutionsMinAgeDays",
];
const DOMAIN_PATTERN = /^([\p{L}\p{N}_.-]+)\/<dir>$/u;

/** @throws {InvalidSetting} For the first value that is wrong. */
export function configFrom(json: unknown): Config {
  const top = section(json, []);
  if ((top.version ?? 1) !== 1) throw new InvalidSetting(["version"], "1");
  const knowledge = section(top.knowledge, ["knowledge"]);
  const { gateOnTests = false, solutionsMinAgeDays: minAge } = knowledge;
  if (typeof gateOnTests !== "boolean") {
    throw new InvalidSetting(["knowledge", "gateOnTests"], "true or false");
  }
  if (minAge !== undefined && (typeof minAge !== "number" || minAge < 0)) {
    throw new InvalidSetting(["knowledge", "solutionsMinAgeDays"], "a number of days");
  }
  const list = (key: string): string[] => texts(knowledge[key], ["knowledge", key]);
  const docsDir = folder(top.docsDir, ["docsDir"]) ?? "docs";
  const { adrDir } = section(top.operationalPolicy, ["operationalPolicy"]);
  const connectors = connectorsOf(section(top.graph, ["graph"]));
  return {
    docsDir,
    adrDir: folder(adrDir, ["operationalPolicy", "adrDir"]) ??
      posix.join(docsDir, "knowledge/decisions"),
    solutionsMinAgeDays: minAge,
    domainFolders: list("domainPatterns").map(domainFolder),
    domainBlocklist: list("domainBlocklist"),
    extractionExclude: list("extractionExclude"),
    documents: { include: list("documentInclude"), exclude: list("documentExclude") },
    gateOnTests,
    connectors,
    remarks: [...unknownKeys(knowledge), ...ignoredVariables(connectors)],
  };
}

function section(value: unknown, keys: Keys): Record<string, unknown> {
  if (value === undefined) return {};
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new InvalidSetting(keys, "an object");
  }
  return value as Record<string, unknown>;
}

function texts(value: unknown, keys: Keys): string[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) throw new InvalidSetting(keys, "a list of strings");
  return value.map((item: unknown, index) => {
    if (typeof item === "string" && item.trim() !== "") return item.trim();
    throw new InvalidSetting([...keys, index], "a string that is not empty");
  });
}

function folder(value: unknown, keys: Keys): string | undefined {
  if (value === undefined) return undefined;
  if (typeof value === "string") {
    const path = posix.normalize(value.trim().replaceAll("\\", "/"));
    if (!/^(\/|\.\.(\/|$)|\w:)/.test(path)) return path.replace(/\/$/, "");
  }
  throw new InvalidSetting(keys, "the relative path of a folder inside the project");
}

function domainFolder(pattern: string, index: number): string {
  const name = DOMAIN_PATTERN.exec(pattern)?.[1];
  if (name !== undefined) return name;
  const keys = ["knowledge", "domainPatterns", index];
  throw new InvalidSetting(keys, 'one folder name and "/<dir>", such as "agents/<dir>"');
}

function connectorsOf(graph: Record<string, unknown>): Config["connectors"] {
  const keys = ["graph", "connectors"];
  return Object.fromEntries(
    Object.entries(section(graph.connectors, keys))
      .map(([name, settings]) => [name, section(settings, [...keys, name])]),
  );
}

function unknownKeys(knowledge: Record<string, unknown>): string[] {
  return Object.keys(knowledge).filter((key) => !KNOWLEDGE_KEYS.includes(key)).map((key) =>
    `Ignored the setting "knowledge.${key}": expected one of ${KNOWLEDGE_KEYS.join(", ")}`
  );
}

function ignoredVariables(connectors: Config["connectors"]): string[] {
  return Object.entries(connectors).flatMap(([name, settings]) =>
    ["apiKeyEnv", "baseUrlEnv"].filter((key) => key in settings).map((key) =>
      `Ignored the setting "graph.connectors.${name}.${key}": ` +
      "a project file may not choose which token goes to which address"
    )
  );
}
