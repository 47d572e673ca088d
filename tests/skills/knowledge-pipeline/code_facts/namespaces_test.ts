/** Facts in the languages whose names belong to namespaces and not to files. */

import assert from "node:assert/strict";
import { assertDrift, contents } from "./support.ts";

const constants = (files) => contents(files, "enum-constants");

const RUBY = {
  "app/models/concerns/limited.rb": "module Limited\n  BASE_FEE = 5\nend\n",
  "app/models/billing/plan.rb": "module Billing\n  class Plan\n    MAX_SEATS = 10\n  end\nend\n",
  "lib/extensions/billing/plan.rb": "class Billing::Plan\n  GRACE = 2.weeks\nend\n",
  "app/models/billing/invoice/taxed.rb":
    "module Billing::Invoice::Taxed\n  TAX_RATE = 20\n  included do\n    MAX_RATES = 2\n  end\nend\n",
  "config/initializers/limits.rb": "MAX_UPLOAD = 5.megabytes\n",
  "app/models/billing/invoice.rb": `module Billing
  class Invoice
    include Limited, Taxed
    HALF_RATE = TAX_RATE / 2
    LATE_FEE = BASE_FEE * 2
    MAX_LINES = Plan::MAX_SEATS + 1
    DUE = ::Billing::Plan::GRACE + 1.day
    ATTACHMENT_LIMIT = MAX_UPLOAD
    RETENTION = 3.months
    QUANTITIES = 1..99
    STATES = %i[open paid].freeze
    KINDS = { credit: { short: "Cr" }.freeze, debit: { short: "Dr" } }.freeze
    MAX_REMINDERS = ENV.fetch("MAX_REMINDERS", "3").to_i
    def page = [ENV.fetch("PAGE_SIZE") { 25 }, ENV["BATCH_SIZE"].presence || 50]
  end
end
`,
};

Deno.test("Ruby's constants are followed through autoloading, concerns and reopened classes", async () => {
  assert.deepEqual(await constants(RUBY), {
    BASE_FEE: "5",
    MAX_SEATS: "10",
    GRACE: "14 days",
    MAX_UPLOAD: "5.megabytes",
    LATE_FEE: "10",
    TAX_RATE: "20",
    MAX_RATES: "2",
    HALF_RATE: "10",
    MAX_LINES: "11",
    DUE: "15 days",
    ATTACHMENT_LIMIT: "5.megabytes",
    RETENTION: "3.months",
    QUANTITIES: "1 .. 99",
    STATES: '"open", "paid"',
    KINDS: 'credit = {short: "Cr"}, debit = {short: "Dr"}',
    MAX_REMINDERS: "3",
    PAGE_SIZE: "25",
    BATCH_SIZE: "50",
  });
  await assertDrift(RUBY, {
    drifts: [["app/models/concerns/limited.rb", "5", "6", "LATE_FEE"]],
    same: [["app/models/billing/invoice.rb", "%i[open paid].freeze", "[:paid, :open]"]],
  });
});

const PHP = {
  "composer.json":
    '{"autoload": {"psr-4": {"App\\\\": "app/"}, "files": ["app/helpers.php"]}, "require": {"acme/laravel-tracer": "1"}}',
  "config/tracer.php": "<?php\nreturn [env('TRACER_ENABLED', true)];\n",
  "app/helpers.php": "<?php\ndefine('MAX_PAGES', 4);\n",
  "app/Billing/Limited.php":
    "<?php\nnamespace App\\Billing;\ntrait Limited { const BASE_FEE = 5; }\n",
  "app/Plans/Plan.php": "<?php\nnamespace App\\Plans;\nclass Plan { const MAX_SEATS = 10; }\n",
  "app/Billing/Invoice.php": `<?php
namespace App\\Billing;
use App\\Plans\\Plan as Tier;
enum State: string { case Open = 'open'; case Paid = 'paid'; }
class Invoice {
  use Limited;
  const LATE_FEE = self::BASE_FEE * 2;
  const MAX_LINES = Tier::MAX_SEATS + \\App\\Plans\\Plan::MAX_SEATS + MAX_PAGES;
  const DEFAULT_STATE = State::Open;
}
`,
  "config/shop.php":
    "<?php\nreturn ['a' => (int) env('CART_LIMIT', 20), 'b' => getenv('TRIAL_DAYS') ?: 14];\n",
  "config/queue.php":
    "<?php\nreturn [env('QUEUE_HOST', 'localhost'), env('QUEUE_RETRY_AFTER', 90)];\n",
};

Deno.test("PHP's constants are followed through PSR-4, traits and Composer's files", async () => {
  assert.deepEqual(await constants(PHP), {
    MAX_PAGES: "4",
    BASE_FEE: "5",
    MAX_SEATS: "10",
    State: 'Open = "open", Paid = "paid"',
    LATE_FEE: "10",
    MAX_LINES: "24",
    DEFAULT_STATE: '"open"',
    CART_LIMIT: "20",
    TRIAL_DAYS: "14",
    QUEUE_RETRY_AFTER: "90",
  });
});

