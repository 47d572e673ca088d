/** The questions of `init`. All are settled before anything is written. */

import type { Invocation } from "../../lib/command/invocation.ts";
import { DecisionNeededError, InputError } from "../../lib/errors.ts";
import { counted } from "../../lib/terminal/text.ts";
import { hostsUsedIn } from "../../skills/knowl/hook/hosts/installed.ts";
import { HOSTS } from "../../skills/knowl/hook/hosts/table.ts";
import type { SkillRunner } from "../skill_runner.ts";
import { actionOf, wantsWorkflow } from "./workflow.ts";

/** What to do beside recording facts and setting up knowl. */
export interface Choices {
  /** How many atoms can be drafted, and which of them to store. */
  drafts: { found: number; store: string };
  hosts: string[];
  /** Where a new workflow finds lorekit; absent for no workflow. */
  action?: string;
}

/** @throws {DecisionNeededError} If a question has no flag, and there is nobody to ask. */
export async function choicesOf(invocation: Invocation, skills: SkillRunner): Promise<Choices> {
  const { root, io } = skills;
  // A walk through the drafts would mix its text with the JSON.
  const ask = invocation.has("json") ? undefined : io.ask;
  async function agrees(question: string, flag: string): Promise<boolean> {
    if (invocation.has("yes")) return true;
    if (!ask) throw new DecisionNeededError(`${question} Answer with ${flag}, or give --yes`);
    return /^(y(es)?)?$/i.test(await ask(`${question} [Y/n]`) ?? "n");
  }

  const action = actionOf(invocation.value("action"));
  const used = hostsUsedIn(root);
  const hosts = namedHosts(invocation) ??
    (used.length > 0 && await agrees(`Set up ${used.join(", ")}?`, "--hosts") ? used : []);
  const hasWorkflow = invocation.has("workflow")
    ? invocation.value("workflow") === "yes"
    : wantsWorkflow(root) && await agrees("Check pull requests on GitHub?", "--workflow");

  const found = (await skills.json<{ drafts: unknown[] }>("knowl", "propose")).drafts.length;
  const question = `Review ${counted(found, "atom")} drafted from your documents?`;
  const store = invocation.value("drafts") ??
    (found > 0 && !invocation.has("yes") && await agrees(question, "--drafts") ? "review" : "none");
  if (store === "review" && !ask) {
    throw new DecisionNeededError("Reviewing drafts needs a terminal: give --drafts all or none");
  }
  return { drafts: { found, store }, hosts, action: hasWorkflow ? action : undefined };
}

function namedHosts(invocation: Invocation): string[] | undefined {
  const named = invocation.value("hosts")?.split(",").map((name) => name.trim());
  const known = [...HOSTS.keys()];
  const unknown = named?.find((name) => name !== "none" && !known.includes(name));
  if (unknown === undefined) return named?.filter((name) => name !== "none");
  throw new InputError(`Cannot use --hosts "${unknown}": expected none, or ${known.join(", ")}`);
}
