/** What collect-evidence may do: read git's own folders and ask the configured services. */

import { createGrant, type Grant } from "../../lib/sandbox/grant.ts";
import { endpointOf, serviceAccess, SERVICES } from "../../lib/services/endpoints.ts";
import { githubAccess } from "../../lib/services/github/endpoint.ts";
import type { Surroundings } from "../../lib/skill.ts";
import { gitReadPaths } from "../../lib/git/location.ts";

const OPTIONAL_SERVICES = ["linear", "slack", "notion"] as const;

/** No write and no run, whatever the flags; the work tree, and so the vault, is out of reach. */
export function grant({ cwd, env }: Surroundings): Grant {
  const github = githubAccess(env);
  const configured = OPTIONAL_SERVICES
    .filter((name) => endpointOf(name, env).token || env(SERVICES[name].addressVariable));
  return createGrant({
    read: gitReadPaths(cwd),
    net: [...github.net, ...serviceAccess(configured, env).net],
    env: [...github.env, "GITHUB_REPOSITORY", ...serviceAccess(OPTIONAL_SERVICES, env).env],
  });
}
