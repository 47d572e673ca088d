/** Google Docs, Slides and Sheets, through their anonymous export links. */

import { serviceAccess } from "../../../lib/services/endpoints.ts";
import { formatOf, parseGoogleLink } from "../google/link.ts";
import type { Handler } from "./handler.ts";

export const google: Handler = {
  name: "google",
  folderVariable: "CWF_GATHER_GOOGLE_OUTPUT_DIR",
  access(env) {
    const { env: variables, net } = serviceAccess(["google"], env);
    return { env: variables, net: [...net, "*.googleusercontent.com:443"] };
  },
  identify(url, { format }) {
    const link = parseGoogleLink(url);
    return link && [link.type, link.id, link.tab, formatOf(link, format)].join("/");
  },
  async read(url, context) {
    const { exportFile } = await import("../google/export.ts");
    return await exportFile(parseGoogleLink(url)!, context);
  },
};
