/**
 * Runs all five skills through a built `lorekit`, with no network beyond loopback.
 *
 *     deno run -A scripts/smoke_test.ts dist/lorekit
 *     deno run -A scripts/smoke_test.ts deno run -A "$PWD/cli/binary.ts"
 * @module
 */

import assert from "node:assert/strict";
import { join, resolve } from "node:path";

/** Enough files that parsing is spread over workers, which a build must have embedded. */
const SOURCE_FILES = 200;

const [program, ...prefix] = Deno.args;
const project = Deno.realPathSync(Deno.makeTempDirSync());
const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen: () => {} }, reply);
const origin = `http://127.0.0.1:${server.addr.port}`;

function reply({ url }: Request): Response {
  if (!url.endsWith("/page")) return Response.json({ message: "Not Found" }, { status: 404 });
  const html = "<title>Refunds</title><main><h1>Refunds</h1><p>Thirty days.</p></main>";
  return new Response(html, { headers: { "content-type": "text/html" } });
}

async function expect(args: string[], expected: { code: number; output: RegExp }): Promise<void> {
  const { code, stdout } = await new Deno.Command(
    /[\\/]/.test(program) ? resolve(program) : program,
    {
      args: [...prefix, ...args],
      cwd: project,
      env: {
        GITHUB_API_URL: origin,
        GITHUB_GRAPHQL_URL: origin,
        GITHUB_TOKEN: "none",
        TAVILY_API_KEY: "",
      },
      stderr: "inherit",
    },
  ).output();
  assert.equal(code, expected.code, `lorekit ${args.join(" ")}`);
  assert.match(new TextDecoder().decode(stdout), expected.output);
  console.log(`ok  lorekit ${args.join(" ")}`);
}

function write(name: string, text: string): void {
  Deno.writeTextFileSync(join(project, name), text);
}

try {
  for (let index = 0; index < SOURCE_FILES; index++) {
    write(`rule${index}.ts`, `export const MAX_ITEMS_${index} = ${index};\n`.padEnd(4000, "\n"));
  }
  write("refund.py", "REFUND_WINDOW_DAYS = 30\n");
  write("flow.mmd", "flowchart LR\n  Cart --> Checkout\n");
  await expect(["knowledge-pipeline", "--fix", "--ci", "--json"], { code: 0, output: /Checkout/ });
  write("refund.py", "REFUND_WINDOW_DAYS = 14\n");
  await expect(["knowledge-pipeline", "--ci", "--drift-check"], {
    code: 1,
    output: /refund\.py:1/,
  });

  await expect(["knowl", "init"], { code: 0, output: /\.knowl/ });
  await expect(["knowl", "index-code", "--json"], { code: 0, output: /201/ });
  await expect(["knowl", "symbols", "refund.py"], { code: 0, output: /REFUND_WINDOW_DAYS/ });

  await expect(["collect-evidence", "1", "--repo", "a/b"], { code: 1, output: /"pull_request"/ });

  const page = `${origin}/page`;
  await expect(["gather", page, "--allow-private", page, "--json"], { code: 0, output: /\.md"/ });
  await expect(["gather", "--local", "refund window", "--json"], { code: 0, output: /refund\.py/ });

  write("review.md", "### Comment 1.1.1\n\nPlease rename this to total.\n");
  await expect(["organized-feedback", "review.md", "--output", "todo.md", "--json"], {
    code: 0,
    output: /request-for-change/,
  });

  await expect(["setup", "claude"], { code: 0, output: /SKILL\.md|skills/ });
} finally {
  await server.shutdown();
  Deno.removeSync(project, { recursive: true });
}
