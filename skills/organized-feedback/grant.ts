import type { Invocation } from "../../lib/command/invocation.ts";
import { outputPaths } from "../../lib/files/write.ts";
import { gitReadPaths } from "../../lib/git/location.ts";
import { createGrant, type Grant, hostOf } from "../../lib/sandbox/grant.ts";
import { serviceAccess } from "../../lib/services/endpoints.ts";
import { githubAccess } from "../../lib/services/github/endpoint.ts";
import type { Surroundings } from "../../lib/skill.ts";
import type { Env } from "../../lib/terminal/io.ts";
import { parsePullAddress } from "./forge/address.ts";
import { addressOfNumber, NUMBER_VARIABLES } from "./forge/number.ts";
import { inputPathsOf, planOf } from "./plan.ts";

/** Its inputs, its one output, and the forge or the model only when the command names one. */
export function grant(invocation: Invocation, { cwd, env }: Surroundings): Grant {
  const plan = planOf(invocation, cwd);
  const written = plan.output ? outputPaths(plan.output) : [];
  const { source } = plan;
  const services = [
    ..."url" in source ? [forgeAccess(source.url, env)] : [],
    ..."number" in source
      ? [forgeAccess(addressOfNumber(source, { cwd, env }), env), {
        env: NUMBER_VARIABLES,
        net: [],
      }]
      : [],
    ...plan.model === undefined ? [] : [serviceAccess(["openai"], env)],
  ];
  return createGrant({
    read: [...inputPathsOf(plan), ...written, ..."number" in source ? gitReadPaths(cwd) : []],
    write: written,
    net: services.flatMap((access) => access.net),
    env: services.flatMap((access) => access.env),
  });
}

function forgeAccess(url: string, env: Env): { env: string[]; net: string[] } {
  const { forge, site } = parsePullAddress(url);
  if (forge === "github") return githubAccess(env);
  return { env: serviceAccess(["gitea"], env).env, net: [hostOf(site)] };
}
