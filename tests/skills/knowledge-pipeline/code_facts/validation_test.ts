import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";
import { assertDrift, contents } from "./support.ts";

const rules = (files) => contents(files, "validation-rules");

const zod = {
  "src/shared.ts": `import * as z from "zod";
    export const MAX = 30;
    export const name = z.string().min(2, "Too short").max(MAX);
    export const Base = z.object({ id: z.number().int().gt(0), name });`,
  "src/user.ts": `import { z } from "zod";
    import { Base } from "./shared";
    export const User = Base.omit({ id: true }).extend({
      role: z.enum(["user", "admin"]).default("user").describe("Who"),
      age: z.number().refine((n) => (n + 1) * 2 > 36, { message: "Too young" }),
      address: z.object({ zip: z.string().regex(/^\\d{5}$/) }).optional(),
    });
    app.post("/login", validate(z.object({ pin: z.string().length(4) })));`,
};

Deno.test("zod schemas give a fact per field, shared and inline ones too", async () => {
  assert.deepEqual(await rules(zod), {
    name: "string, required, min 2 characters, max 30 characters",
    "Base.id": "number, required, above 0, int",
    "Base.name": "string, required, min 2 characters, max 30 characters",
    "User.name": "string, required, min 2 characters, max 30 characters",
    "User.role": 'enum, optional, default "user", one of ["admin", "user"]',
    "User.age": "number, required, refine((n) => ((n + 1) * 2) > 36)",
    "User.address": "object, optional",
    "User.address.zip": "string, required, pattern /^\\d{5}$/",
    "POST /login.pin": "string, required, exactly 4 characters",
  });
});

Deno.test("a zod rule drifts with its bounds and not with its messages", () =>
  assertDrift(zod, {
    drifts: [
      ["src/shared.ts", "MAX = 30", "MAX = 31", "User.name"],
      ["src/user.ts", "{5}", "{6}", "User.address.zip"],
      ["src/user.ts", "(n + 1) * 2", "n + 1 * 2", "User.age"],
      ["src/user.ts", "}).optional()", "})", "User.address"],
    ],
    same: [
      ["src/shared.ts", '.min(2, "Too short").max(MAX)', ".max(MAX)\n.min(2, { message: 'No' })"],
      ["src/user.ts", "Too young", "No"],
      ["src/user.ts", "(n) =>", "n =>"],
      ["src/user.ts", '"Who"', '"The role"'],
    ],
  }));

Deno.test("yup and Joi are optional unless required", async () => {
  const files = {
    "src/form.js": `import { object, string } from "yup";
      export const form = object({ mail: string("x").email("Bad").required("Needed") });`,
    "src/custom.validation.js": `const strong = (value) => { if (value.length < 8) throw 1; };
      module.exports = { strong };`,
    "src/signup.js": `const Joi = require("joi");
      const { strong } = require("./custom.validation");
      exports.signup = { body: Joi.object().keys({
        plan: Joi.string().valid("pro", "free"),
        word: Joi.string().custom(strong),
      }) };`,
  };
  const found = await rules(files);
  assert.equal(found["form.mail"], "string, required, email");
  assert.equal(found["signup.body.plan"], 'string, optional, one of ["free", "pro"]');
  await assertDrift(files, {
    drifts: [["src/custom.validation.js", "< 8", "< 9", "signup.body.word"]],
  });
});

Deno.test("class-validator follows mapped types", async () => {
  assert.deepEqual(
    await rules({
      "src/dto.ts": `import { IsIn, Length, Max } from "class-validator";
        export class Create {
          @ApiProperty() @Length(2, 9, { message: "No" }) name: string;
          @Max(5, { each: true }) @IsIn([2, 1]) stars: number[];
          other: string;
        }
        export class Update extends PartialType(OmitType(Create, ["stars"])) {}`,
    }),
    {
      "Create.name": "required, min 2 characters, max 9 characters",
      "Create.stars": "required, each (max 5), one of [1, 2]",
      "Update.name": "optional, min 2 characters, max 9 characters",
    },
  );
});

const python = {
  "app/base.py": `
from typing import Annotated
from pydantic import BaseModel, Field
LIMIT = 40
Name = Annotated[str, Field(max_length=LIMIT, description="A name")]
class Named(BaseModel):
    name: Name
`,
  "app/user.py": `
from typing import Optional
from pydantic import conint, field_validator
from app.base import Named
class User(Named):
    age: Optional[conint(ge=18, le=99)] = None
    code: str = "x"
    @field_validator("code")
    def short(cls, v):
        if len(v) > 3:
            raise ValueError("Too long")
        return v
`,
  "app/models.py": `
from django.core.validators import MinValueValidator
from django.db import models
class Stamped(models.Model):
    note = models.CharField("Note", max_length=9, null=False, help_text="Any")
class Order(Stamped):
    KINDS = [("a", "A"), ("b", "B")]
    kind = models.IntegerField(choices=KINDS, validators=[MinValueValidator(1, "Low")])
`,
};

