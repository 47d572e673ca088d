/** Post-mortems under `<docsDir>/solutions`. Only the knowledge track holds structural facts. */

import { posix } from "node:path";
import { isBelow } from "./choice.ts";
import { type Document, documentFact, type DocumentKind, textField } from "./document.ts";

const DAY_MS = 86_400_000;

const CATEGORIES: ReadonlyMap<string, readonly string[]> = new Map([
  ["knowledge-track", [
    "architecture-patterns",
    "design-patterns",
    "tooling-decisions",
    "conventions",
    "dx",
    "best-practices",
  ]],
  ["bug-track", [
    "build-errors",
    "test-failures",
    "runtime-errors",
    "performance-issues",
    "database-issues",
    "security-issues",
    "ui-bugs",
    "integration-issues",
    "logic-errors",
  ]],
]);

export const solutions: DocumentKind = {
  interpret(document, { settings, now }) {
    const { path, fields, passages, stem } = document;
    const folders = [posix.join(settings.docsDir, "solutions"), "docs/solutions"];
    if (!folders.some((folder) => isBelow(path, folder))) return undefined;
    if (/^(?:readme|index)$/i.test(stem) && !fields.track) return { passages: [] };
    const fault = faultOf(fields);
    if (fault) return { passages: [], skipped: fault };
    if (textField(fields, "track")!.toLowerCase() === "bug-track") return { passages: [] };
    const age = (now.getTime() - Date.parse(textField(fields, "last_updated")!)) / DAY_MS;
    const { solutionsMinAgeDays: minAge } = settings;
    if (minAge && age < minAge) {
      return { passages: [], skipped: `it was updated less than ${minAge} days ago` };
    }
    const domain = textField(fields, "module")!.toLowerCase();
    const fact = documentFact(document, { type: "business_concept", source: "solutions", domain });
    return { fact, passages };
  },
};

function faultOf(fields: Document["fields"]): string | undefined {
  const missing = ["module", "problem_type", "last_updated", "track", "category"]
    .find((key) => !textField(fields, key));
  if (missing) return `its front matter has no "${missing}"`;
  const { tags } = fields;
  if (!Array.isArray(tags) || tags.some((tag) => typeof tag !== "string")) {
    return '"tags" must be a list of words';
  }
  const date = textField(fields, "last_updated")!;
  if (!/^\d{4}-\d\d-\d\d$/.test(date) || Number.isNaN(Date.parse(date))) {
    return `"last_updated" is "${date}", expected YYYY-MM-DD`;
  }
  const [track, category] = ["track", "category"].map((key) => textField(fields, key)!);
  const categories = CATEGORIES.get(track.toLowerCase());
  if (!categories) return `"track" is "${track}", expected ${[...CATEGORIES.keys()].join(" or ")}`;
  if (categories.includes(category.toLowerCase())) return undefined;
  return `"category" is "${category}", expected one of ${categories.join(", ")}`;
}
