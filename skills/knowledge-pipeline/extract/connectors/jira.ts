/** Jira tickets with their comments. */

import { escapeLine } from "../../../../lib/markdown/write.ts";
import { JiraClient, jqlString, type Ticket } from "../../../../lib/services/atlassian/jira.ts";
import { isCurrent, type Item, type Sync } from "./connector.ts";
import type { Settings } from "./settings.ts";

/** Keeps the address of a request well under what proxies allow. */
const KEYS_PER_QUERY = 100;
const TURNED_DOWN =
  /reject|duplicate|won[’']?t[ -]?(?:do|fix)|declined|cancel|invalid|obsolete|abandon|not planned|withdrawn|superseded/i;

/** Reads `project`, `filters.status` and `filters.labels`. */
export function configure(settings: Settings): Sync {
  const project = settings.text("project");
  const jql = [
    // Jira refuses a query without any restriction.
    project ? `project = ${jqlString(project)}` : "project is not EMPTY",
    ...oneOf("status", settings.texts("filters.status")),
    ...oneOf("labels", settings.texts("filters.labels")),
  ].join(" AND ");
  // An order that no edit changes, or a ticket could slip between two pages.
  const ordered = (query: string): string => `${query} ORDER BY created ASC`;

  return async ({ service, memory, keep }) => {
    const jira = new JiraClient(service);
    if (memory.size === 0) return (await jira.tickets(ordered(jql))).map(itemOf);
    const listed = (await jira.stamps(ordered(jql)))
      .map(({ key, link, updated }) => ({ key, link, version: updated }));
    const keys = listed.filter((item) => !isCurrent(item, memory)).map(({ key }) => key);
    const items: Item[] = listed.filter((item) => isCurrent(item, memory));
    for (let start = 0; start < keys.length; start += KEYS_PER_QUERY) {
      const batch = keys.slice(start, start + KEYS_PER_QUERY);
      const tickets = await jira.tickets(ordered(`${jql} AND ${oneOf("key", batch)}`));
      items.push(...tickets.filter(({ key }) => batch.includes(key)).map(itemOf).map(keep));
    }
    return items;
  };
}

function oneOf(field: string, values: readonly string[]): string[] {
  return values.length > 0 ? [`${field} in (${values.map(jqlString).join(", ")})`] : [];
}

function itemOf(ticket: Ticket): Item {
  const { link, updated, summary, description, comments, status, resolution } = ticket;
  return {
    link,
    version: updated,
    text: {
      title: summary,
      // A summary is often the whole decision: "Raise the refund window to 30 days".
      parts: [escapeLine(summary), description, ...comments],
      retired: TURNED_DOWN.test(`${resolution} ${status}`),
    },
  };
}
