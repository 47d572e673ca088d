import assert from "node:assert/strict";
import { findCodeChanges } from "../../../lib/changes/mod.ts";
import { changeOf } from "../../support/memory_tree.ts";

/** Where code stands in each language, so that any change to it is told. */
const FRAMES = {
  py: (code) => `from datetime import UTC, timezone\ndef can_order(user, cart):\n  ${code}\n`,
  ts: (code) => `export function canOrder(user, cart) { ${code} }`,
  rb: (code) => `def can_order?(user, cart)\n  ${code}\nend\n`,
  php: (code) => `<?php function canOrder($user, $cart) { ${code} }`,
  java: (code) => `class A { boolean canOrder(User user, Cart cart) { ${code} } }`,
  cs: (code) => `class A { bool CanOrder(User user, Cart cart) { ${code} } }`,
  go: (code) => `package a\nfunc CanOrder(user User, cart Cart) bool { ${code} }`,
  rs: (code) => `use std::fs;\nfn can_order(user: User, cart: Cart) -> R { ${code} }`,
};

/** Some code, what a linter makes of it, and an edit of that which changes what it does. */
const CASES = [
  ["ts", "return !user || !user.isAdmin;", "return !user?.isAdmin;", ["!user", "user"]],
  [
    "ts",
    "return user && user.plan && user.plan.seats > 5;",
    "return user?.plan?.seats > 5;",
    ["5", "6"],
  ],
  [
    "ts",
    'return user == null || user.role !== "admin";',
    'return user?.role !== "admin";',
    ["!==", "==="],
  ],
  [
    "ts",
    "return user.limit === undefined || user.limit === null;",
    "return user.limit == null;",
    ["==", "!="],
  ],
  [
    "ts",
    'return user.roles.indexOf("admin") < 0;',
    'return !user.roles.includes("admin");',
    ["!user", "user"],
  ],
  [
    "ts",
    "parse(z.object({ mail: z.string().email() }));",
    "parse(z.object({ mail: z.email() }));",
    ["email", "url"],
  ],
  [
    "php",
    "return strpos($cart->code, 'VIP') === 0;",
    "return str_starts_with($cart->code, 'VIP');",
    ["str_starts_with", "str_contains"],
  ],
  [
    "php",
    "$open = Order::where('status', '=', 'paid')->get();",
    "$open = Order::where('status', 'paid')->get();",
    ["'paid'", "'!=', 'paid'"],
  ],
  [
    "go",
    'return strings.Index(cart.Code, "VIP") != -1',
    'return strings.Contains(cart.Code, "VIP")',
    ["Contains", "HasPrefix"],
  ],
  [
    "java",
    "return cart.items().anyMatch(it -> it.isExpired());",
    "return cart.items().anyMatch(Item::isExpired);",
    ["isExpired", "isPaid"],
  ],
  [
    "cs",
    "return cart.Items.Where(it => it.Price > 9).Any();",
    "return cart.Items.Any(it => it.Price > 9);",
    ["Any", "All"],
  ],
  ["rb", "user.credit > 0", "user.credit.positive?", ["positive", "negative"]],
  ["rb", "user.credit && user.credit > 0", "user.credit&.positive?", ["credit", "debt"]],
  ["rb", "user && user.active?", "user&.active?", ["active", "banned"]],
  ["rb", "cart.items.any? { |it| it.paid? }", "cart.items.any?(&:paid?)", ["paid", "void"]],
  [
    "rb",
    "cart.items.select { |it| !it.paid? }.empty?",
    "cart.items.reject(&:paid?).empty?",
    ["reject", "select"],
  ],
  ["rb", "user.flags.has_key?(:vip)", "user.flags.key?(:vip)", ["vip", "staff"]],
  [
    "rb",
    "if user.admin?\n  cart.approve\n  cart.save\n  end",
    "return unless user.admin?\n  cart.approve\n  cart.save\n  ",
    ["unless", "if"],
  ],
  ["py", "return user.plan in PLANS.keys()", "return user.plan in PLANS", ["PLANS", "TRIALS"]],
  [
    "py",
    "return super(Rules, user).can_pay(cart)",
    "return super().can_pay(cart)",
    ["can_pay", "can_view"],
  ],
  [
    "py",
    "return isinstance(user, Admin) or isinstance(user, Owner)",
    "return isinstance(user, (Admin, Owner))",
    [", Owner", ", Owner, Guest"],
  ],
  [
    "py",
    "return user.role in list(map(lambda it: it.role, cart.owners))",
    "return user.role in [it.role for it in cart.owners]",
    ["in [it.role for it in cart.owners]", "in [it.role for it in cart.owners if it.is_active]"],
  ],
  [
    "py",
    "return jsonify(dict(seats=cart.seats))",
    'return jsonify({"seats": cart.seats})',
    ['"seats"', '"places"'],
  ],
  [
    "py",
    'return "SELECT 1 FROM carts WHERE {own} AND id = %s AND seats > 2".format(own=cart.own)',
    'return f"SELECT 1 FROM carts WHERE {cart.own} AND id = %s AND seats > 2"',
    ["> 2", "> 3"],
  ],
  [
    "ts",
    "if (!cart.code.match(/^[a-z]+$/)) throw new Invalid();",
    "if (!/^[a-z]+$/.test(cart.code)) throw new Invalid();",
    ["a-z", "a-f"],
  ],
  [
    "py",
    'return user.plan == "%s-%s" % (cart.tier, cart.term)',
    'return user.plan == f"{cart.tier}-{cart.term}"',
    ["}-{", "}+{"],
  ],
  [
    "py",
    'return user.plan == "{b}-{0}".format(cart.term, b=cart.tier)',
    'return user.plan == f"{cart.tier}-{cart.term}"',
    ["term", "size"],
  ],
  [
    "py",
    "if user.age > 17 and user.paid:\n    return True\n  return False",
    "return bool(user.age > 17 and user.paid)",
    ["17", "20"],
  ],
  ["py", "if cart.seats > 50:\n    cart.seats = 50", "cart.seats = min(cart.seats, 50)", [
    "min",
    "max",
  ]],
  [
    "py",
    "n = seats(cart)\n  if n < user.least:\n    n = user.least\n  return n",
    "n = seats(cart)\n  return max(n, user.least)",
    ["least", "most"],
  ],
  ["py", 'return "vip" in user.flags and user.flags["vip"]', 'return user.flags.get("vip")', [
    "vip",
    "staff",
  ]],
  ["py", 'return user.role in BASE + ["owner"]', 'return user.role in [*BASE, "owner"]', [
    "owner",
    "guest",
  ]],
  [
    "py",
    'return user.role.startswith("a") or user.role.startswith("b")',
    'return user.role.startswith(("a", "b"))',
    ['"b"', '"c"'],
  ],
  [
    "py",
    "for it in cart.items:\n    if it.price > 9:\n      return True\n  return False",
    "return any(it.price > 9 for it in cart.items)",
    ["any", "all"],
  ],
  ["py", "return cart.due > now(timezone.utc)", "return cart.due > now(UTC)", [">", "<"]],
  [
    "ts",
    'if (typeof user.plan === "undefined") throw new Forbidden();',
    "if (user.plan === undefined) throw new Forbidden();",
    ["===", "!=="],
  ],
  [
    "ts",
    'return user.mail.endsWith("@" + cart.domain);',
    "return user.mail.endsWith(`@${cart.domain}`);",
    ["@", "."],
  ],
  [
    "ts",
    'return user.roles.some((it) => it === "owner");',
    'return user.roles.includes("owner");',
    ["owner", "guest"],
  ],
  ["ts", "return cart.due > new Date().getTime() - 5000;", "return cart.due > Date.now() - 5000;", [
    "5000",
    "9000",
  ]],
  [
    "ts",
    "cart.seats = cart.seats > 50 ? 50 : cart.seats;",
    "cart.seats = Math.min(50, cart.seats);",
    ["50", "80"],
  ],
  [
    "ts",
    "return Object.prototype.hasOwnProperty.call(PLANS, user.plan);",
    "return Object.hasOwn(PLANS, user.plan);",
    ["PLANS", "TRIALS"],
  ],
  ["py", 'return user.get("vip", None) or list()', 'return user.get("vip") or []', [
    '")',
    '", True)',
  ]],
  ["ts", "enum Plan { Free = 1, Pro }", "enum Plan { Free = 1, Pro = 2 }", ["= 2", "= 1"]],
  [
    "go",
    "for _, it := range cart.Owners { if it == user.Name { return true } }; return false",
    "return slices.Contains(cart.Owners, user.Name)",
    ["Owners", "Guests"],
  ],
  [
    "rs",
    "let plan = match user.plan { Some(it) => it, None => return Err(Forbidden) }; go(plan)",
    "let Some(plan) = user.plan else { return Err(Forbidden) }; go(plan)",
    ["user.plan", "user.trial"],
  ],
  [
    "rs",
    "if fs::exists(cart.lock) { return Err(Forbidden); } go()",
    "if std::fs::exists(cart.lock) { return Err(Forbidden); } go()",
    ["if ", "if !"],
  ],
];

