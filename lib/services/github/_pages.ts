/** Following `Link` headers to the end of a list. */

import { ServiceError } from "../../http/errors.ts";

const MAX_PAGES = 500;

export interface Page<T> {
  items: T[];
  /** The `Link` header. */
  links: string;
}

/** Every item from `first` on. Where GitHub numbers the last page, all are asked for at once. */
export async function allPages<T>(first: URL, read: (url: URL) => Promise<Page<T>>): Promise<T[]> {
  const pages: Page<T>[] = [];
  const seen = new Set<string>();
  for (let batch = [first]; batch.length > 0; batch = following(pages.at(-1)?.links, first)) {
    if (seen.size + batch.length > MAX_PAGES || batch.some(({ href }) => seen.has(href))) {
      throw endless(first);
    }
    for (const { href } of batch) seen.add(href);
    pages.push(...await Promise.all(batch.map(read)));
  }
  return pages.flatMap(({ items }) => items);
}

/** The pages from `first` on, each asked for only when the caller wants it. */
export async function* eachPage<T>(
  first: URL,
  read: (url: URL) => Promise<Page<T>>,
): AsyncGenerator<T[], void> {
  let url: URL | undefined = first;
  for (let count = 0; url; count++) {
    if (count >= MAX_PAGES) throw endless(first);
    const { items, links }: Page<T> = await read(url);
    yield items;
    url = linked(links, "next", first);
  }
}

function endless({ pathname }: URL): ServiceError {
  const problem = `repeats itself or is longer than ${MAX_PAGES} pages`;
  return new ServiceError("unavailable", `GitHub's list at ${pathname} ${problem}`);
}

function following(links: string | undefined, base: URL): URL[] {
  const next = linked(links, "next", base);
  if (!next) return [];
  const from = Number(next.searchParams.get("page"));
  const to = Number(linked(links, "last", base)?.searchParams.get("page"));
  if (!(from > 0 && to > from)) return [next];
  return Array.from({ length: Math.min(to - from + 1, MAX_PAGES) }, (_, offset) => {
    const url = new URL(next);
    url.searchParams.set("page", String(from + offset));
    return url;
  });
}

/** Behind a proxy, links name the server's own host; only the configured one is ever asked. */
function linked(links = "", relation: string, base: URL): URL | undefined {
  const target = new RegExp(`<([^<>]*)>\\s*;\\s*rel="?${relation}\\b`).exec(links)?.[1];
  if (target === undefined) return undefined;
  const { pathname, search } = URL.parse(target, base) ?? base;
  return Object.assign(new URL(base), { pathname, search });
}
