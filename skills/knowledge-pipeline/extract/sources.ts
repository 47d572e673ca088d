import { diagrams } from "./diagrams/source.ts";
import { documents } from "./documents/source.ts";
import type { FileSource } from "./source.ts";

/** Every source of facts that reads project files other than code. */
export const FILE_SOURCES: readonly FileSource[] = [diagrams, documents];
