import assert from "node:assert/strict";
import { afterEdit, compare, testEdits } from "./support.ts";

const OPENAPI = {
  "api/openapi.yaml": `openapi: 3.0.3
security: [{ token: [] }]
paths:
  /loans/{id}:
    parameters: [{ name: id, in: path, schema: { type: string } }]
    put:
      summary: Renews a loan
      parameters:
        - { name: days, in: query, schema: { type: integer, maximum: 30 } }
      requestBody:
        content:
          application/json:
            schema:
              properties:
                note: { type: string, maxLength: 200 }
      responses:
        "200":
          content:
            application/json:
              schema: { $ref: "./schemas/loan.yaml#/Loan" }
`,
  "api/schemas/loan.yaml": `Item:
  required: [title]
  properties:
    title: { type: string }
Loan:
  allOf:
    - $ref: "#/Item"
    - properties:
        state: { type: string, enum: [open, late] }
        renews: { $ref: "#/Loan" }
`,
};

testEdits("OpenAPI", OPENAPI, [
  ["Renews a loan", "Extends a loan"],
  ["[open, late]", "[late, open]"],
  [
    "maximum: 30",
    "maximum: 14",
    "breaking: `PUT /loans/{id} days` changes its `maximum` from 30 to 14.",
  ],
  [
    "maxLength: 200",
    "maxLength: 500",
    "rule: `PUT /loans/{id} note` changes its `maxLength` from 200 to 500.",
  ],
  ["in: query,", "in: query, required: true,", "breaking: `PUT /loans/{id} days` is now required."],
  [
    "type: integer",
    "type: number",
    "rule: `PUT /loans/{id} days` now takes `number` instead of `integer`.",
  ],
  ["note: {", "why: {}\n                note: {", "rule: `PUT /loans/{id}` now accepts `why`."],
  ["  required: [title]\n", "", "breaking: `Loan.title` is no longer always returned."],
  ["[title]", "[title, state]", "rule: `Loan.state` is now always returned."],
  ["state:", "status:", "breaking: `Loan` now returns `status` instead of `state`."],
  ["open, late", "open", "breaking: `Loan.state` no longer allows `late`."],
  [
    "title: { type: string",
    "title: { nullable: true, type: string",
    "breaking: `Loan.title` now has `nullable: true`.",
  ],
  ['"200"', '"201"', "breaking: `PUT /loans/{id}` changes its `status` from 200 to 201."],
  [
    "summary:",
    "security: []\n      summary:",
    "breaking: `PUT /loans/{id}` no longer requires `token`.",
  ],
  [
    "    put:",
    "    post:",
    "breaking: `PUT /loans/{id}` is no longer offered.",
    "rule: `POST /loans/{id}` is new.",
  ],
]);

Deno.test("a change in a part of a description is placed in that part", async () => {
  const { changes: [{ path, line, kind }] } = await afterEdit(OPENAPI, "open, late", "open");
  assert.deepEqual([path, line, kind], ["api/schemas/loan.yaml", 9, "payload"]);
});

Deno.test("renaming a schema or a path's parameter changes nothing for callers", async () => {
  const renamed = Object.entries(OPENAPI).map(([path, text]) => [
    path,
    text.replaceAll("Loan", "Lending").replace("{id}", "{loan}").replace("name: id", "name: loan"),
  ]);
  assert.deepEqual((await compare(OPENAPI, Object.fromEntries(renamed))).said, []);
});

Deno.test("a description moved from Swagger 2 in JSON to OpenAPI 3 in YAML is the same", async () => {
  const swagger = JSON.stringify({
    swagger: "2.0",
    paths: {
      "/tags": {
        post: {
          parameters: [
            { name: "top", in: "query", type: "integer", minimum: 0, exclusiveMinimum: true },
            { name: "tag", in: "body", schema: { type: "string" } },
          ],
          responses: { 200: { schema: { type: "array", items: { type: "string" } } } },
        },
      },
    },
  });
  const openapi = `openapi: 3.1.0
paths:
  /tags:
    post:
      parameters: [{ name: top, in: query, schema: { type: integer, exclusiveMinimum: 0 } }]
      requestBody: { content: { application/json: { schema: { type: string } } } }
      responses:
        200: { content: { application/json: { schema: { type: array, items: { type: string } } } } }
`;
  assert.deepEqual((await compare({ "swagger.json": swagger }, { "api.yml": openapi })).said, []);
});

