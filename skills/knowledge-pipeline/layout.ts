/** Where the pipeline keeps its files, relative to the project. */

export const CONFIG_FILE = "harness.config.json";
export const KNOWLEDGE_FOLDER = ".harness/knowledge";
export const GRAPH_FILE = `${KNOWLEDGE_FOLDER}/graph.jsonl`;
export const GAPS_FILE = `${KNOWLEDGE_FOLDER}/gaps.md`;
export const STAGED_FILE = `${KNOWLEDGE_FOLDER}/staged/pipeline-staged.jsonl`;
export const EXTRACTED_FOLDER = `${KNOWLEDGE_FOLDER}/extracted`;
export const CACHE_FOLDER = `${KNOWLEDGE_FOLDER}/cache`;
export const LOCK_FILE = `${KNOWLEDGE_FOLDER}/.lock`;
export const IGNORE_FILE = `${KNOWLEDGE_FOLDER}/.gitignore`;
/** The graph that Harness itself stores, which is only ever read. */
export const HARNESS_GRAPH_FOLDER = ".harness/graph";
