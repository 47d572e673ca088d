import assert from "node:assert/strict";
import { adf, FakeConfluence } from "../../../support/fake_atlassian.ts";
import { ConnectedProject } from "./support.ts";

const SPACE = { confluence: { spaceKey: "ENG" } };
const node = (type: string, ...content: (string | object)[]) => ({
  type,
  content: adf(...content).content,
});
const text = (text: string, mark?: string) => ({
  type: "text",
  text,
  marks: mark && [{ type: mark }],
});

Deno.test("claims come from lists, tables and panels, not from code or struck text", async () => {
  await using wiki = new FakeConfluence();
  const row = (cell: string, ...texts: string[]) =>
    node("tableRow", ...texts.map((t) => node(cell, t)));
  const link = wiki.put(
    "1",
    "Billing",
    adf(
      node("bulletList", node("listItem", "The late fee is 5%.")),
      node(
        "table",
        row("tableHeader", "Setting", "Value"),
        row("tableCell", "Session timeout", "20 minutes"),
      ),
      node("table", row("tableCell", "Trial period", "7 days")),
      node("panel", "The settlement SLA is 24 hours."),
      node("codeBlock", text("The retry delay is 3 seconds.")),
      node(
        "paragraph",
        text("The refund window is "),
        text("10 days", "strike"),
        text(" "),
        text("14 days", "strong"),
      ),
    ),
  );
  using project = new ConnectedProject(SPACE, wiki.env);
  const values = ["14 days", "20 minutes", "24 hours", "5%", "7 days"];
  assert.deepEqual(await project.claims(), values.map((value) => `${value} ${link}`));
});

Deno.test("a later run fetches only edited pages, and sees a deleted one", async () => {
  await using wiki = new FakeConfluence();
  const links = [
    "The late fee is 5%.",
    "The trial period is 7 days.",
    "The grace period is 3 days.",
  ]
    .map((sentence, id) => wiki.put(`${id}`, "Billing", adf(sentence)));
  using project = new ConnectedProject(SPACE, wiki.env);
  assert.equal((await project.claims("--fix", "--ci")).length, 3);
  wiki.requests.length = 0;
  wiki.put("2", "Billing", adf("The grace period is 4 days."));
  wiki.pages.delete("0");
  assert.deepEqual(await project.changes(), [`drifted ${links[2]}`, `stale ${links[0]}`]);
  const withText = wiki.received(({ url }) => url.searchParams.has("body-format"));
  assert.deepEqual(withText.map(({ path }) => path), ["/wiki/api/v2/pages/2"]);
});

Deno.test("a space that the token cannot see is a failure, not an empty space", async () => {
  await using wiki = new FakeConfluence();
  wiki.put("1", "Billing", adf("The late fee is 5%."));
  using project = new ConnectedProject(SPACE, wiki.env);
  await project.result("--fix", "--ci");
  wiki.override("/spaces", () => Response.json({ results: [] }));
  const { code, stdout, stderr } = await project.run(["--drift-check"]);
  assert.equal(code, 0);
  assert.match(stderr, /confluence: .*no space "ENG"; 1 fact not checked/);
  assert.match(stdout, /Connectors skipped: confluence/);
});

Deno.test("through the gateway for scoped tokens, claims link to the site", async () => {
  await using wiki = new FakeConfluence();
  const link = wiki.put("1", "Fees", adf("The late fee is 5%."));
  const env = { ...wiki.env, CONFLUENCE_BASE_URL: wiki.gateway };
  using project = new ConnectedProject({ confluence: { spaceKey: "ENG" } }, env);
  assert.deepEqual(await project.claims(), [`5% ${link}`]);
});
