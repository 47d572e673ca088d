/** One small program in every language, and the same edits to each. */

/** A file, and how each edit is spelled in it: pairs of old and new text. */
export interface Sample {
  path: string;
  text: string;
  edits: Record<string, [string, string][]>;
}

const javascript: Sample = {
  path: "src/orders.ts",
  text: `const MAX_ITEMS = 20;
const SESSION_TTL_SECONDS = 60 * 60;

export function checkout(user, order) {
  if (!user.isAdmin && order.ownerId !== user.id) {
    throw new ForbiddenError("not yours");
  }
  if (order.total > 500) {
    throw new ValidationError("too much");
  }
  const fee = order.total * 0.03;
  if (order.status === "paid") {
    ship(order);
  } else {
    remind(order);
  }
  return fee;
}

export function openOrders(db, user) {
  return db.query("SELECT id FROM orders WHERE user_id = ? AND deleted_at IS NULL LIMIT 50", user);
}
`,
  edits: {
    "a bound": [["> 500", "> 200"]],
    "an operator": [["> 500", ">= 500"]],
    "a negation": [["!user.isAdmin", "user.isAdmin"]],
    "a connective": [["&&", "||"]],
    "a guard removed": [[
      `  if (!user.isAdmin && order.ownerId !== user.id) {
    throw new ForbiddenError("not yours");
  }\n`,
      "",
    ]],
    "a rate": [["0.03", "0.05"]],
    "a constant": [["= 20", "= 10"]],
    "a filter removed": [[" AND deleted_at IS NULL", ""]],
    "branches swapped": [["ship(", "SWAP("], ["remind(", "ship("], ["SWAP(", "remind("]],
    "renamed locals": [["order.", "cart."], ["order)", "cart)"], ["fee", "charge"]],
    "a renamed function": [["checkout", "completePurchase"]],
    "a renamed constant": [["MAX_ITEMS", "ITEM_LIMIT"]],
    "folded arithmetic": [["60 * 60", "3600"]],
    "a named literal": [["> 500", "> MAX_TOTAL"], [
      "const MAX_I",
      "const MAX_TOTAL = 500;\nconst MAX_I",
    ]],
    "De Morgan": [[
      "!user.isAdmin && order.ownerId !== user.id",
      "!(user.isAdmin || user.id === order.ownerId)",
    ]],
    "an inverted if": [['=== "paid"', '!== "paid"'], ["ship(", "SWAP("], ["remind(", "ship("], [
      "SWAP(",
      "remind(",
    ]],
    "an extracted check": [
      [
        `  if (order.total > 500) {
    throw new ValidationError("too much");
  }`,
        "  checkTotal(order.total);",
      ],
      [
        "export function openOrders",
        `function checkTotal(total) {
  if (total > 500) throw new ValidationError("too much");
}
export function openOrders`,
      ],
    ],
    "logging": [[
      "  return fee;",
      '  if (fee > 10) logger.info("large fee", { limit: 10 });\n  return fee;',
    ]],
  },
};

const python: Sample = {
  path: "shop/orders.py",
  text: `MAX_ITEMS = 20
SESSION_TTL_SECONDS = 60 * 60

def checkout(user, order):
    if not user.is_admin and order.owner_id != user.id:
        raise PermissionDenied("not yours")
    if order.total > 500:
        raise ValidationError("too much")
    fee = order.total * 0.03
    if order.status == "paid":
        ship(order)
    else:
        remind(order)
    return fee

def open_orders(user):
    return Order.objects.filter(user=user, deleted_at__isnull=True)
`,
  edits: {
    ...javascript.edits,
    "a negation": [["not user.is_admin", "user.is_admin"]],
    "a connective": [[" and ", " or "]],
    "a guard removed": [[
      `    if not user.is_admin and order.owner_id != user.id:
        raise PermissionDenied("not yours")\n`,
      "",
    ]],
    "a filter removed": [[", deleted_at__isnull=True", ""]],
    "a named literal": [["> 500", "> MAX_TOTAL"], ["MAX_I", "MAX_TOTAL = 500\nMAX_I"]],
    "De Morgan": [[
      "not user.is_admin and order.owner_id != user.id",
      "not (user.is_admin or user.id == order.owner_id)",
    ]],
    "an inverted if": [['== "paid"', '!= "paid"'], ...javascript.edits["branches swapped"]],
    "an extracted check": [
      [
        `if order.total > 500:
        raise ValidationError("too much")`,
        "check_total(order.total)",
      ],
      [
        "def open_orders",
        `def check_total(total):
    if total > 500:
        raise ValidationError("too much")

def open_orders`,
      ],
    ],
    "logging": [[
      "    return fee",
      '    if fee > 10:\n        logger.info("large fee", 10)\n    return fee',
    ]],
  },
};

