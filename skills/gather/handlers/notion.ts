/**
 * Notion pages, shared with an integration or published to the web.
 *
 * Sub-pages become links, and a published database lacks its computed columns. Uploaded files are
 * linked without their signature, which would expire within the hour, so they may open only from
 * within Notion.
 */

import { serviceAccess } from "../../../lib/services/endpoints.ts";
import { isNotionLink, notionPageId } from "../../../lib/services/notion/links.ts";
import type { Handler } from "./handler.ts";

export const notion: Handler = {
  name: "notion",
  folderVariable: "CWF_GATHER_NOTION_OUTPUT_DIR",
  access: (env) => serviceAccess(["notion", "notionPublic"], env),
  identify: ({ href }) => isNotionLink(href) ? notionPageId(href) ?? href : undefined,
  read: async (url, context) => (await import("../notion/read.ts")).readNotion(url, context),
};
