import assert from "node:assert/strict";
import { afterEdit, compare, testEdits } from "./support.ts";

const PRISMA = {
  "prisma/team.prisma": `model Team {
  id    Int    @id @default(autoincrement())
  seats Int    @default(5) @map("seat_count") // How many.
  slug  String @unique @db.VarChar(40)
  plan  Plan?
  users User[]
  @@index([plan])
  @@map("teams")
}
enum Plan {
  FREE
  PRO
}
`,
  "prisma/user.prisma": `model User {
  id     Int  @id
  teamId Int
  team   Team @relation(fields: [teamId], references: [id], onDelete: Cascade)
}
`,
};

testEdits("Prisma", PRISMA, [
  ["How many", "The limit"],
  ["@@index([plan])", ""],
  ["@@index([plan])", "@@unique([plan, slug])"],
  ["seats Int", "places Int", "detail: `seats` is now called `Team.places`."],
  ["@default(5)", "@default(1)", "rule: `Team.seats` now defaults to 1 instead of 5."],
  ["Plan?", "Plan", "breaking: `Team.plan` is now required."],
  ["@unique ", "", "rule: Two `Team` records may now have the same `slug`."],
  [
    "VarChar(40)",
    "VarChar(20)",
    "breaking: `Team.slug` is now `String(20)` instead of `String(40)`.",
  ],
  ["  PRO\n", "", "breaking: `Plan` no longer allows `PRO`."],
  ["  users", "  note String?\n  users", "detail: `Team.note` is new."],
  [
    "Cascade",
    "SetNull",
    "rule: Deleting any `Team` now keeps and unlinks its `User` records: `SetNull` instead of `Cascade`.",
  ],
]);

const FIRST = {
  "db/migrations/2_items.sql": `CREATE TABLE shops (id serial PRIMARY KEY);
CREATE TABLE "items" (
  qty int NOT NULL DEFAULT 1 CHECK (qty <= 20),
  code varchar(10) UNIQUE,
  shop_id int REFERENCES shops (id) ON DELETE CASCADE
);
CREATE TYPE state AS ENUM ('new', 'sold');
CREATE POLICY own ON items USING (shop_id = current_shop());
`,
};

for (
  const [sql, ...expected] of [
    ["CREATE INDEX by_code ON items (code); UPDATE items SET qty = 2 WHERE qty = 1;"],
    ["ALTER TABLE items DROP CONSTRAINT items_code_key; CREATE UNIQUE INDEX c ON items (code);"],
    ["-- +goose Up\nSELECT 1;\n-- +goose Down\nDROP TABLE items;"],
    [
      "ALTER TABLE items RENAME COLUMN qty TO amount;",
      "detail: `qty` is now called `items.amount`.",
    ],
    [
      "ALTER TABLE ONLY public.items ALTER qty SET DEFAULT '2'::int;",
      "rule: `items.qty` now defaults to 2 instead of 1.",
    ],
    [
      "ALTER TABLE items ALTER COLUMN code SET NOT NULL;",
      "breaking: `items.code` is now required.",
    ],
    [
      "ALTER TABLE `items` MODIFY `code` varchar(10) NOT NULL COMMENT 'it\\'s';",
      "breaking: `items.code` is now required.",
    ],
    [
      "ALTER TABLE [dbo].[items] ALTER COLUMN [code] varchar(30) NULL\nGO",
      "rule: `items.code` is now `varchar(30)` instead of `varchar(10)`.",
    ],
    [
      "CREATE INDEX i ON items (qty)\nALTER TABLE items DROP code",
      "breaking: `items.code` is no longer kept.",
    ],
    ["ALTER TABLE legacy DROP COLUMN fee;", "breaking: `legacy.fee` is no longer kept."],
    ["DO $$ BEGIN ALTER TYPE state ADD VALUE 'lost'; END $$;", "rule: `state` now allows `lost`."],
    ["DROP POLICY own ON items;", "breaking: The access rule `policy own on items` is gone."],
    [
      "ALTER TABLE items DROP CONSTRAINT items_qty_check, ADD CHECK (qty <= 2);",
      "breaking: `items.qty` now must meet `qty <= 2` instead of `qty <= 20`.",
    ],
    [
      "ALTER TABLE items DROP CONSTRAINT items_shop_id_fkey, ADD FOREIGN KEY (shop_id) REFERENCES shops;",
      "breaking: Deleting any `shops` is now refused while it has `items` records: `RESTRICT` instead of `CASCADE`.",
    ],
    [
      `CREATE TABLE items_new (qty integer NOT NULL DEFAULT 1, code varchar(10), shop_id integer,
         CHECK ((qty <= 20)), UNIQUE (code), FOREIGN KEY (shop_id) REFERENCES shops ON DELETE CASCADE);
       INSERT INTO items_new SELECT * FROM items; DROP TABLE items; ALTER TABLE items_new RENAME TO items;`,
    ],
  ]
) {
  Deno.test(`a migration is told against those before it: ${sql.slice(0, 70)}`, async () => {
    const path = "db/migrations/10_next.sql";
    const { said, changes, unreadable } = await compare(FIRST, { ...FIRST, [path]: sql });
    assert.deepEqual([said, unreadable], [expected, []]);
    assert.deepEqual(changes.filter((it) => it.path !== path), []);
  });
}