const go: Sample = {
  path: "shop/orders.go",
  text: `package shop

const MAX_ITEMS = 20
const SessionTTL = 60 * 60 * time.Second

func checkout(user *User, order *Order) (float64, error) {
	if !user.IsAdmin && order.OwnerID != user.ID {
		return 0, ErrForbidden
	}
	if order.Total > 500 {
		return 0, status.Error(codes.InvalidArgument, "too much")
	}
	fee := order.Total * 0.03
	if order.Status == "paid" {
		ship(order)
	} else {
		remind(order)
	}
	return fee, nil
}

func openOrders(db *sql.DB, user int) (*sql.Rows, error) {
	return db.Query("SELECT id FROM orders WHERE user_id = ? AND deleted_at IS NULL LIMIT 50", user)
}
`,
  edits: {
    ...javascript.edits,
    "a negation": [["!user.IsAdmin", "user.IsAdmin"]],
    "a guard removed": [[
      "if !user.IsAdmin && order.OwnerID != user.ID {\n\t\treturn 0, ErrForbidden\n\t}",
      "",
    ]],
    "renamed locals": [["order.", "cart."], ["order)", "cart)"], ["order *", "cart *"], [
      "fee",
      "charge",
    ]],
    "folded arithmetic": [["60 * 60 * time.Second", "time.Hour"]],
    "a named literal": [["> 500", "> maxTotal"], [
      "const MAX_I",
      "const maxTotal = 500\nconst MAX_I",
    ]],
    "De Morgan": [[
      "!user.IsAdmin && order.OwnerID != user.ID",
      "!(user.IsAdmin || user.ID == order.OwnerID)",
    ]],
    "an inverted if": python.edits["an inverted if"],
    "an extracted check": [
      [
        `order.Total > 500 {
		return 0, status.Error(codes.InvalidArgument, "too much")`,
        "err := checkTotal(order.Total); err != nil {\n\t\treturn 0, err",
      ],
      [
        "func openOrders",
        `func checkTotal(total float64) error {
	if total > 500 {
		return status.Error(codes.InvalidArgument, "too much")
	}
	return nil
}

func openOrders`,
      ],
    ],
    "logging": [[
      "\treturn fee",
      '\tif fee > 10 {\n\t\tslog.Info("large fee", "limit", 10)\n\t}\n\treturn fee',
    ]],
  },
};

const java: Sample = {
  path: "src/main/java/shop/Orders.java",
  text: `class Orders {
  static final int MAX_ITEMS = 20;
  static final int SESSION_TTL_SECONDS = 60 * 60;

  double checkout(User user, Order order) {
    if (!user.isAdmin() && !order.ownerId().equals(user.id())) {
      throw new AccessDeniedException("not yours");
    }
    if (order.total() > 500) {
      throw new ValidationException("too much");
    }
    var fee = order.total() * 0.03;
    if (order.status() == Status.PAID) {
      ship(order);
    } else {
      remind(order);
    }
    return fee;
  }

  @Query("select id from orders where user_id = :user" + " AND deleted_at IS NULL LIMIT 50")
  abstract List<Order> openOrders(int user);
}
`,
  edits: {
    ...javascript.edits,
    "a guard removed": [[
      `if (!user.isAdmin() && !order.ownerId().equals(user.id())) {
      throw new AccessDeniedException("not yours");
    }`,
      "",
    ]],
    "a named literal": [["> 500", "> MAX_TOTAL"], [
      "class Orders {",
      "class Orders {\n  static final int MAX_TOTAL = 500;",
    ]],
    "De Morgan": [[
      "!user.isAdmin() && !order.ownerId().equals(user.id())",
      "!(user.isAdmin() || Objects.equals(user.id(), order.ownerId()))",
    ]],
    "an inverted if": [["== Status", "!= Status"], ...javascript.edits["branches swapped"]],
    "an extracted check": [
      [
        `if (order.total() > 500) {
      throw new ValidationException("too much");
    }`,
        "checkTotal(order.total());",
      ],
      [
        "  @Query",
        `  void checkTotal(double total) {
    if (total > 500) throw new ValidationException("too much");
  }
  @Query`,
      ],
    ],
    "logging": [["  return fee;", '  if (fee > 10) log.info("large fee {}", 10);\n  return fee;']],
  },
};

