import { serveAnalysis } from "../../../../lib/syntax/analyse.ts";
import { scanFile } from "./scan.ts";

serveAnalysis(scanFile);
