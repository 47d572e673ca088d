/** Which values in configuration say something about the product. */

import {
  speaksOfAccess,
  speaksOfBusiness,
  speaksOfMachinery,
} from "../../../../lib/changes/vocabulary.ts";
import {
  isAmount,
  isDefault,
  isPlumbing,
  isPresentation,
  isWording,
} from "../../../../lib/text/name_meaning.ts";
import { isMasked } from "../../../../lib/text/secrets.ts";
import { wordSet } from "../../../../lib/text/word_set.ts";
import { splitIdentifier } from "../../../../lib/text/words.ts";
import type { Scalar } from "./format.ts";
import type { Setting } from "./setting.ts";
import { isApplicationFile, NOT_PRODUCTION } from "./setting_files.ts";

const DEPENDENCIES =
  /(^|\.)(\w*[dD]ependencies(Meta)?|dependency-groups|(build-)?requires?(-dev)?|(dev-)?packages|resolutions|overrides|catalogs?|imports|pnpm|patch|allowBuilds)(\.|$)|^((package|project|tool\.poetry|workspace\.package)\.)?(version|appVersion|\$schema)$/;
const ENGINES = wordSet("php python");

/** Whatever is set for one of these is the operator's business. */
const MACHINES = wordSet(`
  pool thread threads datasource hikari jpa hibernate flyway liquibase redis management actuator
  devtools compression springdoc swagger serilog sentry otel jvm cpu replicas console profiles`);
/** These may also be what a rule is about, as in `MAX_URL_LENGTH`. */
const TUNING = wordSet(`
  port host hostname url uri endpoint address version database db level debug memory dir directory
  path smtp git deployment build test`);
const FRAMEWORKS = wordSet("spring server quarkus micronaut framework services");
const MEASURE =
  /^\d+(\.\d+)? ?[a-zµ%]{1,7}$|^P(T?\d+[A-Z])+$|^(\d+\.)?\d\d:\d\d:\d\d$|^\d+ ?\/ ?\w+$/i;
const SCHEDULE = /^([\d*?/,-]+ ){4}\S+( \S+){0,2}|^@(hourly|daily|weekly|monthly)|^(every|at) /;

/** Whether a setting is the version of a library or of the package itself. */
export function isDependency({ keys, path }: Setting): boolean {
  return DEPENDENCIES.test(keys.join(".")) && !ENGINES.has(keys.at(-1)!) &&
    !isApplicationFile(path);
}

/** From 0 to 1: how surely a setting is a limit, a duration, a switch or the like. */
export function weightOfSetting({ keys, value, path, variable }: Setting): number {
  const isOtherProfile = NOT_PRODUCTION.has(keys[0].replace(/^%|^when@/, ""));
  if (!isApplicationFile(path) || isOtherProfile || isMasked(String(value))) return 0;
  const [name, own] = [[...keys, variable ?? ""].join("."), keys.at(-1)!];
  const isBusiness = speaksOfBusiness(name) || speaksOfAccess(name);
  const words = splitIdentifier(name);
  const isTuning = TUNING.has(splitIdentifier(own).at(-1)!) || isPlumbing(name) ||
    words.some((word) => MACHINES.has(word)) ||
    words.some((word) => TUNING.has(word)) && !speaksOfBusiness(own) ||
    speaksOfMachinery(name) && !speaksOfBusiness(name);
  if (isTuning || isPresentation(name) || (isWording(own) && typeof value === "string")) return 0.1;
  // A framework's switches wire the program up. Its amounts, such as an upload's size, reach users.
  const isWiring = FRAMEWORKS.has(keys[0]) && !speaksOfAccess(name) && !/^\d|^P/.test(`${value}`);
  if (isWiring) return 0.2;
  const topic = isBusiness ? 0.15 : 0;
  if (Array.isArray(value)) {
    return value.every(isWord) && (isBusiness || isDefault(own)) ? 0.6 : 0.2;
  }
  if (typeof value === "boolean" || /^(on|off|yes|no)$/i.test(`${value}`)) return 0.55 + topic;
  if (typeof value === "number") return (isAmount(name) || isDefault(name) ? 0.6 : 0.4) + topic;
  if (MEASURE.test(value) || SCHEDULE.test(value)) return 0.6 + topic;
  const isChoice = isBusiness || isDefault(own) || /mode|strategy|policy/i.test(own);
  return isChoice && value.split(/, ?/).every(isWord) && !/(id|key|name|user)$/i.test(own)
    ? 0.5
    : 0.2;
}

/** The least weight of a setting that is a rule. */
export const RULE_WEIGHT = 0.5;

function isWord(value: Scalar): boolean {
  return /^[\w.*+/-]{1,30}$/.test(String(value));
}
