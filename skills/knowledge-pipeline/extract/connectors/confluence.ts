/** The pages of a Confluence space. */

import { ConfluenceClient } from "../../../../lib/services/atlassian/confluence.ts";
import { isCurrent, type Item, type Sync } from "./connector.ts";
import type { Settings } from "./settings.ts";

/** Reads `spaceKey`. */
export function configure(settings: Settings): Sync {
  const spaceKey = settings.text("spaceKey") ?? settings.refuse("spaceKey", "the key of a space");
  return async ({ service, memory, keep }) => {
    const confluence = new ConfluenceClient(service);
    const pages = await confluence.pages(spaceKey, { withText: memory.size === 0 });
    return await Promise.all(pages.map(async (page): Promise<Item> => {
      const { id, link, title, markdown } = page;
      const item = { link, version: page.version?.toString() };
      if (isCurrent(item, memory)) return item;
      return keep({ ...item, text: { title, parts: [markdown ?? await confluence.text(id)] } });
    }));
  };
}
