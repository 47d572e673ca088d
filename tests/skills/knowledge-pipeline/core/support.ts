import assert from "node:assert/strict";
import { skill } from "../../../../skills/knowledge-pipeline/command.ts";
import { TempProject } from "../../../support/project.ts";
import { runInProcess } from "../../../support/run.ts";

export const GRAPH = ".harness/knowledge/graph.jsonl";

/** Three domains with a mounted router, a schema, constants and a test. */
export const SHOP = {
  "src/app.ts": `import express from "express";
import { orders } from "./orders/routes";
const app = express();
app.use("/api/orders", orders);
`,
  "src/orders/routes.ts": `import { Router } from "express";
export const orders = Router();
orders.get("/:id", (req, res) => res.json({}));
orders.post("/", (req, res) => res.json({}));
`,
  "src/accounts/schema.ts": `import { z } from "zod";
export const signUp = z.object({ password: z.string().min(12) });
`,
  "src/payments/refunds.ts": `export const REFUND_WINDOW_DAYS = 30;
export const MAX_REFUND_CENTS = 5000;
`,
  "src/payments/refunds.test.ts": `describe("refunds", () => {
  it("close after the window", () => {});
});
`,
};

export const WINDOW = "business_term:payments:refund-window-days";

export function policy(sentence: string) {
  const head = "---\ntype: business_rule\ndomain: payments\n---\n\n# Refund policy\n\n";
  return { "docs/knowledge/payments/refunds.md": `${head}${sentence}\n` };
}

/** A temporary project that runs the command on itself. */
export class Project extends TempProject {
  run(args: string[] = [], answers?: string[]) {
    return runInProcess(skill, args, { cwd: this.root, answers });
  }

  /** The JSON result of a run that must succeed. */
  async result(...args: string[]) {
    const outcome = await this.run([...args, "--json"]);
    assert.equal(outcome.code, 0, outcome.stderr);
    return outcome.json;
  }

  /** Each finding as `classification name path`. */
  async findings(...args: string[]) {
    const { findings } = await this.result(...args);
    return findings.map(({ classification, name, path }) => `${classification} ${name} ${path}`);
  }

  async gate(...args: string[]) {
    return (await this.run(["--ci", "--drift-check", ...args])).code;
  }

  move(from: string, to: string) {
    this.write({ [to]: this.read(from) });
    this.remove(from);
  }
}

/** A project whose graph has just been created. */
export async function recorded(files: Record<string, string> = SHOP) {
  const project = new Project(files);
  await project.result("--fix", "--ci");
  return project;
}
