import assert from "node:assert/strict";
import { LAUNCHER_NAMES, lorekit } from "../../../support/run.ts";
import { TempProject } from "../../../support/project.ts";
import { reads } from "./support.ts";

const KINDS: Record<string, [string, ...string[]]> = {
  "a flowchart, by the labels a reader sees": [
    `---
title: Orders
---
%%{init: {"theme": "dark"}}%%
flowchart LR
  subgraph back [Back end]
    api["fa:fa-server Order<br/>API"] -->|writes| db[("<b>Orders</b> #amp; more")]
  end
  web <--> api
  web ~~~ db`,
    "Order API = --> Orders & more: writes; <--> web; in Back end",
    "Orders & more = <-- Order API: writes; in Back end",
    "web = <--> Order API",
  ],
  "a sequence, with replies and conditions": [
    "sequenceDiagram\nactor U as User\nU->>Shop: pay\nU->>Shop: pay\nalt paid\nShop-->>U: ok\nelse late\nShop-)U: mail\nend",
    "User = --> Shop: pay (2 times); <.. Shop: ok [paid]; <<-- Shop: mail [late]",
    "Shop = -->> User: mail [late]; ..> User: ok [paid]; <-- User: pay (2 times)",
  ],
  "classes": [
    'classDiagram\nclass Order {\n+int total\n+pay(card) bool\n}\nOrder "1" *-- "many" Line : has\nPayable <|.. Order',
    'Order = "1" *-- "many" Line: has; ..|> Payable; has +int total; has +pay(card) bool',
    'Line = "many" --* "1" Order: has',
    "Payable = <|.. Order",
  ],
  "tables": [
    "erDiagram\nCUSTOMER ||--o{ ORDER : places\nORDER {\nint id PK\n}",
    'CUSTOMER = "1" -- "0..*" ORDER: places',
    'ORDER = "0..*" -- "1" CUSTOMER: places; has id: int PK',
  ],
  "states": [
    'stateDiagram-v2\nstate "In review" as R\n[*] --> R\nR --> Done : approve\nstate Done {\nPaid --> [*]\n}',
    "In review = --> Done: approve; <-- [*]",
    "Done = <-- In review: approve",
    "Paid = --> [*]; in Done",
  ],
  "C4": [
    'C4Container\nPerson(u, "Buyer")\nSystem_Boundary(b, "Shop") {\nContainer(a, "API", "Go", "Takes orders")\n}\nRel_Back(a, u, "calls", "HTTPS")',
    "Buyer = --> API: calls [HTTPS]",
    "API = <-- Buyer: calls [HTTPS]; has Takes orders; has [Go]; in Shop",
  ],
};

reads("mmd", KINDS);
reads("mermaid", {
  "a line between two subgraphs makes them concepts": [
    "graph TD\nsubgraph A\nx\nend\nsubgraph B\ny\nend\nA --> B",
    ...["A = --> B", "B = <-- A", "x = in A", "y = in B"],
  ],
  "a file saved with its fence": ["```mermaid\ngraph TD\na --> b\n```\n", "a = --> b", "b = <-- a"],
});

for (const launcher of LAUNCHER_NAMES) {
  Deno.test(`every parser loads in the sandbox of the ${launcher} launcher`, async () => {
    const cases = Object.values(KINDS);
    using project = new TempProject({
      "design.md": cases.map(([text]) => `\`\`\`mermaid\n${text}\n\`\`\`\n`).join("\n"),
      "a.d2": "Store",
      "b.puml": "@startuml\nclass Right\n@enduml",
    });
    const args = ["knowledge-pipeline", "--no-write", "--json"];
    const { json, stderr } = await lorekit(args, { cwd: project.root, launcher });
    assert.deepEqual([json.facts.length, stderr], [cases.flat().length - cases.length + 2, ""]);
  });
}
