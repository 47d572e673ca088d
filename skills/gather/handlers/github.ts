/** GitHub pull requests, issues and repositories, on github.com or an Enterprise host. */

import { serviceAccess } from "../../../lib/services/endpoints.ts";
import { servesHost } from "../../../lib/services/github/endpoint.ts";
import { parseGitHubLink } from "../../../lib/services/github/links.ts";
import type { Handler } from "./handler.ts";

export const github: Handler = {
  name: "github",
  access: (env) => serviceAccess(["github"], env),
  identify(url, { services }) {
    const link = parseGitHubLink(url.href);
    if (!link || !servesHost(services.github, link.host)) return undefined;
    // Issues and pull requests share their numbers, and either kind of link opens both.
    const number = "number" in link ? link.number : "";
    return `${link.host}/${link.owner}/${link.repo}#${number}`.toLowerCase();
  },
  async read(url, context) {
    const { readGitHub } = await import("../github/read.ts");
    return await readGitHub(parseGitHubLink(url.href)!, context);
  },
};
