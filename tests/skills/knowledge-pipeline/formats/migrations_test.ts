import assert from "node:assert/strict";
import { contents } from "../code_facts/support.ts";
import { compare, testEdits } from "./support.ts";

const RAILS = {
  "db/schema.rb": `# This file is auto-generated from the current state of the database.
ActiveRecord::Schema[7.2].define(version: 2025_01_01_000000) do
  create_enum "plan", ["free", "pro"]
  create_table "users", id: :uuid, default: -> { "gen_random_uuid()" }, force: :cascade do |t|
    t.string "email", limit: 100, null: false
    t.string "role", default: "member"
    t.bigint "team_id"
    t.datetime "created_at", null: false
    t.index ["email"], name: "by_email", unique: true
    t.index ["role"], name: "by_role"
    t.check_constraint "seats > 0", name: "some_seats"
  end
  create_table("active_storage_blobs") { |t| t.string "key", null: false }
  add_foreign_key "users", "teams", on_delete: :cascade
end
`,
};

testEdits("schema.rb", RAILS, [
  ["2025_01_01", "2026_02_02"],
  [`t.index ["role"], name: "by_role"`, ""],
  [`"member"`, `"admin"`, "rule: `users.role` now defaults to `admin` instead of `member`."],
  [`"team_id"`, `"team_id", null: false`, "breaking: `users.team_id` is now required."],
  [", unique: true", "", "rule: Two `users` records may now have the same `email`."],
  [`, "pro"`, "", "breaking: `plan` no longer allows `pro`."],
]);

Deno.test("A Rails migration and the schema that it writes are one change", async () => {
  const migration = {
    "db/migrate/20260101000000_change.rb": `class Change < ActiveRecord::Migration[7.2]
      def up
        change_column_null :users, :team_id, false
        change_table(:users) { |t| t.rename :role, :kind }
      end
      def down = drop_table(:users)
    end`,
  };
  const schema = RAILS["db/schema.rb"].replace(`"team_id"`, `"team_id", null: false`)
    .replaceAll(`"role"`, `"kind"`);
  const { said } = await compare(RAILS, { ...migration, "db/schema.rb": schema });
  assert.deepEqual(said, [
    "breaking: `users.team_id` is now required.",
    "detail: `role` is now called `users.kind`.",
  ]);
  const alone = await compare({}, migration);
  assert.equal(alone.said[0], "breaking: `users.team_id` is now required.");
});

const migration = (up: string) =>
  `<?php
return new class extends Migration {
  public function up(): void { ${up} }
  public function down(): void { Schema::dropIfExists('posts'); }
};`;
const LARAVEL = {
  "database/migrations/2024_01_01_000000_posts.php": migration(`
    Schema::create('posts', function (Blueprint $table) {
      $table->id();
      $table->string('slug', 80)->unique();
      $table->string('old')->nullable();
      $table->enum('state', ['draft', 'live'])->default('draft');
      $table->foreignId('category_id')->constrained()->cascadeOnDelete();
      $table->timestamps();
    });`),
  "database/migrations/2024_02_01_000000_tidy.php": migration(`
    Schema::table('posts', fn (Blueprint $table) => $table->dropColumn('old'));`),
};

Deno.test("The graph holds what schema.rb says, and where Laravel's migrations end", async () => {
  assert.deepEqual(await contents({ ...RAILS, ...LARAVEL }, "schemas"), {
    plan: "one of free, pro",
    "users.email": "size (100), required, unique (email)",
    "users.role": 'optional, default "member"',
    "users.team_id": "optional, (team_id) references teams, onDelete: CASCADE",
    "users check ()": "check seats > 0",
    "posts.slug": "size (80), required, unique (slug)",
    "posts.state": 'one of draft, live, required, default "draft"',
    "posts.category_id": "required, (category_id) references categories, onDelete: CASCADE",
  });
});

Deno.test("A Laravel migration is compared with where the earlier ones end", async () => {
  const saidOf = async (steps: string) => {
    const added = migration(`Schema::table('posts', function (Blueprint $table) { ${steps} });`);
    const path = "database/migrations/2024_03_01_000000_next.php";
    return (await compare(LARAVEL, { ...LARAVEL, [path]: added })).said;
  };
  assert.deepEqual(await saidOf("$table->index('state');"), []);
  assert.deepEqual(await saidOf("$table->dropUnique(['slug']);"), [
    "rule: Two `posts` records may now have the same `slug`.",
  ]);
  assert.deepEqual(await saidOf("$table->string('slug', 40)->change();"), [
    "breaking: `posts.slug` is now `varchar(40)` instead of `varchar(80)`.",
  ]);
});

Deno.test("A schema.rb that no longer parses is reported, and loses nothing", async () => {
  const broken = { "db/schema.rb": RAILS["db/schema.rb"].slice(0, 330) };
  const { said, unreadable } = await compare(RAILS, broken);
  assert.deepEqual([said, unreadable.map(({ path }) => path)], [[], ["db/schema.rb"]]);
});

Deno.test("The plain values of Laravel's config files are settings", async () => {
  const config = `<?php return [
    'trial' => ['days' => 2 * 7, 'max_seats' => env('MAX_SEATS', 5)],
    'providers' => [App\\Billing::class],
    'view_path' => 'billing/index',
  ];`;
  const files = { "config/billing.php": config, "config/debugbar.php": config };
  assert.deepEqual(await contents(files, "settings"), {
    "billing.trial.days": "14",
  });
});
