import { serveAnalysis } from "./analyse.ts";
import { outlineOf } from "./outline.ts";

serveAnalysis(outlineOf);
