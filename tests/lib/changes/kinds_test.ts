import assert from "node:assert/strict";
import { changesIn } from "./support.ts";

/** What frameworks declare. Each edit is the old text, the new text and what is said of it. */
const SAMPLES = {
  zod: {
    path: "src/user.ts",
    text: `export const userSchema = z.object({
  name: z.string().min(2, "Too short").max(50),
  bio: z.string().optional(),
  role: z.enum(["admin", "member"]),
});
`,
    edits: [
      [
        "max(50)",
        "max(40)",
        "breaking validation: `max` in `userSchema.name` changes from 50 to 40.",
      ],
      ["min(2,", "min(1,", "rule validation: `min` in `userSchema.name` changes from 2 to 1."],
      [
        ".optional()",
        "",
        "breaking validation: `userSchema.bio` is now required.",
      ],
      [
        ', "member"',
        "",
        'breaking validation: `userSchema.role` no longer accepts `"member"`.',
      ],
      [
        "  bio:",
        "  age: z.number().optional(),\n  bio:",
        "rule validation: `userSchema.age` is new: `z.number().optional()`.",
      ],
      [
        "  bio:",
        "  age: z.number(),\n  bio:",
        "breaking validation: `userSchema.age` is new: `z.number()`.",
      ],
      [
        "  bio: z.string().optional(),\n",
        "",
        "breaking validation: `userSchema.bio` is gone.",
      ],
      ['"Too short"', '"Please type a longer name"', ""],
      ['.min(2, "Too short").max(50)', ".max(50).min(2)", ""],
    ],
  },
  typescript: {
    path: "src/polls.ts",
    text: `const limiter = rateLimit({ limit: 20, window: "1 h" });
const port = process.env.PORT ?? 3000;
export const auth = betterAuth({ plugins: [emailOTP({ expiresIn: 15 * 60 })] });
export interface PollResponse { id: string; title: string }
export function abilityFor(user) {
  can("read", "Poll");
  can("delete", "Poll", { userId: user.id });
}
export async function purge() {
  const cutoff = dayjs().subtract(30, "day").toDate();
  await prisma.poll.deleteMany({ where: { deleted: true, touchedAt: { lt: cutoff } } });
  const total = price + shipping;
  return res.json({ total, cutoff });
}
`,
    edits: [
      [
        "limit: 20",
        "limit: 2000",
        "rule literal: `limiter.rateLimit.limit` changes from 20 to 2000.",
      ],
      ['"1 h"', '"1 m"', "rule literal: `limiter.rateLimit.window` changes from `1 h` to `1 m`."],
      ["3000", "8080", "detail setting: `PORT` changes from 3000 to 8080."],
      [
        "15 * 60",
        "15 * 60 * 100",
        "rule literal: `auth.plugins.emailOTP.expiresIn` changes from 15 minutes to 25 hours.",
      ],
      ["; title: string", "", "breaking payload: `PollResponse` no longer has `title: string`."],
      [
        '  can("read", "Poll");\n',
        "",
        'breaking guard: `abilityFor` no longer has the access rule `can("read", "Poll")`.',
      ],
      [
        ", { userId: user.id }",
        "",
        "rule guard: `abilityFor` no longer has the access rule `userId: user.id`.",
      ],
      [
        "subtract(30",
        "subtract(3",
        "rule literal: `cutoff` in `purge` changes from 30 days to 3 days.",
      ],
      ["deleted: true, ", "", "rule query: `purge` no longer filters by `deleted: true`."],
      [
        "lt: cutoff",
        "gt: cutoff",
        "rule query: `purge` now filters by `touchedAt: { gt: cutoff }` instead of `touchedAt: { lt: cutoff }`.",
      ],
      [
        "price + shipping",
        "price - shipping",
        "rule literal: `purge` now uses `total = price - shipping` instead of `total = price + shipping`.",
      ],
      ["total, cutoff", "total", "breaking payload: `purge` no longer sends `cutoff`."],
    ],
  },
  django: {
    path: "shop/models.py",
    text: `TRIAL = timedelta(days=14)
PAGE_SIZE = int(os.getenv("PAGE_SIZE", "50"))

class Order(models.Model):
    code = models.CharField(max_length=20, unique=True, help_text="Shown on invoices")
    user = models.ForeignKey(User, on_delete=models.CASCADE, null=True)

class OrderForm(forms.Form):
    note = forms.CharField(max_length=200, required=False)

class OrderSerializer(serializers.ModelSerializer):
    class Meta:
        fields = ["id", "code", "total"]

class OrderView(APIView):
    permission_classes = [IsAuthenticated, IsOwner]

class OrderCreate(BaseModel):
    quantity: int = Field(ge=1, le=10)
    note: str | None = None

@login_required
def recent(request):
    return Order.objects.filter(user=request.user).exclude(status="draft").order_by("-created")[:10]
`,
    edits: [
      ["days=14", "days=7", "rule constant: `TRIAL` changes from 14 days to 7 days."],
      ["days=14", "weeks=2", ""],
      ['"50"', '"20"', "rule setting: `PAGE_SIZE` changes from 50 to 20."],
      [
        "max_length=20,",
        "max_length=10,",
        "breaking schema: `max_length` in `Order.code.CharField` changes from 20 to 10.",
      ],
      ["Shown on invoices", "Printed on every invoice", ""],
      [
        "CASCADE",
        "SET_NULL",
        "rule schema: `on_delete` in `Order.user.ForeignKey` changes from `CASCADE` to `SET_NULL`.",
      ],
      [
        ", null=True",
        "",
        "breaking schema: `Order.user.ForeignKey` is no longer stored with `null=True`.",
      ],
      [
        ", required=False",
        "",
        "breaking validation: `OrderForm.note.CharField` is no longer validated with `required=False`.",
      ],
      [', "total"', "", 'breaking payload: `OrderSerializer.fields` no longer has `"total"`.'],
      [
        ", IsOwner",
        "",
        "rule guard: `OrderView.permission_classes` no longer has the access rule `IsOwner`.",
      ],
      [
        "le=10",
        "le=5",
        "breaking validation: `le` in `OrderCreate.quantity.Field` changes from 10 to 5.",
      ],
      [
        "str | None = None",
        "str",
        "breaking payload: `OrderCreate` now has `note: str` instead of `note: str | None = None`.",
      ],
      [
        "@login_required\n",
        "",
        "rule guard: `recent` no longer has the access rule `login_required`.",
      ],
      [
        '.exclude(status="draft")',
        "",
        'rule query: `recent` no longer filters by `exclude(status="draft")`.',
      ],
      [
        ".exclude(",
        ".filter(",
        'rule query: `recent` now filters by `filter(status="draft")` instead of `exclude(status="draft")`.',
      ],
      [
        "-created",
        "created",
        "rule query: `recent` now sorts by `created` instead of `-created`.",
      ],
      ["[:10]", "[:5]", "detail literal: `recent` changes from 10 to 5."],
    ],
  },
  spring: {
    path: "src/main/java/shop/Orders.java",
    text: `record OrderRequest(@NotBlank @Size(max = 50) String name, String note) {}

@Entity
class Order {
  @Column(nullable = false, length = 20) String code;
}

enum Status { OPEN, PAID, VOID }

class Orders {
  @Value("\${shop.page-size:50}") int pageSize;

  @PreAuthorize("hasRole('ADMIN')")
  @Scheduled(cron = "0 0 3 * * *")
  void expire(Order order) {
    Validate.isTrue(order.isOpen(), "not open");
    repository.deleteBefore(now().minusDays(30));
  }
}
`,
    edits: [
      [
        "max = 50",
        "max = 20",
        "breaking validation: `max` in `OrderRequest.name.Size` changes from 50 to 20.",
      ],
      [
        "String note",
        "@NotNull String note",
        "breaking validation: `OrderRequest.note` is now validated with `@NotNull`.",
      ],
      [", String note", "", "breaking payload: `OrderRequest` no longer has `String note`."],
      [
        "nullable = false",
        "nullable = true",
        "rule schema: `nullable` in `Order.code.Column` changes from `false` to `true`.",
      ],
      [", VOID", "", "breaking constant: `Status` no longer includes `VOID`."],
      [":50}", ":20}", "rule setting: `Orders.shop.page-size` changes from 50 to 20."],
      [
        "'ADMIN'",
        "'USER'",
        "rule guard: `PreAuthorize` in `Orders.expire` changes from `hasRole('ADMIN')` to `hasRole('USER')`.",
      ],
      [
        "0 0 3",
        "0 0 4",
        "rule literal: `cron` in `Orders.expire` changes from `0 0 3 * * *` to `0 0 4 * * *`.",
      ],
      [
        'Validate.isTrue(order.isOpen(), "not open");',
        "",
        "rule condition: `Orders.expire` no longer refuses unless `order.isOpen()`.",
      ],
      [
        "minusDays(30)",
        "minusDays(90)",
        "rule literal: `minusDays` in `Orders.expire` changes from 30 days to 90 days.",
      ],
    ],
  },
  go: {
    path: "shop/api.go",
    text: `package shop

type SignUp struct {
	Name  string \`json:"name" validate:"required,max=50"\`
	Email string \`json:"email"\`
}

func find(db *gorm.DB) {
	db.Where("status = ? AND total > 100", "open").Order("created_at desc").Limit(20).Find(&orders)
}
`,
    edits: [
      ["max=50", "max=20", "breaking validation: `max` in `SignUp.Name` changes from 50 to 20."],
      [
        'json:"email"',
        'json:"mail"',
        "breaking payload: `SignUp.Email` now has `'json:\"mail\"'` instead of `'json:\"email\"'`.",
      ],
      ["> 100", "> 250", "rule query: `total` in `find` changes from 100 to 250."],
      ["Limit(20)", "Limit(50)", "rule query: `Limit` in `find` changes from 20 to 50."],
      [" desc", "", "rule query: `find` now sorts by `created_at` instead of `created_at desc`."],
    ],
  },
  rails: {
    path: "app/models/account.rb",
    text: `class Account < ApplicationRecord
  has_many :entries, dependent: :destroy
  validates :name, presence: true, length: { maximum: 50 }
  enum :status, { active: "active", closed: "closed" }
  before_action :require_admin, only: [:destroy]
  scope :stale, -> { where("synced_at < ?", 7.days.ago) }

  def account_params
    params.require(:account).permit(:name, :balance)
  end

  def choices
    family.accounts.manual.active.order(:name)
  end
end
`,
    edits: [
      [
        ":destroy\n",
        ":nullify\n",
        "rule schema: `dependent` in `Account.entries` changes from `destroy` to `nullify`.",
      ],
      [
        "maximum: 50",
        "maximum: 30",
        "breaking validation: `maximum` in `Account.name.length` changes from 50 to 30.",
      ],
      [
        "presence: true, ",
        "",
        "rule validation: `Account.name` is no longer validated with `presence: true`.",
      ],
      [
        ', closed: "closed"',
        "",
        'breaking constant: `Account.status` no longer includes `closed: "closed"`.',
      ],
      [
        "  before_action :require_admin, only: [:destroy]\n",
        "",
        "rule guard: `Account` no longer has the access rule `before_action :require_admin, only: [:destroy]`.",
      ],
      ["7.days", "14.days", "rule query: `Account.stale` changes from 7 days to 14 days."],
      ["7.days", "1.week", ""],
      [
        ", :balance",
        "",
        "breaking payload: `Account.account_params` no longer accepts `balance`.",
      ],
      [".active.", ".", "rule query: `Account.choices` no longer filters by `active`."],
    ],
  },
  migration: {
    path: "db/migrate/20250101000000_change_users.rb",
    text: `class ChangeUsers < ActiveRecord::Migration[7.2]
  def change
    add_column :users, :name, :string
  end
end
`,
    edits: [
      [
        "  end",
        "    add_index :users, :email, unique: true\n  end",
        "rule schema: A migration applies `add_index :users, :email, unique: true`.",
      ],
      ["  end", "    add_index :users, :email\n  end", ""],
    ],
  },
  laravel: {
    path: "app/Http/Songs.php",
    text: `<?php
class SongRequest extends FormRequest {
    public function rules(): array {
        return ['title' => 'required|max:100', 'year' => ['nullable', 'integer', Rule::in([1, 2])]];
    }
}
class SongResource extends JsonResource {
    public function toArray($request): array {
        return ['id' => $this->id, 'title' => $this->title];
    }
}
class SongPolicy {
    public function edit(User $user, Song $song): bool {
        return $user->is_admin || $song->owner_id === $user->id;
    }
    public function play(User $user): bool {
        return true;
    }
}
class Songs {
    public function update(Song $song) {
        $this->authorize('edit', $song);
        return Song::query()->accessible()->where('plays', '>', 10)->limit(7)->get();
    }
}
`,
    edits: [
      [
        "max:100",
        "max:60",
        "breaking validation: `max` in `SongRequest.title` changes from 100 to 60.",
      ],
      [
        "'nullable'",
        "'required'",
        "breaking validation: `SongRequest.year` is now validated with `['required', 'integer', Rule::in([1, 2])]` instead of `['nullable', 'integer', Rule::in([1, 2])]`.",
      ],
      [
        ", 'title' => $this->title",
        "",
        "breaking payload: `SongResource` no longer sends `title`.",
      ],
      [
        "$this->title]",
        "$this->title, 'year' => $this->year]",
        "rule payload: `SongResource` now sends `year`.",
      ],
      [
        "$user->is_admin || ",
        "",
        "rule guard: `SongPolicy.edit` no longer checks `$user->is_admin`.",
      ],
      [
        "return true",
        "return false",
        "rule guard: `SongPolicy.play` changes from `true` to `false`.",
      ],
      [
        "$this->authorize('edit', $song);",
        "",
        "rule guard: `Songs.update` no longer has the access rule `$this->authorize('edit', $song)`.",
      ],
      [
        "'edit', $song",
        "'play', $song",
        "rule guard: `authorize` in `Songs.update` changes from `edit` to `play`.",
      ],
      ["->accessible()", "", "rule query: `Songs.update` no longer filters by `accessible()`."],
      [
        "'>', 10",
        "'>=', 10",
        "rule query: `Songs.update` now filters by `where('plays', '>=', 10)` instead of `where('plays', '>', 10)`.",
      ],
      ["limit(7)", "limit(6)", "rule query: `limit` in `Songs.update` changes from 7 to 6."],
    ],
  },
  dotnet: {
    path: "Shop/Users.cs",
    text: `public class CreateUserRequest {
  [Required, StringLength(50)] public string Name { get; set; }
  [Range(1, 10)] public int? Seats { get; set; }
}
public class ServerOptions {
  public bool EnableSignUp { get; set; } = true;
}
public class UserValidator : AbstractValidator<User> {
  public UserValidator() { RuleFor(u => u.Name).NotEmpty().MaximumLength(50); }
}
`,
    edits: [
      [
        "StringLength(50)",
        "StringLength(20)",
        "breaking validation: `StringLength` in `CreateUserRequest.Name` changes from 50 to 20.",
      ],
      [
        "Range(1, 10)",
        "Range(1, 5)",
        "breaking validation: `Range` in `CreateUserRequest.Seats` changes from 10 to 5.",
      ],
      [
        "int? Seats",
        "int Seats",
        "breaking payload: `CreateUserRequest` now has `[Range(1, 10)] public int Seats { get; set; }` instead of `[Range(1, 10)] public int? Seats { get; set; }`.",
      ],
      [
        "= true",
        "= false",
        "rule setting: `ServerOptions.EnableSignUp` changes from `true` to `false`.",
      ],
      [
        "MaximumLength(50)",
        "MaximumLength(80)",
        "rule validation: `MaximumLength` in `UserValidator` changes from 50 to 80.",
      ],
    ],
  },
};

for (const [name, { path, text, edits }] of Object.entries(SAMPLES)) {
  for (const [old, now, expected] of edits) {
    Deno.test(`${name}: ${JSON.stringify(old)} becomes ${JSON.stringify(now)}`, async () => {
      const said = (await changesIn(path, text, [[old, now]]))
        .map(({ breaking, level, kind, summary }) =>
          `${breaking ? "breaking" : level} ${kind}: ${summary}`
        );
      assert.equal(said.join("\n"), expected);
    });
  }
}
