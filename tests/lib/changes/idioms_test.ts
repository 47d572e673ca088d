import assert from "node:assert/strict";
import { compareCode } from "../../../lib/changes/mod.ts";
import { changeOf } from "../../support/memory_tree.ts";
import { changesIn } from "./support.ts";

/** In the code, `«old|new»` is the edit. The rules that it changes follow it. */
const CASES = {
  "an annotation gives a setting's default": [
    "Config.java",
    `interface Shop { @WithDefault("«false|true»") boolean blockGuests(); }`,
    "The default of `Shop.blockGuests` changes from `false` to `true`.",
  ],
  "a response that a macro builds loses a field": [
    "config.rs",
    `fn config() -> Json { Json(json!({ "name": name(), «"version": VERSION,|» "url": url() })) }`,
    "! `config` no longer sends `version`.",
  ],
  "a test among the product's code": [
    "limits.rs",
    `#[cfg(test)]\nmod tests { const MAX_SEATS: u32 = «5|50»; }`,
  ],
  "a copy is no longer made": [
    "access.rs",
    `fn open(a: A, user: User) -> R { if a.owner != user.id«.clone()|» { return Err(Forbidden); } go() }`,
  ],
  "a value is copied under another name": [
    "access.rs",
    `fn touch(&mut self, date: &Date) { «self.at = date.to_owned()|date.clone_into(&mut self.at)»; }`,
  ],
  "a field without a value is renamed": [
    "rights.rs",
    `struct Config { «gh_key|key»: Key }
    fn open(app: App) -> R { if rights(app.config.«gh_key|key») < Rights::Full { return Err(Forbidden); } go() }`,
  ],
  "a named result no longer carries a refusal": [
    "site.go",
    `package a\nfunc Save(req Req) (err error) {\n if !known(req.Language) {\n«  err = errors.BadRequest(unknown)\n  return|  req.Language = "en"»\n }\n return store(req)\n}`,
    "`Save` no longer refuses when `!known(req.Language)`.",
  ],
  "rules are built up in a variable": [
    "app/Http/Requests/LinkRequest.php",
    `<?php class LinkRequest { function rules() { $rules = [«'id' => 'required', |»'url' => 'required']; return $rules; } }`,
    "`LinkRequest.id` is no longer validated with `'required'`.",
  ],
  "a serializer sets one more key": [
    "app/models/user.rb",
    `class User\n  def as_json\n    h = super\n«|    h[:email] = email\n»    h\n  end\nend`,
    "`User.as_json` now sends `email`.",
  ],
  "two bounds become a range": [
    "app/models/seat.rb",
    `def check(age)\n  raise Forbidden unless «age >= 18 && age <= 65|age.between?(18, 65)»\nend`,
  ],
  "a call gains an argument in the middle": [
    "Feeds.java",
    `class Feeds { void all(User user) { findStarred(user, «|null, »0, 500, Order.DESC, false); } }`,
  ],
  "deleting a record now deletes its children": [
    "org.rs",
    `impl Org { fn delete(self, db: Db) { «|Group::delete_all(self.id, db); »remove_row(self.id, db); } }`,
    "`Org.delete` now calls `Group::delete_all(self.id, db)`.",
  ],
  "a key leaves a map": [
    "seen.ts",
    `export function close(id) { «|seen.delete(id); »finish(id); }`,
  ],
  "an update writes one more column": [
    "links.ts",
    `export function edit(id, url) { return db.link.update({ where: { id }, data: { url«|, archivedAt: now()» } }); }`,
    "`edit` now stores `archivedAt: now()`.",
  ],
  "a screen shows a button to more people": [
    "components/Menu.tsx",
    `export function Menu({ permissions }) { return <p>{(permissions.isOwner«| || permissions.canCreate») && <New />}</p>; }`,
    "`Menu` now also checks `permissions.canCreate`.",
  ],
  "a column gets an index": [
    "models.py",
    `class Log(Model):\n    user_id = Column(Integer, nullable=False«|, index=True»)\n`,
  ],
  "the inverse side of a relation goes": [
    "Feed.java",
    `@Entity class Feed { private String url; «@OneToMany(mappedBy = "feed") private Set<Entry> entries;|» }`,
  ],
  "a relation that cascades goes": [
    "Feed.java",
    `@Entity class Feed { private String url; «@OneToMany(mappedBy = "feed", cascade = ALL) Set<Entry> entries;|» }`,
    "`Feed.entries` is gone, with one more change.",
  ],
  "a constant that nothing uses goes": [
    "app/models/story.rb",
    `class Story\n«  ALLOWED_SPANS = %w[day week]\n|»  def top\n  end\nend`,
  ],
  "a copy is kept for longer": [
    "app/models/tree.rb",
    `def tree\n  Rails.cache.fetch("tree", expires_in: «1|12».hours) { build }\nend`,
  ],
  "a request may take longer": [
    "isni.py",
    `def ask(url):\n    return requests.get(url, timeout=«2|10»)\n`,
  ],
  "an optional variable joins the environment's schema": [
    "config.ts",
    `const env = z.object({ BASE_URL: z.string(),«| PROXY_URL: z.string().url().optional(),» });`,
  ],
  "an order is reversed by its method": [
    "Backups.php",
    `<?php function rotate($s) { $old = $s->backups()->«orderByDesc|orderBy»('created_at')->first(); drop($old); }`,
    "`rotate` now sorts by `created_at` instead of `created_at desc`.",
  ],
  "a filter is negated by its method": [
    "awards.py",
    `def shown(awards, freeze):\n    return awards.«filter|exclude»(Awards.date < freeze)\n`,
    "`shown` now filters by `exclude(Awards.date < freeze)`.",
  ],
  "a column is named with its table": [
    "Servers.php",
    `<?php function of($id) { return Server::query()->where('«|servers.»node_id', $id)->get(); }`,
  ],
  "rows are gathered in another collection": [
    "Repo.cs",
    `class Repo { object Ids() { return db.Series.Where(s => s.Active).«ToHashSetAsync|ToListAsync»(); } }`,
  ],
  "a bound stands in a list": [
    "app/controllers/points_controller.rb",
    `def index\n  per_page = [params[:per_page].to_i, «1000|50»].min\n  points.per(per_page)\nend`,
    "`index` now uses `50` instead of `1000`.",
  ],
  "a check stands in a block that is used as a value": [
    "invites.rs",
    `fn join(i: Invite) -> R { async move { if i.uses > «5|9» { return Err(Forbidden); } go() }.boxed() }`,
    "`join` now refuses when `i.uses > 9` instead of `i.uses > 5`.",
  ],
  "a member of an enum has its own rule": [
    "Policy.java",
    `enum Extra { PER_TICKET { boolean isValid(int quantity) { return quantity <= «4|8»; } } }`,
    "`Extra.PER_TICKET.isValid` now depends on `quantity <= 8` instead of `quantity <= 4`.",
  ],
  "a test is negated between branches that are alike": [
    "app/models/plan.rb",
    `def seats\n  «if|unless» plan.active?\n    count = few\n  else\n    count = many\n  end\nend`,
    "`seats` now does something else when `plan.active?`.",
  ],
  "a pattern for what people type is widened": [
    "types.go",
    `package a\nvar allowedUsernameRegex = regexp.MustCompile("^[a-z«|+»]+$")`,
    "`allowedUsernameRegex` changes from `^[a-z]+$` to `^[a-z+]+$`.",
  ],
  "a check of a state is added": [
    "read.rs",
    `fn read(site: Site) -> R { «|check_private_instance(&site)?; »list(site) }`,
    "`read` now calls `check_private_instance(&site)`.",
  ],
  "a class is mapped by annotations for the first time": [
    "Template.java",
    `«|@Entity »class Template { «|@Column(nullable = false) »private String name; }`,
  ],
  "many fields of one type are one change": [
    "limits.ts",
    `export interface LimitsResponse { id: string; «a: number; b: number; c: number; d: number;|» }`,
    "! `LimitsResponse` no longer has `a: number`, with 3 more changes.",
  ],
  "a build is stamped with its time": [
    "config/app.php",
    `<?php return ['build_time' => «1774090288|1774102650»];`,
  ],
  "a library is required": ["app/models/tag.rb", `«|require "links"\n»class Tag\nend`],
  "a page's loader no longer asks who is there": [
    "app/routes/notes.tsx",
    `export async function loader({ request }) { «await requireUserId(request);|» return load(); }
    export default function Notes() { const [open] = useState(); return <p>{open}</p>; }`,
    "`loader notes` no longer has the access rule `requireUserId(request)`.",
  ],
  "a refusal gets another status": [
    "session.go",
    `package a\nfunc Logout(ctx Context) { if ctx.Token == "" { ctx.AbortWithError(«400|403», noToken); return } }`,
    "`AbortWithError` in `Logout` changes from 400 to 403.",
  ],
  "a handler goes by its file, and serves one more method": [
    "pages/api/[team]/domains/index.ts",
    `export default function handle(req, res) {
      if (req.method === "GET") list(res);« | else if (req.method === "PUT") save(res);»
      else return res.status(405).end();
    }`,
    '`api/domains` now also accepts `req.method === "PUT"`.',
  ],
  "an error's wording is no field of a response": [
    "server/preview.ts",
    `export function preview(res) { try { draw(); } catch { «res.json({ message: "Oops" })|fail(res)»; } }`,
  ],
  "milliseconds become seconds": [
    "server/session.ts",
    `export const store = { sessionTtl: «1000 * |»60 * 60 * 24 * 30 };`,
    "`store.sessionTtl` changes from 2592000000 to 2592000.",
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

Deno.test("another function with the same arguments, or another table, is a difference", async () => {
  for (const [old, now] of [["archive", "erase"], ["db.drafts", "db.posts"]]) {
    const text = "function f(id) { repo.archive({ id: id + 1 }); return db.drafts.where({ id }); }";
    const found = await compareCode(changeOf({ "a.ts": text }, { "a.ts": text.replace(old, now) }));
    assert.match(found.map(({ summary }) => summary).join(), new RegExp(now));
  }
});

Deno.test("validation rules, the project's own among them, are the same as text and as a list", async () => {
  const text =
    `<?php class R { function rules() { return ['name' => 'required|uniqueForUser']; } }`;
  const edit = ["'required|uniqueForUser'", "['required', 'uniqueForUser']"];
  assert.deepEqual(await changesIn("app/Requests/R.php", text, [edit]), []);
});

Deno.test("under a secret's name, values and quoted keys are masked, and options are not", async () => {
  const added =
    `MAX_SEATS: 5, JWT_SECRET: str({ default: "securekey1" }), API_KEYS: keys({ "k9x7w2q8z1": 1 }),`;
  const text = "export const spec = { PORT: num({ default: 1 }), };";
  const changes = await changesIn("env.js", text, [["}), ", `}), ${added}`]]);
  const shown = JSON.stringify(changes);
  assert.match(shown, /str\(\{ default: /);
  assert.doesNotMatch(shown, /securekey1|k9x7w2q8z1/);
});
