/** Slack threads. */

import { serviceAccess } from "../../../lib/services/endpoints.ts";
import { parseSlackLink } from "../../../lib/services/slack/links.ts";
import type { Handler } from "./handler.ts";

/** Where attachments are, and where their downloads redirect to. */
const FILE_HOSTS = ["*.slack.com:443", "*.slack-gov.com:443", "slack-files.com:443"];

export const slack: Handler = {
  name: "slack",
  access(env) {
    const { env: variables, net } = serviceAccess(["slack"], env);
    return { env: variables, net: [...net, ...FILE_HOSTS] };
  },
  identify(url) {
    const link = parseSlackLink(url.href);
    return link && `${link.host}/${link.channel}/${link.threadTs ?? link.ts}`;
  },
  async read(url, context) {
    const { readThread } = await import("../slack/thread.ts");
    return await readThread(parseSlackLink(url.href)!, context);
  },
};
