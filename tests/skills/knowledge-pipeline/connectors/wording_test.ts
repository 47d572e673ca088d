import assert from "node:assert/strict";
import { FakeSlack } from "../../../support/fake_slack.ts";
import { ConnectedProject, daysAgo } from "./support.ts";

const WINDOW = ["refund window: 14 days"];
const SAID: [message: string, claims: string[]][] = [
  ["hey team - legal says the refund window is 14 days, don't tell Acme", WINDOW],
  ["Sales told me Acme is churning so the refund window is 14 days", WINDOW],
  ["We agreed with Acme's lawyers that the refund window is 14 days.", WINDOW],
  ["The refund window is 14 days because Acme sued us.", WINDOW],
  ["Acme is leaving\nthe refund window is 14 days\nkeep it quiet", WINDOW],
  ["The refund window is 14 days, so Acme gets nothing.", WINDOW],
  ["For trial plans, the refund window is 7 days.", ["trial plans refund window: 7 days"]],
  ["Exports must be encrypted because Acme leaked one.", [
    "Exports encrypted: Exports must be encrypted",
  ]],
  ["We never agreed that the refund window is 14 days.", []],
  ["Who said the refund window is 14 days?", []],
  ["My salary is $95,000", []],
  ["I'll be back in 20 minutes", []],
  ["I must leave early, the kid is sick", []],
];

Deno.test("a claim keeps the rule, without who said it or why, and nothing personal", async () => {
  await using slack = new FakeSlack();
  const links = SAID.map(([text], days) =>
    slack.addThread("C1", daysAgo(days), [{ text }]).replace("acme.", "")
  );
  using project = new ConnectedProject({ slack: { channels: ["C1"] } }, slack.env);
  const { facts } = await project.result();
  const claimsAt = (link: string) =>
    facts.filter(({ path }) => path === link).map(({ name, content }) => `${name}: ${content}`);
  assert.deepEqual(SAID.map(([text], index) => [text, claimsAt(links[index])]), SAID);
});
