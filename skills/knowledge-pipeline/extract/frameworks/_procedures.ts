/** Builders that gain middleware with each `use`, as those of tRPC and of server actions do. */
import type { Call } from "../code/routes/call.ts";
import { type Middleware, Router } from "../code/routes/router.ts";
import { makingOf } from "../code/routes/values.ts";

/** The builder that gave each piece of middleware its place. */
const addedBy = new WeakMap<Middleware, Router>();

/** The builder that `builder.use(middleware)` or `builder.concat(other)` gives. */
export function extended(builder: Router, call: Call): Router {
  const made = new Router(builder.framework, "part", builder.variety);
  const [added] = call.args;
  const own = added?.kind === "router" ? middlewareOf(added) : call.middleware([added]);
  for (const each of own) if (!addedBy.has(each)) addedBy.set(each, made);
  made.middleware.push(...middlewareOf(builder), ...own);
  return made;
}

/** A builder's middleware. A function with no name takes that of the builder that it makes. */
export function middlewareOf(builder: Router): Middleware[] {
  return builder.middleware.map((each) => {
    const { value } = each;
    const alias = addedBy.get(each)?.name;
    const isAnonymous = value.kind === "function" && !value.name && !value.alias &&
      !makingOf(value);
    return isAnonymous && alias ? { ...each, value: { ...value, alias } } : each;
  });
}
