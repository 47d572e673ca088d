/** Evidence that is gather's copy of a page. */

import { InputError } from "../../../lib/errors.ts";
import { posix } from "node:path";
import { MIB, readText } from "../../../lib/files/text.ts";
import { isMapping } from "../../../lib/mapping.ts";
import { sourceLineOf } from "../../../lib/markdown/source_line.ts";
import { findCredential } from "../../../lib/text/secrets.ts";
import type { Evidence } from "../atoms/atom.ts";
import { entryAt } from "../code/entry.ts";
import { MAX_FILE_BYTES } from "../code/project_files.ts";

/** Anchored `evidence` and, if it is a gathered file, the page behind it. */
export async function withSource(root: string, evidence: Evidence): Promise<Evidence[]> {
  if (evidence.type !== "file") return [evidence];
  const found = await urlInMeta(root, evidence.locator) ?? urlInHeader(root, evidence.locator);
  if (found === undefined) return [evidence];
  // A link that grants access must not be committed, and the page is known without that part.
  const sourceUrl = findCredential(found) ? found.split(/[?#]/)[0] : found;
  return [
    { ...evidence, metadata: { ...evidence.metadata, sourceUrl } },
    { type: "url", locator: sourceUrl, relationship: "derived_from" },
  ];
}

/** The page that file evidence was gathered from. */
export function sourceUrlOf({ type, metadata }: Evidence): string | undefined {
  return type === "file" && typeof metadata?.sourceUrl === "string"
    ? metadata.sourceUrl
    : undefined;
}

async function urlInMeta(root: string, path: string): Promise<string | undefined> {
  const { dir, name, base } = posix.parse(path);
  const label = posix.join(dir, `${name}.meta.yaml`);
  if (!entryAt(`${root}/${label}`)?.isFile) return undefined;
  const { parseYaml } = await import("../../../lib/yaml.ts");
  try {
    const yaml = readText(`${root}/${label}`, { maxBytes: MIB, label });
    const { value: meta } = parseYaml(yaml, { label, stringsOnly: true });
    if (!isMapping(meta)) return undefined;
    const copy = posix.basename(String(meta.output_file || meta.kept_file || base));
    const url = String(meta.source_url).trim();
    return copy === base && URL.canParse(url) ? url : undefined;
  } catch (error) {
    // Files of that name need not be gather's, and the header may still tell.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function urlInHeader(root: string, path: string): string | undefined {
  if (!/\.md$/i.test(path)) return undefined;
  return sourceLineOf(readText(`${root}/${path}`, { maxBytes: MAX_FILE_BYTES, label: path }));
}
