import type { UnanalysedKind } from "../../../../lib/syntax/analyse.ts";
import type { scan as scanConstants } from "./constants/scan.ts";
import type { scan as scanRoutes } from "./routes/scan.ts";
import type { SyntaxDamage } from "./syntax_damage.ts";
import type { scan as scanTests } from "./tests/scan.ts";
import type { scan as scanValidation } from "./validation/scan.ts";

/** Each extractor's notes on one file. */
export interface Notes {
  routes?: ReturnType<typeof scanRoutes>;
  validation?: ReturnType<typeof scanValidation>;
  constants?: ReturnType<typeof scanConstants>;
  tests?: ReturnType<typeof scanTests>;
}

/** All that is kept of one source file. It is plain JSON, since it is cached. */
export interface FileScan {
  notes?: Notes;
  damage?: SyntaxDamage;
  /** Why there are no notes. */
  unreadable?: { reason: string; line?: number; kind?: UnanalysedKind };
}
