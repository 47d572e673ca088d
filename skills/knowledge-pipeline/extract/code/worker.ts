import { serveAnalysis } from "../../../../lib/syntax/analyse.ts";
import { scanFile } from "./scan_file.ts";

serveAnalysis(scanFile);
