import type { Consulted } from "../cache/consulted.ts";
import type { SyntaxDamage } from "./code/syntax_damage.ts";
import type { SkippedPath } from "../result.ts";
import type { Harvest, Unreadable } from "./source.ts";

/** What all sources together found in one inventory. */
export interface Extraction extends Harvest {
  /** Paths with no text to read, such as links. They matter only if the graph has facts there. */
  opaque: Unreadable[];
  /** Source files that parsed only in part. */
  damaged: Map<string, SyntaxDamage>;
  /** Files such as `tsconfig.json` that do not parse, so that imports below them may be lost. */
  brokenSettings: Unreadable[];
  skipped: SkippedPath[];
  consulted: Consulted;
  /** Whether it rests on a connector or a passing failure, so that it must not be cached. */
  mayDifferNextTime: boolean;
}
