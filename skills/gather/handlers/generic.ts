/** Any URL that no service claims. */

import { serviceAccess } from "../../../lib/services/endpoints.ts";
import { withoutSecrets } from "../secrets.ts";
import type { Handler } from "./handler.ts";

export const generic: Handler = {
  name: "generic",
  access: (env) => ({ env: serviceAccess(["tavily"], env).env, net: "any" }),
  // A fragment is a place within the page, except where an application routes by it.
  identify: (url) => withoutSecrets(url).replace(/#(?![/!]).*/, ""),
  read: async (url, context) => (await import("../web/read.ts")).readWebPage(url, context),
};
