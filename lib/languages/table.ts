import type { LanguageFamily } from "../syntax/languages.ts";
import type { Dialect } from "./dialect.ts";
import { go } from "./go/mod.ts";
import { java } from "./java/mod.ts";
import { javascript } from "./javascript/mod.ts";
import { python } from "./python/mod.ts";
import { rust } from "./rust/mod.ts";

/** The rules of each family of languages. */
export const DIALECTS: Record<LanguageFamily, Dialect> = { javascript, python, go, java, rust };
