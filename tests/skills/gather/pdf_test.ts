import assert from "node:assert/strict";
import { TempProject } from "../../support/project.ts";
import { confirmed, pdf, run, Site, typed } from "./_support.ts";

const at = (x: number, y: number, text: string) => `BT /F 10 Tf ${x} ${y} Td (${text}) Tj ET\n`;

async function gathered(stream: string, parts?: Parameters<typeof pdf>[1]) {
  using project = new TempProject();
  const file = pdf(new TextEncoder().encode(stream), parts);
  await using site = new Site({ "/it": () => typed("application/pdf", file) });
  const [{ output, notes }] =
    (await run(project, [...confirmed(site.url("/it")), "--json"])).json.results;
  return { text: project.read(output).split("<!-- page 1 -->\n\n")[1].trimEnd(), notes };
}

Deno.test("exponents and indices in a PDF stay apart from their numbers", async () => {
  const shifted = (rise: number, text: string) => `/F 6 Tf ${rise} Ts (${text}) Tj 0 Ts /F 10 Tf`;
  const { text } = await gathered(
    `BT /F 10 Tf 50 700 Td (2) Tj ${shifted(4, "32")} ( of H) Tj ${shifted(-2, "2")} (O) Tj ET`,
  );
  assert.equal(text, "2<sup>32</sup> of H<sub>2</sub>O");
});

Deno.test("a table in a PDF keeps each value in its column, in whatever order it is drawn", async () => {
  const rows = [["Plan", "Seats", "Price"], ["Free", "", "0"], ["Team", "25", ""]];
  const cells = rows.flatMap((row, y) => row.map((text, x) => ({ x, y, text })));
  for (const order of [cells, cells.toSorted((a, b) => a.x - b.x)]) {
    const { text } = await gathered(
      order.map(({ x, y, text }) => at(50 + x * 90, 700 - y * 14, text)).join(""),
    );
    assert.equal(
      text,
      "| Plan | Seats | Price |\n| --- | --- | --- |\n| Free |  | 0 |\n| Team | 25 |  |",
    );
  }
});

Deno.test("two columns of prose in a PDF are read one after the other", async () => {
  const lines = [1, 2, 3, 4].map((number) => `Line ${number} of some running text`);
  const { text } = await gathered(
    lines.map((line, n) => at(n < 2 ? 50 : 300, 700 - n % 2 * 12, line)).join(""),
  );
  assert.equal(text, lines.join("\n"));
});

Deno.test("a font that names one of Adobe's character maps is read", async () => {
  const font =
    "/Subtype/Type0/BaseFont/M/Encoding/90ms-RKSJ-H/DescendantFonts[<</Subtype/CIDFontType0/BaseFont/M" +
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>/FontDescriptor<</FontName/M/Flags 6>>>>]";
  assert.equal(
    (await gathered("BT /F 10 Tf 50 700 Td <93fa967b8cea> Tj ET", { font })).text,
    "日本語",
  );
});

Deno.test("the filled fields and the links of a PDF follow its text", async () => {
  const annotations = "<</Subtype/Widget/FT/Tx/T(Branch)/V(North)/Rect[0 0 9 9]>>" +
    "<</Subtype/Link/Rect[0 0 9 9]/A<</S/URI/URI(https://site.example/rules)>>>>";
  const { text } = await gathered(at(50, 700, "Form"), { annotations });
  assert.equal(text, "Form\n\n- Link: https://site.example/rules\n- Field Branch: North");
});
