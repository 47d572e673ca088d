/** Paging by cursor, as Slack, Notion and GraphQL APIs do. */

import { ServiceError } from "../http/errors.ts";

const MAX_PAGES = 1000;

/** One page of a list. Anything falsy as `next` ends the list. */
export interface CursorPage<T> {
  items: readonly T[];
  next?: string | false | null;
}

/** Every item of a list. One that never ends fails, so that a part never passes for the whole. */
export async function allByCursor<T>(
  service: string,
  read: (cursor: string | undefined) => Promise<CursorPage<T>>,
): Promise<T[]> {
  const pages: (readonly T[])[] = [];
  const seen = new Set<string>();
  let cursor: string | undefined;
  while (true) {
    const { items, next } = await read(cursor);
    pages.push(items);
    if (!next) return pages.flat();
    if (seen.has(next) || pages.length >= MAX_PAGES) {
      const problem = `repeats itself or is longer than ${MAX_PAGES} pages`;
      throw new ServiceError("unavailable", `A list from ${service} ${problem}`);
    }
    seen.add(cursor = next);
  }
}
