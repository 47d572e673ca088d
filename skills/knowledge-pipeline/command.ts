import { JSON_OPTION } from "../../lib/command/spec.ts";
import type { Skill } from "../../lib/skill.ts";
import { grant } from "./grant.ts";

/** `lorekit knowledge-pipeline`. */
export const skill: Skill = {
  command: {
    name: "knowledge-pipeline",
    summary: "List a project's business facts; catch those that drift or contradict each other",
    operands: [{ name: "[dir]", help: "the project's root (default: the current folder)" }],
    options: [
      {
        flags: "--since <ref>",
        help: "say which rules have changed since HEAD left this revision",
      },
      {
        flags: "--check-references",
        help: "list the paths, symbols and scripts that documents name and the project has lost",
      },
      {
        flags: "--fail-on <what>",
        help: "exit 1 if there is any of this; rule includes breaking",
        choices: ["breaking", "rule", "outdated", "drift", "new"],
        repeatable: true,
      },
      { flags: "--fix", help: "add new facts to the graph, remove stale ones, ask about the rest" },
      { flags: "--ci", help: "never ask" },
      { flags: "--drift-check", help: "exit 1 if the verdict is fail, or there is no graph" },
      { flags: "--domain <name>", help: "report and change one domain only" },
      {
        flags: "--accept <id|all>",
        help: "record that a fact's change is meant; all: every drifted fact",
        repeatable: true,
      },
      {
        flags: "--prefer <finding=source>",
        help: "settle a contradiction for one side: code, document, its path, 1 or 2",
        repeatable: true,
      },
      {
        flags: "--unrelated <finding>",
        help: "record that a contradiction's sides are about different things",
        repeatable: true,
      },
      { flags: "--coverage", help: "show each domain's grade and what is undocumented" },
      { flags: "--check-contradictions", help: "also show uncertain and decided contradictions" },
      { flags: "--import-harness", help: "take over the knowledge in .harness/graph" },
      { flags: "--no-write", help: "write nothing, not even caches" },
      { flags: "--config <file>", help: "the configuration (default: harness.config.json in dir)" },
      {
        flags: "--format <format>",
        help: "how to print the report",
        choices: ["text", "json", "markdown", "github", "sarif"],
      },
      { flags: "--html <file>", help: "also write the report as one web page" },
      JSON_OPTION,
    ],
    notes: `The graph is .harness/knowledge/graph.jsonl. Commit it.
The verdict is fail with any stale, drifted or contradicting finding, and warn with only new facts,
only changed tests or no graph. It describes what is left after --fix, --accept and --prefer.

Connectors run when harness.config.json has them under graph.connectors. They read JIRA_BASE_URL and
JIRA_API_KEY, SLACK_BOT_TOKEN, and CONFLUENCE_BASE_URL and CONFLUENCE_API_KEY.

Exit codes: 0 done, 1 --drift-check or --fail-on failed, 2 could not run.`,
    examples: [
      "lorekit knowledge-pipeline --since HEAD --fail-on breaking",
      "lorekit knowledge-pipeline --check-references --fail-on outdated",
      "lorekit knowledge-pipeline",
      "lorekit knowledge-pipeline --fix",
      "lorekit knowledge-pipeline --ci --drift-check --no-write --format github",
      "lorekit knowledge-pipeline --accept all --domain payments",
      "lorekit knowledge-pipeline --coverage --html knowledge.html",
    ],
  },
  grant,
  async run(invocation, io) {
    const { run } = await import("./terminal/run.ts");
    return await run(invocation, io);
  },
};
