/** The manifest proper: JSON between two markers. */

import { fieldsOf } from "../../../lib/mapping.ts";
import { distinct, END_MARKER, type Manifest, type Reference, START_MARKER } from "./manifest.ts";

const KINDS = ["linear", "slack", "memento", "greptile", "notion"] as const;

/** The manifest in a comment, or what is wrong with it. */
export type StrictResult =
  | { manifest: Manifest; unusable: string[] }
  | { manifest?: undefined; problem: string };

/** Reads each marked block of `body`. */
export function parseStrict(body: string): StrictResult[] {
  return body.split(START_MARKER).slice(1).map((rest) => {
    if (!rest.includes(END_MARKER)) return { problem: "its end marker is missing" };
    const lines = rest.split(END_MARKER)[0].trim();
    try {
      return validate(
        JSON.parse(lines.replace(/^[`~]{3,}\s*(?:json\w?)?/i, "").replace(/[`~]{3,9}$/, "")),
      );
    } catch (error) {
      if (error instanceof SyntaxError) return { problem: "it is not valid JSON" };
      throw error;
    }
  });
}

function validate(json: unknown): StrictResult {
  const root = fieldsOf(json);
  const { number, merge_sha, base_branch, changed_files } = fieldsOf(root.pr);
  const lists = fieldsOf(root.identifiers);
  if (root.version !== "1") return { problem: 'its version is not "1"' };
  if (typeof number !== "number" || !Number.isInteger(number) || number < 1) {
    return { problem: "pr.number is not a positive whole number" };
  }
  if (typeof merge_sha !== "string" || !/^[0-9a-f]{7,40}$/.test(merge_sha)) {
    return { problem: "pr.merge_sha is not 7 to 40 lower-case hex digits" };
  }
  const absent = KINDS.find((kind) => !Array.isArray(lists[kind]));
  if (absent) return { problem: `identifiers.${absent} is not a list` };

  const unusable: string[] = [];
  // Models write manifests, and often give a bare string where an object is due.
  const entries = (kind: typeof KINDS[number], key: string, form = /\S/): Reference[] =>
    distinct(
      listOf(lists[kind]).flatMap((entry, index) => {
        const { [key]: value = entry, source, has_notes } = fieldsOf(entry);
        if (has_notes === false) return [];
        if (typeof value === "string" && form.test(value)) {
          return { value, source: typeof source === "string" ? source : "pr_comment" };
        }
        unusable.push(`identifiers.${kind}[${index}] has no usable "${key}"`);
        return [];
      }),
    );
  const manifest: Manifest = {
    prNumber: number,
    mergeSha: merge_sha,
    baseBranch: typeof base_branch === "string" ? base_branch : undefined,
    changedFiles: listOf(changed_files).filter((path) => typeof path === "string"),
    identifiers: {
      linear: entries("linear", "id"),
      slack: entries("slack", "url"),
      notion: entries("notion", "url"),
      memento: entries("memento", "sha", /^[0-9a-f]{7,40}$/i).map(({ value }) => value),
      greptile: entries("greptile", "review_id").map(({ value }) => value),
    },
  };
  return { manifest, unusable };
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
