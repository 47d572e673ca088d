import type { Tool } from "../tool.ts";
import { impact } from "./impact.ts";
import * as reading from "./reading.ts";
import * as writing from "./writing.ts";

/** A host puts every tool into each request to its model: keep to 10, in 8,000 characters. */
export const TOOLS: readonly Tool[] = [
  reading.query,
  reading.about,
  reading.show,
  reading.status,
  reading.symbols,
  writing.store,
  writing.update,
  writing.reviewed,
  writing.feedback,
  impact,
];