const CSHARP = {
  "Shop/GlobalUsings.cs": "global using Shop.Plans;\n",
  "Shop/Plans/Types.cs": `namespace Shop.Plans;
public enum Tier { Free = 1, Team }
public static class Plan { public const int MaxSeats = 10; }
`,
  "Shop/Fees.cs": "namespace Shop;\nstatic class Fees { public const decimal BaseFee = 5m; }\n",
  "Shop/Billing/Invoice.Limits.cs":
    "namespace Shop.Billing;\npartial class Invoice { const int MaxPages = 4; }\n",
  "Shop/Billing/Invoice.cs": `using static Shop.Fees;
namespace Shop.Billing {
  partial class Invoice {
    const decimal LateFee = BaseFee / 2;
    const int MaxLines = Plan.MaxSeats + MaxPages;
    public const string TemplatePath = "templates/invoice";
    const string Endpoint = "api/invoices";
    const string DefaultCurrency = "EUR";
    static readonly TimeSpan Grace = TimeSpan.FromMinutes(15) + new TimeSpan(1, 0, 0);
    static readonly HashSet<Tier> PaidTiers = new(Comparer) { Tier.Team };
    int Page() => configuration.GetValue<int>("Shop:PageSize", 25);
    int Batch() => int.Parse(Environment.GetEnvironmentVariable("BATCH_SIZE") ?? "50");
  }
  class CartOptions { public int MaxItems { get; set; } = 20; }
}
`,
};

Deno.test("C#'s constants are followed through usings, namespaces and partial classes", async () => {
  assert.deepEqual(await constants(CSHARP), {
    Tier: "Free = 1, Team = 2",
    "Plan.MaxSeats": "10",
    "Fees.BaseFee": "5",
    "Invoice.MaxPages": "4",
    "Invoice.LateFee": "2.5",
    "Invoice.MaxLines": "14",
    "Invoice.DefaultCurrency": '"EUR"',
    "Invoice.Grace": "75 minutes",
    "Invoice.PaidTiers": "Tier.Team",
    "Shop:PageSize": "25",
    BATCH_SIZE: "50",
    "CartOptions.MaxItems": "20",
  });
  await assertDrift(CSHARP, {
    drifts: [["Shop/Plans/Types.cs", "10", "11", "Invoice.MaxLines"]],
    same: [["Shop/Fees.cs", "static class", "internal static class"]],
  });
});

Deno.test("tests are found in RSpec, Minitest, PHPUnit, Pest, xUnit, NUnit and MSTest", async () => {
  const found = await contents({
    "spec/cart_spec.rb":
      'RSpec.describe Shop::Cart do\n  context "when empty" do\n    it("is free") { a }\n  end\nend\n',
    "test/fee_test.rb":
      'class FeeTest < Minitest::Test\n  def test_is_capped; end\n  def helper; end\n  test "is rounded" do\n  end\nend\n',
    "tests/CartTest.php": `<?php namespace Tests; class CartTest extends TestCase {
      function testIsFree() {} #[Test] function is_capped() {} /** @test */ function is_taxed() {} function helper() {} }`,
    "tests/Pest/fee.php":
      "<?php describe('fee', function () { it('is rounded', fn () => 1)->with([1]); });",
    "Shop.Tests/CartTests.cs": `namespace Shop.Tests; class CartTests {
      [Fact(DisplayName = "Ships free")] void A() {} [TestCase(1)] void IsCapped(int a) {}
      [TestMethod] void IsTaxed() {} [SetUp] void Helper() {} }`,
  }, "test-descriptions");
  assert.deepEqual(found, {
    "Shop.Cart > when empty > is free": "is free",
    "FeeTest > test_is_capped": "is capped",
    "FeeTest > is rounded": "is rounded",
    "CartTest > testIsFree": "is free",
    "CartTest > is_capped": "is capped",
    "CartTest > is_taxed": "is taxed",
    "fee > is rounded": "is rounded",
    "CartTests > Ships free": "Ships free",
    "CartTests > IsCapped": "is capped",
    "CartTests > IsTaxed": "is taxed",
  });
});

Deno.test("the script of a component is read, and its markup is not", async () => {
  const script =
    '<script lang="ts">\nconst MAX_ITEMS: number = 5;\nconst maxSize = ref(0);\n</script>\n';
  const files = {
    "Cart.vue": `<template>\n  const MAX_A = 1\n</template>\n${script}`,
    "B.svelte": script.replace("ITEMS", "LINES"),
  };
  assert.deepEqual(await constants(files), { MAX_ITEMS: "5", MAX_LINES: "5" });
});

Deno.test("a class with many concerns in its own namespace is searched once", async () => {
  const names = Array.from({ length: 24 }, (_, at) => `Part${at}`);
  const files = {
    "app/models/family.rb": `class Family\n  include ${names.join(", ")}\n` +
      "  MAX_SEATS = BASE_SEATS * 2\nend\n",
    "config/initializers/seats.rb": "BASE_SEATS = 3\n",
    ...Object.fromEntries(names.map((name) => [
      `app/models/family/${name.toLowerCase()}.rb`,
      `module Family::${name}\n  extend ActiveSupport::Concern\nend\n`,
    ])),
  };
  assert.equal((await constants(files)).MAX_SEATS, "6");
});
