import assert from "node:assert/strict";
import { changesIn } from "./support.ts";

/** In the code, `«old|new»` is the edit. The rules that it changes follow it. */
const CASES = {
  "an annotation gives a setting's default": [
    "Config.java",
    `interface Shop { @WithDefault("«false|true»") boolean blockGuests(); }`,
    "The default of `Shop.blockGuests` changes from `false` to `true`.",
  ],
  "a getter becomes a record's accessor": [
    "Feeds.java",
    `class Feeds { void clean(Feed feed) { if (feed.«getCapacity|capacity»() > 500) delete(feed); } }`,
  ],
  "a getter of another field": [
    "Feeds.java",
    `class Feeds { void clean(Feed feed) { if (feed.«getCapacity|age»() > 500) delete(feed); } }`,
    "`Feeds.clean` now takes action when `feed.age() > 500` instead of `feed.getCapacity() > 500`.",
  ],
  "a pattern is given a name": [
    "app/models/tag.rb",
    `class Tag < ApplicationRecord\n«|  FORMAT = /a+/\n»  validates :name, format: {with: «/a+/|FORMAT»}\nend`,
  ],
  "a pattern is given a name and altered": [
    "app/models/tag.rb",
    `class Tag < ApplicationRecord\n«|  FORMAT = /b+/\n»  validates :name, format: {with: «/a+/|FORMAT»}\nend`,
    "`with` in `Tag.name.format` changes from `a+` to `b+`.",
  ],
  "a local that a condition assigns becomes a field": [
    "app/controllers/posts_controller.rb",
    `def edit\n  if !(«|@»post = find_post) || «|@»post.is_gone?\n    return head 403\n  end\nend`,
  ],
  "a condition assigns something else": [
    "views.py",
    `def edit(id):\n    if not (post := «find_own|find_any»(id)):\n        raise PermissionDenied()\n`,
    "`edit` now refuses when `not (post := find_any(id))` instead of `not (post := find_own(id))`.",
  ],
  "room is set aside": [
    "limits.go",
    `package a\nfunc limits(prices []int) { all := make([]int, 0, len(prices)«|*2+4»); use(all) }`,
  ],
  "a column is named when it goes": [
    "Settings.java",
    `@Entity class Account { private boolean active; «private boolean pocket;|» }`,
    "`Account.pocket` is gone.",
  ],
  "a long field goes by its name": [
    "StarRequest.java",
    `class StarRequest { Long id; «@Schema(description = "The feed to star") private Long feedId;|» }`,
    "! `StarRequest` no longer has `feedId`.",
  ],
  "a field gets a widget": [
    "forms.py",
    `class EventForm(Form):\n    kind = forms.ChoiceField(required=True«|, widget=RadioSelect()»)\n`,
  ],
  "a plain index joins a table's constraints": [
    "schema.ts",
    `export const t = sqliteTable("t", { id: text("id") }, (it) => [
      unique().on(it.a),«| index("b").on(it.b),»
    ]);`,
  ],
  "a filter is built apart from its query": [
    "orders.ts",
    `export function after(cursor) { return and(eq(at, cursor.at), «gte|lte»(rank, cursor.rank)); }`,
    "`after` now filters by `lte(rank, cursor.rank)` instead of `gte(rank, cursor.rank)`.",
  ],
  "a new procedure's input refuses no existing caller": [
    "admin.ts",
    `export const admin = router({ list: procedure.query(list),«| sync: procedure.input(z.string().min(3)).mutation(run),» });`,
    "`admin.sync` is new: `z.string().min(3)`.",
  ],
  "a question gets another reason to say no": [
    "url.go",
    `package a\nfunc IsRelative(link string) bool {\n«|if strings.Contains(link, "//") { return false }\n»return parse(link).Host == ""\n}`,
    '`IsRelative` now depends on `strings.Contains(link, "//")`.',
  ],
  "a record must now be the caller's own": [
    "Tags.java",
    `class Tags { void tag(User user, Entry entry) {
      «|var own = dao.findByFeed(user, entry.feed); if (own == null) return;»
      save(entry);
    } }`,
    "`Tags.tag` now stops early when `own == null`.",
  ],
  "a branch that did other work now refuses, as its message shows": [
    "orgs.rs",
    `fn create(member: Member) { if member.kind == Kind::Manager { «save(member)|err!("You don't have permission")» } done() }`,
    "`create` now refuses when `member.kind == Kind::Manager`.",
  ],
  "a scope holds a count to the caller": [
    "Stats.php",
    `<?php function stats() { $links = Link::«|byUser()->»count(); }`,
    "`stats` now uses `$links = Link::byUser()->count()` instead of `$links = Link::count()`.",
  ],
  "a hash that a model sends": [
    "app/models/version.rb",
    `class Version\n  def payload\n    { "number" => number«|, "abi" => abi» }\n  end\nend`,
    "`Version.payload` now sends `abi`.",
  ],
  "a guard goes with its function": [
    "views.py",
    `def home(): pass\n«@login_required\ndef add(): pass\n|»`,
  ],
  "a catalogue gains a record": [
    "tools.ts",
    `export const plans = [${
      Array.from({ length: 60 }, (_, at) => `{ key: "k${at}", price: ${at} },`).join("\n")
    }«|{ key: "new", price: 99 }»];`,
  ],
  "a check is extracted, and then asked in another place too": [
    "app/models/gem.rb",
    `class Gem
      def pushable?
        versions.none?«| && !reserved?»
      end
      def check
        return unless «Reservation.exists?(name: name)|reserved?»
        errors.add(:name, :reserved)
      end«|
      def reserved?
        Reservation.exists?(name: name)
      end»
    end`,
    "`Gem.pushable?` now also checks `!reserved?`.",
  ],
  "a linter takes out needless backslashes": [
    "app/models/user.rb",
    `class User\n  validates :email, format: {with: /«[\\.\\+\\-]|[.+-]»@/}\nend`,
  ],
  "a backslash that matters": [
    "app/models/user.rb",
    `class User\n  validates :email, format: {with: /«[a\\-z]|[a-z]»/}\nend`,
    "`with` in `User.email.format` changes from `[a\\-z]` to `[a-z]`.",
  ],
  "a scope with arguments joins a query": [
    "app/models/story.rb",
    `def top(tags)\n  Story.where(open: true)«|.filter_tags(tags)».limit(5)\nend`,
    "`top` now filters by `filter_tags(tags)`.",
  ],
  "a template moves": [
    "PermissionController.php",
    `<?php function permissions() { return render('«user|admin»/permissions.html.twig', $roles); }`,
  ],
};

const EDIT = /«([^|]*)\|([^»]*)»/g;

for (const [name, [path, code, ...expected]] of Object.entries(CASES)) {
  Deno.test(name, async () => {
    const [old, now] = ["$1", "$2"].map((side) => code.replace(EDIT, side));
    const rules = (await changesIn(path, old, [[old, now]])).filter((it) => it.level === "rule");
    assert.deepEqual(rules.map((it) => `${it.breaking ? "! " : ""}${it.summary}`), expected);
  });
}

Deno.test("under a secret's name, values and quoted keys are masked, and options are not", async () => {
  const added =
    `MAX_SEATS: 5, JWT_SECRET: str({ default: "securekey1" }), API_KEYS: keys({ "k9x7w2q8z1": 1 }),`;
  const text = "export const spec = { PORT: num({ default: 1 }), };";
  const changes = await changesIn("env.js", text, [["}), ", `}), ${added}`]]);
  const shown = JSON.stringify(changes);
  assert.match(shown, /str\(\{ default: /);
  assert.doesNotMatch(shown, /securekey1|k9x7w2q8z1/);
});
