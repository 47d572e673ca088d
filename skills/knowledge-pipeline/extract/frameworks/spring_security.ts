import type { Call } from "../code/routes/call.ts";
import { type Endpoint, reaches } from "../code/routes/endpoints.ts";
import { type Middleware, type Reach, Router } from "../code/routes/router.ts";
import { itemsOf, makingOf, text, type Value, wordOf } from "../code/routes/values.ts";
import { HTTP_METHODS } from "./_methods.ts";
import type { Framework } from "./framework.ts";
import { moduleOf } from "./spring.ts";

const PICKS_REQUESTS = /^(?:(?:request|ant|mvc|path)Matchers|anyRequest|anyExchange)$/;
const LIMITS_CHAIN = /^(?:securityMatchers?|(?:request|ant|mvc)Matcher)$/;
const DECIDES = /^(?:has\w+|(?:fullyA|a)uthenticated|permitAll|denyAll|anonymous|access)$/;

/** One `HttpSecurity`: the requests that it handles, and its rules in order. */
interface Chain {
  call: Call;
  /** Without paths, it handles every request. */
  reach: Reach;
  isMatchedByCode?: boolean;
  rules: Middleware[];
  /** The requests that the next rule is for. */
  picked?: Reach[];
}

/** The requests that some patterns, methods and matchers made of these stand for. */
function reachesOf(args: Value[], depth = 0): Reach[] {
  const values = args.flatMap(itemsOf);
  const methods = values.flatMap((it) => HTTP_METHODS.filter((method) => method === wordOf(it)));
  const paths = values.filter((it) => it.kind === "text").filter((it) => it.text.startsWith("/"));
  const inner = depth < 4
    ? values.flatMap((it) => reachesOf(makingOf(it)?.args ?? [], depth + 1))
    : [];
  const isWhole = methods.length > 0 && values.length === 1;
  const own = {
    paths: isWhole ? undefined : paths,
    methods: methods.length > 0 ? methods : undefined,
  };
  return paths.length > 0 || isWhole ? [own, ...inner] : inner;
}

/** The first rule for an endpoint. A chain that names its requests goes before one for all. */
function ruleFor(chains: readonly Chain[], endpoint: Endpoint): Middleware | undefined {
  const standing = chains.filter(({ call }) => call.site.scope.counts);
  const module = moduleOf(endpoint.route.site.scope.file.path);
  const byModule = Map.groupBy(standing, ({ call }) => moduleOf(call.path));
  const own = byModule.get(module) ?? (byModule.size === 1 ? standing : []);
  return own.toSorted((a, b) => Number(!a.reach.paths) - Number(!b.reach.paths))
    .filter(({ reach }) => reaches(reach, endpoint))
    .flatMap(({ rules }) => rules).find((rule) => reaches(rule, endpoint));
}

/** Spring Security's rules by path. Its annotations need nothing here. */
export function springSecurity(): Framework {
  const chains = new Map<Router, Chain>();
  const framework: Framework = {
    joining: "slashed",
    signs: ["HttpSecurity", "ServerHttpSecurity"],
    routerOfType: (type) =>
      type.endsWith("HttpSecurity") ? new Router(framework, "part") : undefined,
    callRouter(router, call) {
      const { name, args } = call;
      const chain = chains.get(router) ?? { call, reach: {}, rules: [] };
      chains.set(router, chain);
      if (/^authorize(?:HttpRequests|Requests|Exchange)$/.test(name)) call.invoke(args[0], router);
      else if (PICKS_REQUESTS.test(name)) chain.picked = args.length > 0 ? reachesOf(args) : [{}];
      else if (LIMITS_CHAIN.test(name)) {
        const paths = reachesOf(args).flatMap((it) => it.paths ?? []);
        // With a matcher that is code, only the rules that name their paths can be placed.
        chain.reach = { paths: paths.length > 0 ? paths : [text("/**")] };
        chain.isMatchedByCode = paths.length === 0;
      } else if (DECIDES.test(name)) {
        const picked = chain.picked?.filter((it) => it.paths || !chain.isMatchedByCode) ?? [];
        chain.rules.push(
          ...picked.flatMap((reach) => call.middleware([call.itself], { ...reach, role: "guard" })),
        );
        chain.picked = undefined;
      }
      return router;
    },
    middlewareFor: (endpoint) => [ruleFor([...chains.values()], endpoint) ?? []].flat(),
  };
  return framework;
}