testEdits("GraphQL", {
  "schema.graphql": `type Query { loans(first: Int = 20): [Loan!]! @auth(role: STAFF) }
type Mutation { lend(input: Lending!): Loan }
"A loan" type Loan { id: ID!, dueAt: String, state: State }
input Lending { days: Int @constraint(max: 30) }
enum State { OPEN LATE }
`,
}, [
  ['"A loan"', '"One loan"'],
  ["dueAt: String", "dueAt: String @deprecated"],
  ["= 20", "= 50", "rule: `Query.loans.first` changes its `default` from 20 to 50."],
  ["Int = 20", "Int = 20, by: ID!", "breaking: `Query.loans` now requires `by`."],
  [" @auth(role: STAFF)", "", "breaking: `Query.loans` no longer requires `@auth(role: STAFF)`."],
  ["id: ID!", "id: ID", "breaking: `Loan.id` is no longer always returned."],
  ["dueAt: String", "dueAt: String!", "rule: `Loan.dueAt` is now always returned."],
  ["days: Int", "days: Int!", "breaking: `Lending.days` is now required."],
  ["max: 30", "max: 7", "breaking: `Lending.days` changes its `max` from 30 to 7."],
  ["OPEN LATE", "OPEN LATE LOST", "rule: `State` now allows `LOST`."],
  [", state: State }", " }\nextend type Loan { state: State }"],
]);

const PROTO = `syntax = "proto3";
package desk.v1;
service Desk {
  rpc Lend(LendRequest) returns (Loan) { option (google.api.http) = { post: "/v1/loans" }; }
}
message LendRequest {
  int32 days = 1 [(buf.validate.field).int32.lte = 30];
}
message Loan {
  // Who has it.
  string member_id = 1;
  enum State { OPEN = 0; LATE = 1; }
  State state = 2;
}
`;

testEdits("protobuf", { "desk.proto": PROTO }, [
  ["Who has it", "The borrower"],
  ["member_id = 1", "member_id = 3", "breaking: `Loan.member_id` is renumbered from 1 to 3."],
  ["LATE = 1", "LATE = 2", "breaking: `Loan.State.LATE` is renumbered from 1 to 2."],
  ["State state = 2;", "", "breaking: `Loan` no longer has `state`."],
  ["state = 2;", "state = 2; string note = 3;", "rule: `Loan` now has `note`."],
  [
    "string member",
    "repeated string member",
    "breaking: `Loan.member_id` now gives `list` instead of `string`.",
  ],
  ["lte = 30", "lte = 7", "breaking: `LendRequest.days` changes its `lte` from 30 to 7."],
  [
    "[(buf",
    "[(google.api.field_behavior) = REQUIRED, (buf",
    "breaking: `LendRequest.days` is now required.",
  ],
  [
    "/v1/loans",
    "/v2/loans",
    "breaking: `Desk.Lend` changes its `route` from `POST /v1/loans` to `POST /v2/loans`.",
  ],
]);

Deno.test("a message that is renamed or goes to another file is the same on the wire", async () => {
  const at = PROTO.indexOf("message Loan");
  const split = {
    "desk.proto": PROTO.slice(0, at),
    "loan.proto": `syntax = "proto3";\n${PROTO.slice(at)}`,
  };
  assert.deepEqual((await compare({ "desk.proto": PROTO }, split)).said, []);
  const renamed = { "desk.proto": PROTO.replaceAll("Loan", "Lending") };
  assert.deepEqual((await compare({ "desk.proto": PROTO }, renamed)).said, []);
});

Deno.test("a generated copy of a contract does not repeat its change", async () => {
  const files = (field: string) => ({
    "desk.proto": PROTO.replace("member_id", field),
    "gen/openapi.yaml": OPENAPI["api/openapi.yaml"].replace("note", field).replace(
      /\{ \$ref.*/,
      "{}",
    ),
  });
  const { changes } = await compare(files("member_id"), files("reader_id"));
  assert.deepEqual(changes.map(({ path, line }) => `${path}:${line}`), ["desk.proto:11"]);
});

Deno.test("one edit of many operations is one change", async () => {
  const schema = (args: string) => ({
    "schema.graphql": `type Query { ${[..."abcdef"].map((it) => `${it}${args}: Int`).join(" ")} }`,
  });
  assert.deepEqual((await compare(schema("(top: Int)"), schema(""))).said, [
    "breaking: `Query.a` no longer accepts `top`; the same goes for `Query.b`, `Query.c`, `Query.d` and 2 more.",
  ]);
});

for (
  const [files, from, to, where] of [
    [OPENAPI, "[open, late]", "[open, late", "api/schemas/loan.yaml"],
    [OPENAPI, OPENAPI["api/openapi.yaml"], "", "api/openapi.yaml"],
    [OPENAPI, "loan.yaml#", "lost.yaml#", "api/openapi.yaml"],
    [{ "desk.proto": PROTO }, "state = 2;", "state = ;", "desk.proto"],
    [{ "a.graphql": "type Query { a: Int }" }, "}", "", "a.graphql"],
  ] as const
) {
  Deno.test(`a broken contract is reported, and is no removal: ${where}`, async () => {
    const { said, unreadable } = await afterEdit(files, from, to);
    assert.deepEqual([said, [...new Set(unreadable.map(({ path }) => path))]], [[], [where]]);
    assert.ok(unreadable[0].line);
  });
}