Deno.test("Pydantic and Django fields include inherited ones", async () => {
  const { "User.code": code, ...found } = await rules(python);
  assert.match(code, /^str, optional, default "x", validator\(.*> 3/);
  assert.deepEqual(found, {
    "Named.name": "str, required, max 40 characters",
    "User.name": "str, required, max 40 characters",
    "User.age": "int, optional, min 18, max 99, nullable",
    "Stamped.note": "CharField, max 9 characters",
    "Order.note": "CharField, max 9 characters",
    "Order.kind": 'IntegerField, min 1, one of ["a", "b"]',
  });
});

Deno.test("a Python rule drifts through an alias, and not by spelling", () =>
  assertDrift(python, {
    drifts: [
      ["app/base.py", "LIMIT = 40", "LIMIT = 41", "User.name"],
      ["app/user.py", "> 3", "> 4", "User.code"],
    ],
    same: [
      ["app/user.py", "Optional[conint(ge=18, le=99)]", "conint(le=99, ge=18,) | None"],
      ["app/user.py", '"Too long"', "'Far too long'"],
      ["app/user.py", "if len(v) > 3:", "if (len(v) > 3):  # why"],
    ],
  }));

Deno.test("Go tags, Bean Validation and the validator crate", async () => {
  assert.deepEqual(
    await rules({
      "user.go": "package shop\ntype User struct {\n" +
        ' Tags []string `json:"t" validate:"max=3,dive,min=2"`\n' +
        ' Role string `binding:"oneof=b a,required"`\n Plain int\n}\n',
      "src/main/java/shop/Pet.java": `package shop;
        import jakarta.validation.constraints.*;
        import org.jetbrains.annotations.NotNull;
        record Pet(@Size(max = Pet.MAX, message = "No") @NotBlank String name, @NotNull String x) {
          static final int MAX = 20;
        }`,
      "src/lib.rs": `const MIN_AGE: u8 = 18;
        #[derive(Validate)]
        struct Signup {
          #[validate(length(min = 1, max = 2 * 5, message = "No"), email)]
          mail: Option<String>,
          #[validate(range(min = MIN_AGE))]
          age: u8,
        }`,
    }),
    {
      "User.Tags": "each (min 2 characters), max 3 items",
      "User.Role": 'required, one of ["a", "b"]',
      "Pet.name": "max 20 characters, not blank",
      "Signup.mail": "optional, min 1 character, email, max 10 characters",
      "Signup.age": "min 18",
    },
  );
});

Deno.test("the length that a pattern fixes can contradict a document", async () => {
  using project = new TempProject({
    "src/main/java/shop/Owner.java": `package shop;
      import jakarta.validation.constraints.Pattern;
      class Owner { @Pattern(regexp = "\\\\d{10}") String telephone; }`,
    "docs/knowledge/shop/owner.md":
      "---\ntype: business_rule\ndomain: shop\n---\n# Owners\n\nThe owner telephone must be exactly 11 digits.\n",
  });
  const { findings } = await runKnowledgePipeline(project.root, { write: false });
  assert.equal(findings.filter((it) => it.classification === "contradicting").length, 1);
});

Deno.test("a factory's default and a union's variants are part of a rule", () =>
  assertDrift({
    "src/a.ts": `import { z } from "zod";
      const word = (least = 8) => z.string().min(least);
      export const Login = z.object({ word: word() });
      export const Pay = z.discriminatedUnion("by", [z.object({ by: z.literal("card") })]);`,
  }, {
    drifts: [
      ["src/a.ts", "least = 8", "least = 9", "Login.word"],
      ["src/a.ts", "})]", '}), z.object({ by: z.literal("cash") })]', "Pay"],
    ],
  }));

Deno.test("FastAPI's parameters and Django's fields are rules, with or without imports", async () => {
  const files = {
    "app/api.py": `
MAX_PAGE = 100
@app.get("/items/{id}")
def items(
    id: int = Path(title="Item (stock)", ge=1),
    limit: Annotated[int, Query(le=MAX_PAGE)] = 10,
    q=Query(None, max_length=50),
    root: Path = Path("/srv"),
): ...
`,
    "app/models.py": "class Tag(models.Model):\n    name = models.CharField(max_length=4)\n",
  };
  assert.deepEqual(await contents(files, "validation-rules"), {
    "items.id": "int, required, min 1",
    "items.limit": "int, optional, default 10, max 100",
    "items.q": "Any, optional, max 50 characters",
    "Tag.name": "CharField, max 4 characters",
  });
  await assertDrift(files, {
    drifts: [["app/api.py", "MAX_PAGE = 100", "MAX_PAGE = 200", "items.limit"]],
    same: [["app/api.py", "None, max_length=50", "\n max_length = 50, default=None,\n"]],
  });
});

Deno.test("a constraint counts with no import, and not when another library declares it", async () => {
  const files = {
    "src/post.ts": "export class Post { @Length(2, 20) title: string; }",
    "src/row.ts": 'import { Max } from "sequelize-typescript";\nclass Row { @Max(3) n: number; }',
    "Pet.java": "class Pet { @Size(max = 30) String name; void feed(@Min(1) int grams) {} }",
    "Vet.java": "import org.jetbrains.annotations.*;\nclass Vet { @NotNull String name; }",
  };
  assert.deepEqual(await contents(files, "validation-rules"), {
    "Post.title": "required, min 2 characters, max 20 characters",
    "Pet.name": "max 30 characters",
    "Pet.feed.grams": "min 1",
  });
});
