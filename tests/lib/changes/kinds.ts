/** Edits to what frameworks declare: a file, a line in it, and what that line becomes. */
export const KINDS: Record<string, { path: string; text: string; edits: [string, string][] }> = {
  zod: {
    path: "src/user.ts",
    text: `export const userSchema = z.object({
  name: z.string().min(2, "Too short").max(50),
  bio: z.string().optional(),
  role: z.enum(["admin", "member"]),
});
`,
    edits: [
      ["max(50)", "max(40)"],
      ["min(2,", "min(1,"],
      [".optional()", ""],
      [', "member"', ""],
      ["  bio:", "  age: z.number().optional(),\n  bio:"],
      ["  bio:", "  age: z.number(),\n  bio:"],
      ["  bio: z.string().optional(),\n", ""],
      ['"Too short"', '"Please type a longer name"'],
      ['.min(2, "Too short").max(50)', ".max(50).min(2)"],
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
      ["limit: 20", "limit: 2000"],
      ['"1 h"', '"1 m"'],
      ["3000", "8080"],
      ["15 * 60", "15 * 60 * 100"],
      ["; title: string", ""],
      ['  can("read", "Poll");\n', ""],
      [", { userId: user.id }", ""],
      ["subtract(30", "subtract(3"],
      ["deleted: true, ", ""],
      ["lt: cutoff", "gt: cutoff"],
      ["price + shipping", "price - shipping"],
      ["total, cutoff", "total"],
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
      ["days=14", "days=7"],
      ["days=14", "weeks=2"],
      ['"50"', '"20"'],
      ["max_length=20,", "max_length=10,"],
      ["Shown on invoices", "Printed on every invoice"],
      ["CASCADE", "SET_NULL"],
      [", null=True", ""],
      [", required=False", ""],
      [', "total"', ""],
      [", IsOwner", ""],
      ["le=10", "le=5"],
      ["str | None = None", "str"],
      ["@login_required\n", ""],
      ['.exclude(status="draft")', ""],
      [".exclude(", ".filter("],
      ["-created", "created"],
      ["[:10]", "[:5]"],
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
      ["max = 50", "max = 20"],
      ["String note", "@NotNull String note"],
      [", String note", ""],
      ["nullable = false", "nullable = true"],
      [", VOID", ""],
      [":50}", ":20}"],
      ["'ADMIN'", "'USER'"],
      ["0 0 3", "0 0 4"],
      ['Validate.isTrue(order.isOpen(), "not open");', ""],
      ["minusDays(30)", "minusDays(90)"],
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
      ["max=50", "max=20"],
      ['json:"email"', 'json:"mail"'],
      ["> 100", "> 250"],
      ["Limit(20)", "Limit(50)"],
      [" desc", ""],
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
      [":destroy\n", ":nullify\n"],
      ["maximum: 50", "maximum: 30"],
      ["presence: true, ", ""],
      [', closed: "closed"', ""],
      ["  before_action :require_admin, only: [:destroy]\n", ""],
      ["7.days", "14.days"],
      ["7.days", "1.week"],
      [", :balance", ""],
      [".active.", "."],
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
      ["  end", "    add_index :users, :email, unique: true\n  end"],
      ["  end", "    add_index :users, :email\n  end"],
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
      ["max:100", "max:60"],
      ["'nullable'", "'required'"],
      [", 'title' => $this->title", ""],
      ["$this->title]", "$this->title, 'year' => $this->year]"],
      ["$user->is_admin || ", ""],
      ["return true", "return false"],
      ["$this->authorize('edit', $song);", ""],
      ["'edit', $song", "'play', $song"],
      ["->accessible()", ""],
      ["'>', 10", "'>=', 10"],
      ["limit(7)", "limit(6)"],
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
      ["StringLength(50)", "StringLength(20)"],
      ["Range(1, 10)", "Range(1, 5)"],
      ["int? Seats", "int Seats"],
      ["= true", "= false"],
      ["MaximumLength(50)", "MaximumLength(80)"],
    ],
  },
};
