/** The text of a published page in the shape of the official API. */

import { notionPageUrl } from "../../../lib/services/notion/links.ts";
import type { RichText } from "../../../lib/services/notion/types.ts";
import { collectionIdOf, type Records, type Run } from "./records.ts";

type Fields = Record<string, string | undefined>;

export function toRichText(runs: Run[] = [], records: Records): RichText[] {
  return runs.map(([text, list = []]) => {
    const styles = new Map(list.map(([code, value]) => [code, value]));
    const formula = styles.get("e");
    if (typeof formula === "string") return { type: "equation", equation: { expression: formula } };
    const annotations = {
      bold: styles.has("b"),
      italic: styles.has("i"),
      strikethrough: styles.has("s"),
      code: styles.has("c"),
    };
    const href = styles.get("a") as string | undefined;
    return { plain_text: text, href, annotations, ...mentionOf(text, styles, records) };
  });
}

/** The name of a page, a database or a person; empty if it is unknown. */
export function nameOf(id: string, records: Records): string {
  const record = records.get(id);
  const name = records.get(collectionIdOf(record) ?? "")?.name ?? record?.name;
  if (typeof name === "string") return name;
  // With no records to look in, two pages that mention each other in their titles cannot loop.
  const runs = toRichText(name ?? record?.properties?.title, new Map());
  return runs.map((run) => run.plain_text ?? run.equation?.expression).join("") ||
    [record?.given_name, record?.family_name].filter(Boolean).join(" ");
}

/** A mention's own text is only a placeholder sign. */
function mentionOf(text: string, styles: Map<string, unknown>, records: Records): RichText {
  const [page, user] = [styles.get("p"), styles.get("u")];
  if (typeof page === "string") {
    return { plain_text: nameOf(page, records) || "Linked page", href: notionPageUrl(page) };
  }
  if (typeof user === "string") return { plain_text: `@${nameOf(user, records) || user}` };
  const date = styles.get("d") as Fields | undefined;
  if (date) {
    const ends = [[date.start_date, date.start_time], [date.end_date, date.end_time]];
    return { plain_text: ends.map((end) => end.join(" ").trim()).filter(Boolean).join(" → ") };
  }
  const preview = styles.get("lm") as Fields | undefined;
  if (preview) return { plain_text: preview.title || preview.href, href: preview.href };
  return text === "‣" ? { plain_text: "(mention)" } : {};
}
