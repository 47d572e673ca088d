import assert from "node:assert/strict";
import { policy, recorded } from "../core/support.ts";
import { conceptsOf, resultOf } from "./support.ts";

const LANGUAGES = {
  mmd: {
    text: "graph TD\napi[API] -->|reads| db[Orders]\napi --> mail\nmail --> db\n",
    restyled:
      "flowchart LR\n%% why\nm[mail] ----> d(Orders)\na{API} -.-> m\na == reads ==> d\nstyle a fill:#f00\na ~~~ m\n",
    added: "db --> mail\n",
    removed: "api --> mail\n",
    broken: "api --> [oops\n",
  },
  d2: {
    text: "api: API\ndb: Orders\napi -> db: reads\napi -> mail\nmail -> db\n",
    restyled:
      'direction: right\n# why\nd <- mail\nd <--- a: "reads" { style.stroke: red }\na -> mail\na.label: API\nd: Orders { shape: cylinder }\nd -> a: { style.opacity: 0 }\n',
    added: "db -> mail\n",
    removed: "api -> mail\n",
    broken: "api: {\n",
  },
  puml: {
    text: "[API] as api\n[Orders] as db\napi --> db : reads\napi --> mail\nmail --> db\n",
    restyled:
      '\' why\nleft to right direction\ndatabase "Orders" as d #red\ncomponent API\nd <- mail\nAPI -[#blue]up-> mail\nd <--- API: reads\n',
    added: "db --> mail\n",
    removed: "api --> mail\n",
    broken: "api -->\n",
  },
};

for (const [ending, { text, restyled, added, removed, broken }] of Object.entries(LANGUAGES)) {
  const path = `docs/shop.${ending}`;

  Deno.test(`.${ending}: order, aliases, layout, styling and comments are no drift`, async () => {
    using project = await recorded({ [path]: text });
    project.write({ [path]: `\ufeff${restyled.replaceAll("\n", "\r\n")}` });
    assert.deepEqual(await project.findings(), []);
  });

  Deno.test(`.${ending}: a relabelled, added or removed line is drift at both ends`, async () => {
    using project = await recorded({ [path]: text });
    const edits = [
      [text.replace("reads", "writes"), "API", "Orders"],
      [text + added, "mail", "Orders"],
      [text.replace(removed, ""), "API", "mail"],
    ];
    for (const [edited, ...names] of edits) {
      project.write({ [path]: edited });
      assert.deepEqual(await project.findings(), names.map((name) => `drifted ${name} ${path}`));
    }
    assert.equal(await project.gate(), 1);
  });

  Deno.test(`.${ending}: a broken diagram is reported, and its facts are kept`, async () => {
    using project = await recorded({ [path]: text });
    project.write({ [path]: text + broken });
    const { findings, unreadable: [fault] } = await project.result("--fix", "--ci");
    assert.deepEqual(
      [findings, fault.path, fault.line, fault.unchecked.length],
      [[], path, text.split("\n").length, 3],
    );
  });
}

const fence = (language: string, text: string) => `\`\`\`${language}\n${text}\n\`\`\`\n`;

Deno.test("fenced blocks are found where they are drawn, with the lines of their file", async () => {
  const markdown = [
    fence("mermaid", "graph TD\n\nfirst"),
    "- In a list:\n\n  ~~~d2\n  second\n  ~~~\n",
    `<details>\n${fence("plantuml", "class third")}</details>\n`,
    `\`\`\`\`markdown\n${fence("d2", "quoted")}\`\`\`\`\n`,
    `<!--\n${fence("mermaid", "graph TD\ncommented --> out")}-->\n`,
  ].join("\n");
  const { facts } = await resultOf({ "README.md": markdown });
  assert.deepEqual(facts.map(({ name, line }) => [name, line]), [["first", 4], ["second", 10], [
    "third",
    15,
  ]]);
  const { type, extractor, source, path } = facts[0];
  assert.deepEqual([type, extractor, source, path], [
    "business_concept",
    "diagrams",
    "diagram",
    "README.md",
  ]);
});

Deno.test("a broken block hides neither its document's drift nor that of other blocks", async () => {
  const blocks = fence("mermaid", "graph TD\na --> b") + fence("d2", "c -> d: one");
  const files = policy(`The refund window is 14 days.\n\n${blocks}`);
  const [path] = Object.keys(files);
  using project = await recorded(files);
  project.edit(path, "a --> b", "a --> [");
  project.edit(path, "one", "two");
  project.edit(path, "14 days", "21 days");
  const { findings, unreadable } = await project.result();
  assert.deepEqual(
    findings.map(({ classification, extractor }) => `${classification} ${extractor}`).sort(),
    ["drifted diagrams", "drifted diagrams", "drifted documents", "drifted linker"],
  );
  assert.equal(unreadable[0].unchecked.length, 2);
});

Deno.test("other kinds and includes are passed over with a remark; a misspelt kind is a fault", async () => {
  const { facts, remarks, unreadable } = await resultOf({
    "a.mmd": 'pie\n"x": 1',
    "b.puml": "@startuml\nstart\n:work;\n@enduml\n@startmindmap\n* x\n@endmindmap",
    "c.puml": "@startuml\n!include secret.iuml\n@enduml",
    "secret.iuml": "class Secret",
    "d.d2": "...@other",
    "e.mmd": "flowchrat TD\na --> b",
  });
  assert.deepEqual([facts, unreadable.map(({ path }) => path)], [[], ["e.mmd"]]);
  assert.deepEqual(remarks, [
    'Passed over Mermaid diagrams of the kind "pie": a.mmd:1',
    'Passed over PlantUML diagrams of the kind "activity": b.puml:1',
    'Passed over PlantUML diagrams of the kind "mindmap": b.puml:5',
    "Passed over PlantUML includes (each file is read alone): c.puml:2",
    "Passed over D2 imports (each file is read alone): d.d2:1",
  ]);
});

Deno.test("a long label is cut for the name, and still counts in full", async () => {
  const [first, second] = await Promise.all(
    ["one", "two"].map((end) => conceptsOf("d2", `a: ${"word ".repeat(40)}${end}`)),
  );
  assert.equal(first[0].indexOf(" = "), 120);
  assert.notDeepEqual(first, second);
});
