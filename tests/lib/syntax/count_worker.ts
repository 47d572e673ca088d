import { serveAnalysis } from "../../../lib/syntax/analyse.ts";
import { countStatements } from "./count_statements.ts";

serveAnalysis(countStatements);
