import { serveAnalysis } from "../../../lib/syntax/analyse.ts";
import { summarise } from "./summarise.ts";

serveAnalysis(summarise);
