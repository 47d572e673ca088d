/** The forms of a link to a Google document, and the formats of each kind. */

/** The export formats of each kind of file; the first is the default. */
export const FORMATS = {
  document: ["md", "txt", "html", "docx", "odt", "epub", "pdf"],
  presentation: ["txt", "pptx", "odp", "pdf"],
  spreadsheets: ["toon", "csv", "tsv", "xlsx", "ods", "pdf"],
};

/** Every format that some kind of file has. */
export const ALL_FORMATS: string[] = [...new Set(Object.values(FORMATS).flat())];

/** A parsed link. */
export interface GoogleLink {
  type: keyof typeof FORMATS;
  /** The file's id, or the key of its published copy. */
  id: string;
  isPublished: boolean;
  /** A sheet's `gid` or a document's tab. */
  tab?: string;
  resourceKey?: string;
  /** The format that the link itself exports. */
  format?: string;
}

const PATH =
  /^(?:\/a\/[^/]+)?(?:\/u\/\d+)?\/(document|presentation|spreadsheets)(?:\/u\/\d+)?\/d\/(e\/)?([\w-]+)(?:\/|$)/;

export function parseGoogleLink(url: URL): GoogleLink | undefined {
  const match = url.host === "docs.google.com" ? PATH.exec(url.pathname) : null;
  if (!match) return undefined;
  const type = match[1] as GoogleLink["type"];
  const fragment = new URLSearchParams(url.hash.slice(1));
  // Switching tabs in the browser rewrites the fragment first.
  const parameter = (name: string): string | undefined =>
    fragment.get(name) || url.searchParams.get(name) || undefined;
  const format = parameter("format") ?? parameter("output");
  return {
    type,
    id: match[3],
    isPublished: match[2] !== undefined,
    tab: type === "presentation" ? undefined : parameter(type === "document" ? "tab" : "gid"),
    resourceKey: parameter("resourcekey"),
    format: FORMATS[type].find((known) => known === format),
  };
}

/** The formats in which a link can be saved. A published text or deck is only a web page. */
export function formatsOf({ type, isPublished }: GoogleLink): string[] {
  return isPublished && type !== "spreadsheets" ? ["md"] : FORMATS[type];
}

/** The format to save: the one asked for, else the link's own, else the default. */
export function formatOf(link: GoogleLink, asked?: string): string {
  return asked ?? link.format ?? formatsOf(link)[0];
}

/** The path and query that export `link`. */
export function exportPath(link: GoogleLink, format: string): string {
  const { type, id, isPublished, tab, resourceKey } = link;
  const isSheet = type === "spreadsheets";
  const query = new URLSearchParams();
  const wire = format === "toon" ? "csv" : format;
  if (!isPublished || isSheet) query.set(isPublished ? "output" : "format", wire);
  if (tab) query.set(isSheet ? "gid" : "tab", tab);
  if (tab && isSheet && isPublished) query.set("single", "true");
  if (resourceKey) query.set("resourcekey", resourceKey);
  const path = isPublished ? `/${type}/d/e/${id}/pub` : `/${type}/d/${id}/export`;
  return query.size > 0 ? `${path}?${query}` : path;
}
