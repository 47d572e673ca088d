/** GitHub pull requests, issues and repositories. */

import { serviceAccess } from "../../../lib/services/endpoints.ts";
import { parseGitHubLink } from "../../../lib/services/github/links.ts";
import type { Handler } from "./handler.ts";

export const github: Handler = {
  name: "github",
  access: (env) => serviceAccess(["github"], env),
  identify(url) {
    const link = parseGitHubLink(url.href);
    if (link?.host !== "github.com") return undefined;
    // Issues and pull requests share their numbers, and either kind of link opens both.
    return `${link.owner}/${link.repo}#${"number" in link ? link.number : ""}`.toLowerCase();
  },
  async read(url, context) {
    const { readGitHub } = await import("../github/read.ts");
    return await readGitHub(parseGitHubLink(url.href)!, context);
  },
};