const rust: Sample = {
  path: "src/orders.rs",
  text: `const MAX_ITEMS: u32 = 20;
const SESSION_TTL_SECONDS: u32 = 60 * 60;

fn checkout(user: &User, order: &Order) -> Result<f64, Error> {
    if !user.is_admin && order.owner_id != user.id {
        return Err(Error::Forbidden);
    }
    if order.total > 500 {
        return Err(Error::Invalid("too much"));
    }
    let fee = order.total * 0.03;
    if order.status == "paid" {
        ship(order);
    } else {
        remind(order);
    }
    Ok(fee)
}

fn open_orders(user: u32) -> Query {
    sqlx::query("SELECT id FROM orders WHERE user_id = $1 AND deleted_at IS NULL LIMIT 50").bind(user)
}
`,
  edits: {
    ...javascript.edits,
    "a negation": [["!user.is_admin", "user.is_admin"]],
    "a guard removed": [[
      "if !user.is_admin && order.owner_id != user.id {\n        return Err(Error::Forbidden);\n    }",
      "",
    ]],
    "renamed locals": [["order.", "cart."], ["order)", "cart)"], ["order:", "cart:"], [
      "fee",
      "charge",
    ]],
    "a named literal": [["> 500", "> MAX_TOTAL"], [
      "const MAX_I",
      "const MAX_TOTAL: u32 = 500;\nconst MAX_I",
    ]],
    "De Morgan": [[
      "!user.is_admin && order.owner_id != user.id",
      "!(user.is_admin || user.id == order.owner_id)",
    ]],
    "an inverted if": python.edits["an inverted if"],
    "an extracted check": [
      [
        `if order.total > 500 {
        return Err(Error::Invalid("too much"));
    }`,
        "check_total(order.total)?;",
      ],
      [
        "fn open_orders",
        `fn check_total(total: u32) -> Result<(), Error> {
    if total > 500 {
        return Err(Error::Invalid("too much"));
    }
    Ok(())
}

fn open_orders`,
      ],
    ],
    "logging": [[
      "    Ok(fee)",
      '    if fee > 10.0 {\n        tracing::info!("large fee");\n    }\n    Ok(fee)',
    ]],
  },
};

const ruby: Sample = {
  path: "app/models/orders.rb",
  text: `class Orders
  MAX_ITEMS = 20
  SESSION_TTL_SECONDS = 60 * 60

  def checkout(user, order)
    raise Forbidden, "not yours" if !user.admin? && order.owner_id != user.id
    raise InvalidOrder, "too much" if order.total > 500
    fee = order.total * 0.03
    if order.status == "paid"
      ship(order)
    else
      remind(order)
    end
    return fee
  end

  def open_orders(user)
    Order.where(user: user, deleted_at: nil).limit(50)
  end
end
`,
  edits: {
    ...javascript.edits,
    "a negation": [["!user.admin?", "user.admin?"]],
    "a guard removed": [[
      'raise Forbidden, "not yours" if !user.admin? && order.owner_id != user.id',
      "",
    ]],
    "a filter removed": [[", deleted_at: nil", ""]],
    "a named literal": [["> 500", "> MAX_TOTAL"], ["MAX_I", "MAX_TOTAL = 500\n  MAX_I"]],
    "De Morgan": [[
      "if !user.admin? && order.owner_id != user.id",
      "unless user.admin? || user.id == order.owner_id",
    ]],
    "an inverted if": python.edits["an inverted if"],
    "an extracted check": [
      ['raise InvalidOrder, "too much" if order.total > 500', "check_total(order.total)"],
      [
        "  def open_orders",
        `  def check_total(total)
    raise InvalidOrder, "too much" if total > 500
  end

  def open_orders`,
      ],
    ],
    "logging": [[
      "    return fee",
      '    Rails.logger.info("large fee") if fee > 10\n    return fee',
    ]],
  },
};

