import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DiagramError } from "../../../../skills/knowledge-pipeline/extract/diagrams/diagram.ts";
import { factsOf } from "../../../../skills/knowledge-pipeline/extract/diagrams/facts.ts";
import { formatOfFile } from "../../../../skills/knowledge-pipeline/extract/diagrams/formats.ts";
import { resultOf } from "./support.ts";

const COMMON = ["\n", "\n", "\n", " ", " ", "a", "b", "é", ..."{}[]():;.*\"'|\\#$&<>-_,"];
const TOKENS = {
  "x.d2":
    "->,<-,--,a -> b,a: {,(a -> b)[0],null,vars,${a},...${a},**,layers,steps,shape: sql_table,&leaf: true,|md",
  "x.puml":
    "-->,<|..,class ,package a {,state , as ,note ,end note,alt ,end,return,!define a ,!procedure ,Rel(,Person(,/',[*],box ,@enduml",
  "x.mmd": "-->,subgraph a,end,%%{,---,[*],->>,state a {,class a,Rel(,||--o{",
};
const HEADERS = [
  "graph TD",
  "sequenceDiagram",
  "classDiagram",
  "erDiagram",
  "stateDiagram",
  "C4Context",
];

for (const [path, own] of Object.entries(TOKENS)) {
  Deno.test(`${path}: any text gives facts on its own lines, or a fault`, async () => {
    const header = fc.constantFrom(...path === "x.mmd" ? HEADERS : [""]);
    const tokens = fc.array(fc.constantFrom(...COMMON, ...own.split(",")), { maxLength: 14 });
    let readable = 0;
    const property = fc.asyncProperty(header, tokens, async (first, rest) => {
      const text = `${first}\n${rest.join("")}`;
      const assertInText = (line: number) =>
        assert.ok(line >= 1 && line <= text.split("\n").length);
      try {
        const { diagrams } = await formatOfFile(path)!.read(text);
        const facts = diagrams.flatMap((diagram) => factsOf(diagram, { path, firstLine: 1 }));
        for (const { name, content, line } of facts) {
          assert.ok(name.trim() !== "" && !`${name}${content}`.includes("\n"));
          assertInText(line);
        }
        readable += Number(facts.length > 0);
      } catch (error) {
        if (!(error instanceof DiagramError)) throw error;
        assertInText(error.line);
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 4000 });
    assert.ok(readable > 50, `Only ${readable} texts had facts`);
  });
}

Deno.test("what is too deep, too long or grows without end is refused", async () => {
  const names = Array.from({ length: 200 }, (_, n) => `n${n}`).join("\n");
  const files = {
    "deep.d2": "a: {".repeat(5000),
    "dotted.d2": `${"a.".repeat(5000)}a`,
    "list.d2": `a: ${"[".repeat(5000)}`,
    "spread.d2": "vars: { v: { ...${v}; ...${v} } }\n...${v}",
    "all.d2": `${names}\n* -> *`,
    "nested.d2": `a\n**: { x; **: { y; **: { z; **: { ${names} } } } }\n${names}`,
    "big.d2": "# padding\n".repeat(110_000),
    "deep.puml": "package a {\n".repeat(5000),
    "alt.puml": "alt\n".repeat(5000),
    "long.puml": `a --> b : ${"x".repeat(6000)}`,
    "macro.puml": `!procedure m()\n${"m()\n".repeat(50)}!endprocedure\nm()`,
    "deep.mmd": `graph TD\n${"subgraph a\n".repeat(5000)}${"end\n".repeat(5000)}`,
  };
  const { facts, unreadable } = await resultOf(files);
  assert.deepEqual([facts, unreadable.map(({ path }) => path)], [[], Object.keys(files).sort()]);
  for (const { path, reason } of unreadable) assert.match(reason, /limit|past|deep/, path);
});
