import assert from "node:assert/strict";
import { assertDrift, contents } from "./support.ts";

const rules = (files) => contents(files, "validation-rules");

const MODEL = {
  "app/models/order.rb": `class Order < ApplicationRecord
    MAX_NOTE = 200
    enum :state, { open: 0, paid: 1 }, default: :open, prefix: true
    validates :note, :title, length: { maximum: MAX_NOTE, message: "is too long" }
    validates :title, presence: true, uniqueness: { scope: :shop_id }
    validates_numericality_of :total, greater_than: 0, if: :paid?
    with_options on: :create do
      validates :code, length: 4..8, format: /\\A\\w+\\z/
    end
    validate :within_budget
    scope :overdue, -> { where("due_on < ?", Date.current) }
    scope :newest, -> { order(id: :desc) }
    def check = validates(:ignored, presence: true)
  end`,
};

Deno.test("Active Record gives a fact for each field, enum and scope that picks rows", async () => {
  assert.deepEqual(await rules(MODEL), {
    "Order.state": 'default "open", one of ["open", "paid"]',
    "Order.note": "max 200 characters",
    "Order.title": 'required, max 200 characters, unique per("shop_id")',
    "Order.total": "if paid? (above 0, number)",
    "Order.code": "on create (min 4 characters, max 8 characters, pattern /\\A\\w+\\z/)",
    Order: "within_budget",
    "Order.overdue": 'selects where("due_on < ?", Date.current)',
  });
});

Deno.test("an Active Record rule drifts with its bounds and not with its messages", () =>
  assertDrift(MODEL, {
    drifts: [["app/models/order.rb", "= 200", "= 20", "Order.note"]],
    same: [["app/models/order.rb", "is too long", "is wordy"]],
  }));

Deno.test("Laravel gives a fact for each field of a form request or a call", async () => {
  const files = {
    "app/StorePost.php": `<?php namespace App\\Http;
      class StorePost extends FormRequest {
        const LONGEST = 80;
        public function rules() {
          $rules = [
            'title' => 'bail|required|string|max:' . self::LONGEST,
            'tags' => ['array', 'between:1,5'],
            'state' => ['sometimes', Rule::in(['draft', 'live'])],
          ];
          $rules['price'] = 'integer|min:1';
          return $rules;
        }
        public function messages() { return ['title' => 'required']; }
      }`,
    "app/Login.php": `<?php class Login {
      public function store($request) {
        $request->validate(['pin' => ['required', 'digits:4', 'regex:/^\\d+$/']], ['pin' => 'required']);
        return View::make('login', ['type' => 'email']);
      }
    }`,
  };
  assert.deepEqual(await rules(files), {
    "StorePost.title": "string, required, max 80 characters",
    "StorePost.tags": "array, min 1 item, max 5 items",
    "StorePost.state": 'optional, one of ["draft", "live"]',
    "StorePost.price": "integer, min 1",
    "Login.store.pin": "required, exactly 4 digits, pattern /^\\d+$/",
  });
});

Deno.test("Symfony gives a fact for each constrained property or form field", async () => {
  const files = {
    "src/User.php": `<?php namespace App;
      use Symfony\\Component\\Validator\\Constraints as Assert;
      use Doctrine\\ORM\\Mapping as ORM;
      class User {
        #[ORM\\Column, Assert\\NotBlank(message: 'Say who'), Assert\\Length(min: 2, max: 50)]
        private string $name;
        #[Assert\\All([new Assert\\Choice(['a', 'b'])])]
        private array $roles;
        public function __construct(#[Assert\\PositiveOrZero] public int $age) {}
      }`,
    "src/PinType.php": `<?php class PinType {
      public function buildForm($builder) {
        $builder->add('pin', Text::class, ['constraints' => [new Length(['max' => 6])]]);
      }
    }`,
  };
  assert.deepEqual(await rules(files), {
    "User.name": "min 2 characters, max 50 characters, not blank",
    "User.roles": 'each (one of ["a", "b"])',
    "User.age": "min 0",
    "PinType.pin": "max 6 characters",
  });
});

Deno.test("PHP constants that only wire a program up are no facts", async () => {
  const files = {
    "src/Entity/Invoice.php": `<?php class Invoice {
      public const STATUS_PAID = 'paid';
      public const DATE_FORMAT = 'Y-m-d';
      public const HOMEPAGE = 'https://example.com';
    }`,
    "src/Validator/Constraints/Team.php": `<?php class Team {
      public const MISSING_LEAD = 'team-001';
      public const MAX_MEMBERS = 20;
    }`,
    "src/Page.php": `<?php class Page {
      const SOURCE = '6a540e5b-58c6-4192-b6ba-dbc71ec8fcf0';
      protected static $navigationSort = 7;
    }`,
    "src/PostVoter.php": "<?php class PostVoter { public const EDIT = 'edit'; }",
  };
  assert.deepEqual(await contents(files, "enum-constants"), {
    STATUS_PAID: '"paid"',
    MAX_MEMBERS: "20",
  });
});

Deno.test("Ruby and C# constants that name a program's parts or tune it are no facts", async () => {
  const files = {
    "app/services/checkout_service.rb": `class CheckoutService
      CURRENCY = "usd"
      COUNTRIES = %w[US CA]
      REQUIRED_FIELDS = %w[name street]
      TERMS_VERSION = 3
      MAX_BATCH_SIZE = 50
      BUFFER_MINUTES = 15
      RIGHTS = { admin: %w[read write], guest: %w[read] }
      TRACKED = "checkout_started"
      EXPORT_FIELDS = %w[id name]
      API_VERSION = "2020-08-27"
      BATCH_SIZE = 500
      ROWS = %w[tr td th]
    end`,
    "Shop/OrdersPlugin.cs": `class OrdersPlugin {
      public const string Area = "Orders";
      public const string CanRefund = "orders.refund";
      public const string Home = "DE";
      public enum Outcome { Done, Skipped }
      public enum OrderStatus { Open, Paid }
    }
    static class ErrorCodes { public const string NotFound = "not_found"; }`,
    "Shop/Order.cs": 'class Order { public const string Express = "express"; }',
    "Shop/SampleDataService.cs": "class SampleDataService { public const int MaxOrders = 9; }",
  };
  assert.deepEqual(Object.keys(await contents(files, "enum-constants")).sort(), [
    ...["BUFFER_MINUTES", "COUNTRIES", "CURRENCY", "MAX_BATCH_SIZE", "Order.Express"],
    ...["OrdersPlugin.CanRefund", "OrdersPlugin.Home", "OrdersPlugin.OrderStatus"],
    ...["REQUIRED_FIELDS", "RIGHTS", "TERMS_VERSION"],
  ]);
});

Deno.test("in PHP an import hides a namespace or a class of the same name", async () => {
  const request = (name, namespace) =>
    `<?php namespace ${namespace}; use App\\Models\\Post;
    class ${name} extends FormRequest {
      public function rules() { return ['title' => 'string|max:' . Post::LONGEST]; }
    }`;
  const files = {
    "app/Models/Post.php": "<?php namespace App\\Models; class Post { const LONGEST = 80; }",
    "app/Http/Post/Store.php": request("Store", "App\\Http\\Post"),
    "app/Api/Post.php": "<?php namespace App\\Api; class Post { const LONGEST = 5; }",
    "app/Api/Update.php": request("Update", "App\\Api"),
  };
  assert.deepEqual(await rules(files), {
    "Store.title": "string, max 80 characters",
    "Update.title": "string, max 80 characters",
  });
});
