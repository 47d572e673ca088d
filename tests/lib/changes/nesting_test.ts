import assert from "node:assert/strict";
import { findCodeChanges } from "../../../lib/changes/mod.ts";
import { changeOf } from "../../support/memory_tree.ts";
import { changesIn, edited } from "./support.ts";

const python = (body) => ["app/a.py", `def book(user):\n    ${body.replaceAll("\n", "\n    ")}\n`];
const ruby = (name, body) => ["app/a.rb", `def ${name}\n  ${body}\nend\n`];
const java = (body) => ["app/Plan.java", `class Plan { int freeSeats() { ${body} } }\n`];

/** A file, the old text, the new text and what is said of the edit. */
const CASES = {
  "a comprehension in a condition": [
    python('if any(it.status == "paid" for it in user.orders):\n    raise Refused()'),
    ["==", "!="],
    '`book` now depends on `it.status != "paid"` instead of `it.status == "paid"`.',
  ],
  "the filter of a comprehension": [
    python("return len([it for it in user.seats if it.price > 100]) + 1"),
    ["100", "200"],
    "`book` now filters by `it.price > 200` instead of `it.price > 100`.",
  ],
  "an argument in a text": [
    python('user.token = "t_" + hexed(urandom(32))'),
    ["32", "16"],
    "`urandom` in `book` changes from 32 to 16.",
  ],
  "the decorator of an inner function": [
    python("@login_required\ndef view():\n    pass"),
    ["@login_required", ""],
    "`book` no longer has the access rule `login_required`.",
  ],
  "an argument in an item of a list": [
    ruby("index", "@size = [params.fetch(:per_page, 25).to_i, 100].min"),
    ["25", "50"],
    "`per_page` in `index` changes from 25 to 50.",
  ],
  "a remembered answer": [
    ruby("active?", "@active ||= paid? || trial?"),
    ["|| trial", "&& trial"],
    "`active?` now depends on `paid? && trial?` instead of `paid? || trial?`.",
  ],
  "a remembered result": [
    ruby("trial_end", "@trial_end ||= created_at + 14.days"),
    ["14", "30"],
    "`trial_end` changes from 14 days to 30 days.",
  ],
  "a condition under a tracer": [
    ruby("push", 'trace("push") { owner.admin? && found? && confirmed? }'),
    ["owner.admin? && ", ""],
    "`push` no longer checks `owner.admin?`.",
  ],
  "the literal of an arm": [
    java("return switch (tier) { case PRO -> 10; default -> 1; };"),
    ["10", "20"],
    "`Plan.freeSeats` changes from 10 to 20.",
  ],
  "the literal of a branch": [
    ["src/a.rs", "fn plan(p: Plan) { let max_seats = if p.pro { 10 } else { 1 }; }\n"],
    ["10", "20"],
    "`max_seats` in `plan` changes from 10 to 20.",
  ],
  "a size among type arguments": [
    ["src/a.rs", "fn token() -> String { generate_id::<32>() }\n"],
    ["32", "16"],
    "`generate_id` in `token` changes from 32 to 16.",
  ],
  "a value that has no name": [
    ["app/limits.php", "<?php\nreturn 25;\n"],
    ["25", "50"],
    "`limits.php` changes from 25 to 50.",
  ],
  "a query that is filled in": [
    python('return """SELECT id FROM users WHERE {scope} AND age > 18""".format(scope=scope)'),
    ["18", "21"],
    "`age` in `book` changes from 18 to 21.",
  ],
  "a query with a percent sign after it": [
    python('return "SELECT id FROM users WHERE id = %s AND age > 18" % user.id'),
    ["18", "21"],
    "`age` in `book` changes from 18 to 21.",
  ],
  "a query that is tidied": [
    ruby("adults", "execute(<<~SQL.squish)\n  SELECT id FROM users WHERE age > 18\n  SQL"),
    ["18", "21"],
    "`age` in `adults` changes from 18 to 21.",
  ],
  "a filter that is added to a query": [
    python('query += " AND age > 18"'),
    ["18", "21"],
    "`age` in `book` changes from 18 to 21.",
  ],
  "a demand that is written as an annotation": [
    ["app/A.php", "<?php\n#[RequiresPlus]\nclass FolderController { function index() {} }\n"],
    ["#[RequiresPlus]", ""],
    "`FolderController` no longer has the access rule `RequiresPlus`.",
  ],
  "a project's own constraint": [
    ["app/Reset.java", "class Reset { @ValidPassword String password; }\n"],
    ["@ValidPassword", ""],
    "`Reset.password` is no longer validated with `@ValidPassword`.",
  ],
  "the fields that a base picks": [
    ["src/own.dto.ts", 'class OwnDto extends PartialType(PickType(User, ["name"] as const)) {}\n'],
    ['"name"', '"name", "isAdmin"'],
    '`OwnDto` now has `"isAdmin"`.',
  ],
  "a condition that chooses a translation": [
    ruby("edit", 'error = if key.expired?\n    t(".late")\n  end'),
    ["expired", "revoked"],
    "`edit` now acts differently when `key.revoked?` instead of `key.expired?`.",
  ],
  "the constraints of a table": [
    ["app/m.py", 'class User(db.Model):\n    __table_args__ = (Index("ix", "age"),)\n'],
    ['"age"),', '"age"), Index("iy", "mail"), CheckConstraint("age > 17")'],
    '`User.__table_args__` is now stored with `CheckConstraint("age > 17")`.',
  ],
  "a thrown status": [
    python('raise HTTPException(status_code=403, detail="No")'),
    ["403", "404"],
    "`status` in `book` changes from 403 to 404.",
  ],
  "a status by its name": [
    java('throw new ResponseStatusException(HttpStatus.FORBIDDEN, "No");'),
    ["FORBIDDEN", "NOT_FOUND"],
    "`status` in `Plan.freeSeats` changes from 403 to 404.",
  ],
  "the status of an assertion": [
    ["app/a.php", "<?php\nfunction show($it) { abort_if($it->isEmpty(), 404, 'Empty'); }\n"],
    ["404", "403"],
    "`status` in `show` changes from 404 to 403.",
  ],
  "a status in another spelling": [
    python("raise HTTPException(status_code=403)"),
    ["403", "status.HTTP_403_FORBIDDEN"],
    "",
  ],
  "a variable into a loop's": [
    python(
      "seat = user.seats[0]\nif True:\n    if seat.owner == user.owner:\n        raise Refused()",
    ),
    ["seat = user.seats[0]\n    if True:", "for seat in user.seats:"],
    "",
  ],
  "the wording of a throw": [python('raise HTTPException(403, "No")'), ["No", "Never"], ""],
};

