/** The `.meta.yaml` beside each output, which says where it came from and how it went. */

import { join } from "node:path";
import { InputError } from "../../../lib/errors.ts";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { MIB, readText } from "../../../lib/files/text.ts";
import { writeAtomic } from "../../../lib/files/write.ts";
import { parseYaml, stringifyYaml } from "../../../lib/yaml.ts";
import { META_SUFFIX, META_VERSION } from "./meta_format.ts";

/** Writes `<stem>.meta.yaml` with the format's version and `fields`, and gives its path. */
export function writeMeta(folder: string, stem: string, fields: Record<string, unknown>): string {
  const path = join(folder, stem + META_SUFFIX);
  const yaml = stringifyYaml({ version: META_VERSION, ...fields });
  writeAtomic(path, yaml, { within: folder, flush: false });
  return path;
}

/**
 * The text fields of `<stem>.meta.yaml`; `undefined` if there is no such file. One without a
 * version, as other tools write it, is read as version 1.
 *
 * @throws {InputError} If it is damaged or from a later lorekit.
 */
export function readMeta(folder: string, stem: string): Record<string, string> | undefined {
  const fields = readFields(folder, stem);
  return fields && textsOf(fields);
}

/** The paths of the saved attachments by id. It throws as {@link readMeta} does. */
export function readAttachmentPaths(folder: string, stem: string): Record<string, string> {
  return textsOf(readFields(folder, stem)?.attachments ?? {});
}

function readFields(folder: string, stem: string): Record<string, unknown> | undefined {
  const label = stem + META_SUFFIX;
  const path = join(folder, label);
  if (!lstatIfPresent(path)?.isFile) return undefined;
  const { value } = parseYaml(readText(path, { maxBytes: MIB }), { label, stringsOnly: true });
  if (typeof value !== "object" || value === null) {
    throw new InputError(`Cannot read "${label}": expected keys and values`);
  }
  const fields = value as Record<string, unknown>;
  if (Number(fields.version) > META_VERSION) {
    throw new InputError(`Cannot read "${label}": version ${fields.version} needs a later lorekit`);
  }
  return fields;
}

function textsOf(fields: object): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).filter(([, text]) => typeof text === "string"));
}
