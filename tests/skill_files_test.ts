import assert from "node:assert/strict";
import { fromMarkdown } from "mdast-util-from-markdown";
import { z } from "zod";
import { allCommands } from "../cli/about.ts";
import { SKILLS } from "../cli/skills.ts";
import { parseCommand } from "../lib/command/parse.ts";
import { longName } from "../lib/command/spec.ts";
import { splitFrontMatter } from "../lib/markdown/front_matter.ts";
import { parseYaml } from "../lib/yaml.ts";
import { TOOLS } from "../skills/knowl/mcp/tools/table.ts";
import { repoPath } from "./support/run.ts";

/** The rules of the Agent Skills specification. */
const FRONT_MATTER = z.strictObject({
  name: z.string().max(64).regex(/^[a-z0-9]+(-[a-z0-9]+)*$/),
  description: z.string().trim().min(1).max(1024),
  license: z.string().optional(),
  compatibility: z.string().min(1).max(500).optional(),
  metadata: z.record(z.string(), z.string()).optional(),
  "allowed-tools": z.string().optional(),
});
/** It advises 500 lines and 5,000 tokens, and a token is at least three characters of prose. */
const MOST = { lines: 500, characters: 15_000 };

const COMMANDS = await allCommands();

function nodesIn(node) {
  return [node, ...(node.children ?? []).flatMap(nodesIn)];
}

/** The arguments of each `lorekit` command in some code, once for each choice in `[a|b]`. */
function commandLines(code: string): string[][] {
  const lines = code.replaceAll("\\\n", " ").replaceAll("\\|", "|").split("\n");
  return lines.flatMap((line) => line.replace(/(^|\s)#.*/, "").split(/ (?:\||&&) /))
    .flatMap((command) => {
      const [whole, choices] = /\[(-[^\]]+)\]/.exec(command) ?? [];
      return whole ? choices.split("|").map((choice) => command.replace(whole, choice)) : [command];
    })
    .map((command) => command.replace(/ [<>] \S+/g, "").match(/"[^"]*"|'[^']*'|\S+/g) ?? [])
    .filter(([program, ...args]) => program === "lorekit" && args.length > 0)
    .map(([, ...args]) => args.map((word) => word.replace(/^(["'])(.*)\1$/, "$2")));
}

function flagsOf(spec): string[] {
  return [...(spec.options ?? []).map(longName), ...(spec.commands ?? []).flatMap(flagsOf)];
}

for (const name of SKILLS.keys()) {
  const text = Deno.readTextFileSync(repoPath(`skills/${name}/SKILL.md`));
  const { yaml, body } = splitFrontMatter(text)!;
  const nodes = nodesIn(fromMarkdown(body));
  const code: string[] = nodes.filter(({ type }) => /code$/i.test(type)).map(({ value }) => value);

  Deno.test(`${name}'s SKILL.md obeys the Agent Skills rules`, () => {
    assert.equal(FRONT_MATTER.parse(parseYaml(yaml, { label: name }).value).name, name);
    assert.ok(text.split("\n").length < MOST.lines && text.length < MOST.characters);
    // A skill's folder is copied into other projects, so a link must stay within it.
    for (const { url } of nodes.filter(({ type, url }) => type === "link" && !URL.canParse(url))) {
      assert.doesNotMatch(url, /^\.\.|^\/|\/.*\//);
      Deno.statSync(repoPath(`skills/${name}/${url}`));
    }
  });

  Deno.test(`every command, flag and tool in ${name}'s SKILL.md exists`, () => {
    const shown = code.flatMap(commandLines);
    assert.ok(shown.some(([command]) => command === name));
    for (const [command, ...args] of shown) {
      const spec = COMMANDS.find(({ name }) => name === command);
      assert.ok(spec, `lorekit has no command "${command}"`);
      assert.doesNotThrow(() => parseCommand(spec, args), `lorekit ${command} ${args.join(" ")}`);
    }
    const flags = flagsOf(COMMANDS.find((spec) => spec.name === name));
    const named = code.flatMap((span) => /^--([\w-]+)/.exec(span)?.[1] ?? []);
    assert.deepEqual(named.filter((flag) => !flags.includes(flag)), []);
    const tools = TOOLS.map(({ listed }) => listed.name);
    assert.deepEqual(code.filter((span) => /^knowl_\w+$/.test(span) && !tools.includes(span)), []);
  });
}