async function summariesOf(language, old, now) {
  const [before, after] = [old, now].map((it) => ({ [`order.${language}`]: FRAMES[language](it) }));
  return (await findCodeChanges(changeOf(before, after))).map(({ summary }) => summary);
}

for (const [language, old, now, [was, is]] of CASES) {
  Deno.test(`an equal spelling is no change, and hides none: ${now}`, async () => {
    assert.deepEqual(await summariesOf(language, old, now), []);
    assert.deepEqual(await summariesOf(language, now, old), []);
    assert.notDeepEqual(await summariesOf(language, old, now.replace(was, is)), []);
  });
}

Deno.test("beside a swapped idiom, only the real edit is told", async () => {
  const refusing = (test) => `if (${test}) throw new Forbidden();`;
  assert.deepEqual(
    await summariesOf(
      "ts",
      refusing('typeof user.plan === "undefined"') + refusing("cart.seats > 5"),
      refusing("user.plan === undefined") + refusing("cart.seats > 9"),
    ),
    ["`canOrder` now refuses when `cart.seats > 9` instead of `cart.seats > 5`."],
  );
});

Deno.test("to count repeats too is a change", async () => {
  const counting = (items) => `return len(${items}) > 3`;
  const each = "it.owner for it in cart.items";
  assert.equal(
    (await summariesOf("py", counting(`set(${each})`), counting(`[${each}]`))).length,
    1,
  );
});

Deno.test("a branch that gives a value or leaves is still told to change its test", async () => {
  const taking = (test) => `let n = if ${test} { seats } else { return Err(Forbidden) }; go(n)`;
  const [old, now] = ["<", ">"].map((operator) => taking(`user.limit ${operator} cost(seats)`));
  assert.notDeepEqual(await summariesOf("rs", old, now), []);
});

Deno.test("a test for a missing value that decides by itself is still told to go", async () => {
  for (
    const [old, now] of [
      ["!user || user.isBanned", "user?.isBanned"],
      ["user && !user.isAdmin", "!user?.isAdmin"],
      ['user && user.role !== "admin"', 'user?.role !== "admin"'],
      ["user && user.id === cart.ownerId", "user?.id === cart.ownerId"],
    ]
  ) {
    const [before, after] = [old, now].map((test) => `if (${test}) throw new Forbidden();`);
    assert.notDeepEqual(await summariesOf("ts", before, after), [], old);
  }
});
