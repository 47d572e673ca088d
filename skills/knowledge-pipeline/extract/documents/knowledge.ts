/** Knowledge documents: `<docsDir>/knowledge/**`, with `type` and `domain` in the front matter. */

import { posix } from "node:path";
import { isBelow } from "./choice.ts";
import type { FactType } from "../../fact.ts";
import { documentFact, type DocumentKind, isOutOfForce, textField } from "./document.ts";

const TYPES: readonly FactType[] = [
  "business_rule",
  "business_process",
  "business_concept",
  "business_term",
  "business_metric",
];

export const knowledge: DocumentKind = {
  interpret(document, { settings }) {
    const { path, fields, passages, stem } = document;
    const folder = posix.join(settings.docsDir, "knowledge");
    if (!isBelow(path, folder)) return undefined;
    if (/^(?:readme|index)$/i.test(stem) && !fields.type) return undefined;
    const written = textField(fields, "type");
    const type = TYPES.find((known) => known === written?.toLowerCase().replace(/[ -]/g, "_"));
    const domain = textField(fields, "domain")?.toLowerCase();
    const subfolders = path.slice(folder.length + 1).split("/").slice(0, -1);
    const retired = isOutOfForce(textField(fields, "status")) || undefined;
    // A document with faulty front matter still says what it says, so it is used and remarked on.
    const fact = documentFact(document, {
      type: type ?? "business_concept",
      source: "document",
      domain: domain ?? subfolders[0]?.toLowerCase() ?? "general",
      retired,
    });
    if (type && domain) return { fact, passages };
    const fault = type
      ? 'has no "domain"'
      : `has ${written ? `the type "${written}"` : 'no "type"'}, expected one of ${
        TYPES.join(", ")
      }`;
    return { fact, passages, remark: `${path} ${fault}; read as ${fact.type} in ${fact.domain}` };
  },
};