const php: Sample = {
  path: "app/Services/Orders.php",
  text: `<?php
class Orders {
    const MAX_ITEMS = 20;
    const SESSION_TTL_SECONDS = 60 * 60;

    public function checkout($user, $order) {
        abort_if(!$user->isAdmin && $order->ownerId !== $user->id, 403);
        if ($order->total > 500) {
            throw new ValidationException("too much");
        }
        $fee = $order->total * 0.03;
        if ($order->status === "paid") {
            ship($order);
        } else {
            remind($order);
        }
        return $fee;
    }

    public function openOrders($user) {
        return Order::where('user_id', $user->id)->whereNull('deleted_at')->get();
    }
}
`,
  edits: {
    ...javascript.edits,
    "a negation": [["!$user->isAdmin", "$user->isAdmin"]],
    "a guard removed": [["abort_if(!$user->isAdmin && $order->ownerId !== $user->id, 403);", ""]],
    "a filter removed": [["->whereNull('deleted_at')", ""]],
    "renamed locals": [["$order", "$cart"], ["$fee", "$charge"]],
    "a named literal": [["> 500", "> self::MAX_TOTAL"], [
      "const MAX_I",
      "const MAX_TOTAL = 500;\nconst MAX_I",
    ]],
    "De Morgan": [[
      "abort_if(!$user->isAdmin && $order->ownerId !==",
      "abort_unless($user->isAdmin || $order->ownerId ===",
    ]],
    "an extracted check": [
      [
        `if ($order->total > 500) {
            throw new ValidationException("too much");
        }`,
        "$this->checkTotal($order->total);",
      ],
      [
        "    public function openOrders",
        `    private function checkTotal($total) {
        if ($total > 500) throw new ValidationException("too much");
    }
    public function openOrders`,
      ],
    ],
    "logging": [[
      "return $fee;",
      'if ($fee > 10) Log::info("large fee", ["limit" => 10]);\nreturn $fee;',
    ]],
  },
};

const csharp: Sample = {
  path: "Shop/Orders.cs",
  text: `namespace Shop;

class Orders {
  const int MAX_ITEMS = 20;
  const int SessionTtlSeconds = 60 * 60;

  double checkout(User user, Order order) {
    if (!user.IsAdmin && order.OwnerId != user.Id) throw new UnauthorizedAccessException();
    if (order.Total > 500) throw new ValidationException("too much");
    var fee = order.Total * 0.03;
    if (order.Status == Status.Paid) {
      ship(order);
    } else {
      remind(order);
    }
    return fee;
  }

  IQueryable<Order> OpenOrders(int user) => db.Orders.Where(o => o.UserId == user && o.DeletedAt == null);
}
`,
  edits: {
    ...java.edits,
    "a negation": go.edits["a negation"],
    "a guard removed": [[
      "if (!user.IsAdmin && order.OwnerId != user.Id) throw new UnauthorizedAccessException();",
      "",
    ]],
    "a filter removed": [[" && o.DeletedAt == null", ""]],
    "a connective": [["IsAdmin &&", "IsAdmin ||"]],
    "a named literal": [["> 500", "> MaxTotal"], [
      "class Orders {",
      "class Orders {\n  const int MaxTotal = 500;",
    ]],
    "De Morgan": [[
      "!user.IsAdmin && order.OwnerId != user.Id",
      "!(user.IsAdmin || user.Id.Equals(order.OwnerId))",
    ]],
    "an extracted check": [
      [
        'if (order.Total > 500) throw new ValidationException("too much");',
        "CheckTotal(order.Total);",
      ],
      [
        "  IQueryable",
        `  void CheckTotal(double total) {
    if (total > 500) throw new ValidationException("too much");
  }
  IQueryable`,
      ],
    ],
    "logging": [[
      "  return fee;",
      '  if (fee > 10) _logger.LogInformation("large fee {Fee}", 10);\n  return fee;',
    ]],
  },
};

export const SAMPLES: Sample[] = [javascript, python, go, java, rust, ruby, php, csharp];