Deno.test("a migration and the schema that it follows are one change", async () => {
  const before = {
    ...PRISMA,
    "prisma/migrations/1_a/migration.sql": "CREATE TABLE teams (seat_count int DEFAULT 5);",
  };
  const { changes } = await compare(before, {
    ...before,
    "prisma/team.prisma": PRISMA["prisma/team.prisma"].replace("(5)", "(9)"),
    "prisma/migrations/2_b/migration.sql": "ALTER TABLE teams ALTER seat_count SET DEFAULT 9;",
  });
  assert.deepEqual(changes.map(({ path, line, values }) => [path, line, values]), [
    ["prisma/team.prisma", 3, [{ names: ["seats", "Team"], before: 5, after: 9 }]],
  ]);
});

Deno.test("squashed migrations, seed data and the way back are no change", async () => {
  const { said } = await compare(FIRST, {
    "db/migrations/5_all.up.sql": Object.values(FIRST)[0].toLowerCase().replaceAll("\n", "\r\n\t"),
    "db/migrations/5_all.down.sql": "DROP TABLE items;",
    "db/seed.sql": "CREATE TABLE demo (id int);",
  });
  assert.deepEqual(said, []);
});

testEdits("queries", {
  "db/queries.sql": `-- name: ListLate :many
SELECT l.id FROM loans l WHERE l.due < now() - interval '3 days' AND l.open LIMIT 50;
CREATE FUNCTION fee(days int) RETURNS int AS $$ BEGIN
  IF days > 14 THEN RETURN 5; END IF; RETURN 0;
END $$ LANGUAGE plpgsql;
`,
}, [
  ["SELECT l.id", "select l.id, l.title"],
  [
    "l WHERE l.due < now() - interval '3 days' AND l.open",
    "x WHERE x.open AND x.due < NOW() - INTERVAL '3 days'",
  ],
  [" AND l.open", "", "rule: `ListLate` no longer goes by `l.open`."],
  ["LIMIT 50", "LIMIT 5", "rule: `ListLate` now goes by `limit 5` instead of `limit 50`."],
  ["> 14", "> 7", "rule: `function fee` now goes by `days > 7` instead of `days > 14`."],
]);

Deno.test("a broken schema is reported with its line, and is no removal", async () => {
  for (
    const [files, from, line, reason] of [
      [PRISMA, '"teams")\n}', 1, '"Team" is never closed'],
      [FIRST, "CASCADE\n)", 2, 'a "(" is never closed'],
    ] as const
  ) {
    const { said, unreadable } = await afterEdit(files, from, from.slice(0, -1));
    assert.deepEqual([said, unreadable], [[], [{ path: Object.keys(files)[0], line, reason }]]);
  }
});

Deno.test("an unfinished merge is reported, and is no removal", async () => {
  const { said, unreadable } = await afterEdit(FIRST, "CREATE TYPE", "<<<<<<< HEAD\nCREATE TYPE");
  assert.deepEqual([said, unreadable.map(({ line }) => line)], [[], [7]]);
});