for (const [name, [[path, text], edit, expected]] of Object.entries(CASES)) {
  Deno.test(`an edit of ${name} is ${expected ? "told" : "no change"}`, async () => {
    const changes = await changesIn(path, text, [edit]);
    assert.equal(changes.map(({ summary }) => summary).join("\n"), expected);
  });
}

Deno.test("a new syntax error costs no change beside it, and makes none up", async () => {
  const text = `export const MAX_SEATS = 5;
export function pay(order) {
  if (order.total > 500) throw new ValidationError("too much");
  if (order.items.length > 9) throw new ValidationError("too many");
}
export function refund(order) {
  if (order.age > 14) throw new ValidationError("too late");
}
`;
  for (
    const broken of ["order.total > ) throw", "order.total > 500) {{ throw", "order.total > `"]
  ) {
    const now = edited(text, [["= 5", "= 6"], ["order.total > 500) throw", broken]]);
    const unreadable = [];
    const changes = await findCodeChanges(changeOf({ "a.ts": text }, { "a.ts": now }), {
      unreadable: ({ path }) => unreadable.push(path),
    });
    assert.deepEqual(changes.map(({ summary }) => summary), ["`MAX_SEATS` changes from 5 to 6."]);
    assert.deepEqual(unreadable, ["a.ts"]);
  }
});
