import assert from "node:assert/strict";
import { createLowerer } from "../../../../lib/model/module.ts";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";
import { testGuards, testRoutes } from "./support.ts";

async function factsOf(extractor, files) {
  using project = new TempProject(files);
  const { facts } = await runKnowledgePipeline(project.root, { write: false });
  return facts.filter((fact) => fact.extractor === extractor)
    .map(({ name, content }) => `${name}: ${content}`).sort();
}

testRoutes(
  "ASP.NET Core controllers: tokens, base classes, absolute templates and methods",
  {
    "Api/BaseApi.cs": `namespace Shop.Api;
[ApiController, Route("api/[controller]")]
public abstract class BaseApi : ControllerBase {
  [HttpGet("health")] public virtual string Health() => "ok";
}`,
    "Api/OrdersController.cs": `namespace Shop.Api;
public class OrdersController : BaseApi {
  const string Item = "{id:int}";
  public OrdersController(IDb db) {}
  [HttpGet] public Order[] List() => null;
  [HttpGet(Item), HttpHead(Item)] public Order Get(int id) => null;
  [HttpPost, Route("[action]")] public async Task CancelAsync() {}
  [AcceptVerbs("PUT", "PATCH", Route = "~/orders/{id}")] public void Update(int id) {}
  [NonAction] public void Helper() {}
  private void Hidden() {}
  protected void Shared() {}
}`,
    "Api/Reports.cs": `namespace Shop.Api;
[Area("Admin"), Route("[area]/reports"), Route("v2/reports")]
public class Reports : BaseApi {
  public override string Health() => "fine";
}`,
  },
  `GET /api/Orders
   GET /api/Orders/health
   GET /api/Orders/{id:int}
   HEAD /api/Orders/{id:int}
   POST /api/Orders/Cancel
   PUT /orders/{id}
   PATCH /orders/{id}
   GET /Admin/reports/health
   GET /v2/reports/health`,
);

testRoutes(
  "ASP.NET Core: a project's own routing attributes",
  {
    "Http/VersionedAttribute.cs": `namespace Shop.Http;
public class VersionedAttribute : Attribute, IRouteTemplateProvider {
  public VersionedAttribute(int version, string name) { Template = $"api/v{version}/{name}"; }
  public string Template { get; }
}`,
    "Http/V3Attribute.cs": `namespace Shop.Http;
public class V3Attribute : VersionedAttribute {
  public V3Attribute(string name = "[controller]") : base(3, name) {}
}`,
    "Http/PutByIdAttribute.cs": `namespace Shop.Http;
public class PutByIdAttribute : HttpPutAttribute { public PutByIdAttribute() : base("{id}") {} }`,
    "Http/GetByIdAttribute.cs": `namespace Shop.Http;
public class GetByIdAttribute : Attribute, IActionHttpMethodProvider, IRouteTemplateProvider {
  public IEnumerable<string> HttpMethods => new[] { "GET" };
  public string Template => "{id}";
}`,
    "Api/TagController.cs": `using Shop.Http;
namespace Shop.Api;
[V3] public class TagController : Controller {
  public int Count => 1;
  [PutById] public void Put() {}
  [GetById] public void Get() {}
}`,
  },
  "GET /api/v3/Tag/{id}\nPUT /api/v3/Tag/{id}",
);

testRoutes(
  "ASP.NET Core: conventional routes and areas",
  {
    "Web/Program.cs": `var app = WebApplication.CreateBuilder(args).Build();
app.MapControllerRoute("about", "about-us", new { controller = "Home", action = "About" });
app.MapControllerRoute(name: "areas", pattern: "{area:exists}/{controller}/{action=Index}");
app.MapDefaultControllerRoute();`,
    "Web/HomeController.cs": `public class HomeController : Controller {
  public IActionResult About() => View();
  [HttpPost, ActionName("Send")] public IActionResult Post() => View();
  public override void OnActionExecuting(ActionExecutingContext context) {}
}`,
    "Web/UsersController.cs": `[Area("Admin")] public class UsersController : Controller {
  [HttpGet] public IActionResult Index() => View();
}`,
  },
  `ANY /about-us
   ANY /Home/About/{id?}
   POST /Home/Send/{id?}
   GET /Admin/Users/Index`,
);

const MINIMAL = {
  "Program.cs": `var app = WebApplication.CreateBuilder(args).Build();
app.MapGet("/", () => "hello");
app.MapGroup("/api").RequireAuthorization("staff").MapLoans().WithTags("loans");
app.MapHub<ChatHub>("/chat");
mapper.Map("source", target);`,
  "Loans.cs": `public static class Loans {
  public static RouteGroupBuilder MapLoans(this RouteGroupBuilder api) {
    var loans = api.MapGroup("loans");
    loans.MapGet("/", List).AllowAnonymous();
    loans.MapDelete("{id}", [Authorize(Roles = "Admin")] (int id) => id);
    loans.MapMethods("/renew", new[] { "PUT", "PATCH" }, List).RequireRateLimiting("slow");
    return api;
  }
  static string List() => "";
}`,
};

testRoutes(
  "ASP.NET Core: minimal APIs with groups and extension methods",
  MINIMAL,
  `GET /
   ANY /chat
   GET /api/loans
   DELETE /api/loans/{id}
   PUT /api/loans/renew
   PATCH /api/loans/renew`,
);

Deno.test("ASP.NET Core: guards of groups, endpoints, classes and actions", async () => {
  const controller = `[Authorize, Route("fines")] public class FinesController : ControllerBase {
  [HttpDelete, Authorize(Policy = "Clerk")] public void Waive() {}
}`;
  assert.deepEqual(await factsOf("route-guards", { ...MINIMAL, "Fines.cs": controller }), [
    'Guards of DELETE /api/loans/{id}: requires Authorize(Roles="Admin"), RequireAuthorization("staff")',
    'Guards of DELETE /fines: requires Authorize, Authorize(Policy="Clerk")',
    'Guards of GET /api/loans: requires RequireAuthorization("staff"); is marked AllowAnonymous',
    'Guards of PATCH /api/loans/renew: requires RequireAuthorization("staff"), RequireRateLimiting("slow")',
    'Guards of PUT /api/loans/renew: requires RequireAuthorization("staff"), RequireRateLimiting("slow")',
  ]);
});

Deno.test("data annotations, FluentValidation and Entity Framework give validation rules", async () => {
  const files = {
    "Limits.cs": "public static class Limits { public const int Title = 80; }",
    "IsbnAttribute.cs": "public class IsbnAttribute : ValidationAttribute {}",
    "Book.cs": `namespace Shop.Models;
public class Book {
  [Required, StringLength(Limits.Title, MinimumLength = 2, ErrorMessage = "Too long a title")]
  public string Title { get; set; } = "";
  [Range(1, int.MaxValue)] public int Copies { get; set; } = 1;
  [Isbn, MaxLength(13), Display(Name = "ISBN")] public string? Code { get; set; }
  public void Lend([Required] string who, [Range(1, 28)] int days) {}
}`,
    "BookValidator.cs": `public class BookValidator : AbstractValidator<Book> {
  public BookValidator() {
    RuleFor(b => b.Author.Name).NotEmpty().WithMessage("Name the author").MaximumLength(Limits.Title);
    RuleFor(b => b.Year).InclusiveBetween(1450, 2100);
  }
}`,
    "Db.cs": `public class Db : DbContext {
  protected override void OnModelCreating(ModelBuilder model) {
    model.Entity<Loan>().HasOne(l => l.Book).WithMany().OnDelete(DeleteBehavior.Restrict);
    model.Entity<Member>(e => {
      e.HasIndex(m => new { m.Branch, m.Card }).IsUnique();
      e.Property(m => m.Card).HasColumnName("card").IsRequired().HasMaxLength(12);
      e.Property(m => m.Note).HasColumnName("note");
    });
  }
}`,
  };
  assert.deepEqual(await factsOf("validation-rules", files), [
    "Book.Code: Isbn, max 13 characters",
    "Book.Copies: min 1, default 1",
    "Book.Lend.days: min 1, max 28",
    "Book.Title: required, min 2 characters, max 80 characters",
    "BookValidator.Author.Name: max 80 characters, not empty",
    "BookValidator.Year: min 1450, max 2100",
    "Loan.Book: on delete(DeleteBehavior.Restrict)",
    "Member.Branch, Card: unique",
    "Member.Card: required, max 12 characters",
  ]);
});

testGuards(
  "the parts of a partial controller share their routes and guards",
  {
    "StoresController.cs":
      `[Authorize, Route("stores/{action=Index}")] public partial class StoresController {}`,
    "StoresController.Users.cs": `public partial class StoresController {
      [HttpGet] public void Users() {}
      #if DEBUG
      [HttpPost] public void Reset() {}
      #endif
    }`,
    "HomeController.cs": `public class HomeController : Controller { public void About() {} }`,
  },
  `GET /stores/Users: requires Authorize
  POST /stores/Reset: requires Authorize
  ANY /Home/About/{id?}`,
);

testRoutes(
  "branches, fallbacks and named arguments of minimal APIs",
  {
    "Program.cs": `app.Map("/sub", branch => branch.UseEndpoints(e => e.MapGet("/in", Show)));
      app.Map("/any", Show);
      app.MapFallback("/rest/{*path}", Show);
      app.MapMethods(pattern: "/m", httpMethods: [HttpMethod.Put.Method], handler: Show);
      mapper.Map("/not", order);`,
  },
  `GET /sub/in
  ANY /any
  ANY /rest/{*path}
  PUT /m`,
);

testGuards(
  "a fallback policy guards the endpoints of its own project",
  {
    "Shop/Setup/Auth.cs": `class Auth {
      void Add(Options options) { options.FallbackPolicy = options.DefaultPolicy; }
    }`,
    "Shop/Program.cs": `app.MapGet("/cart", Show);`,
    "Status/Program.cs": `app.MapGet("/up", Show);`,
  },
  `GET /cart: requires FallbackPolicy
  GET /up`,
);

testGuards(
  "a filter that is applied by its type is judged by its code",
  {
    "CarsController.cs": `[Route("[action]")] public class CarsController {
      [HttpGet, TypeFilter(typeof(Shared), Arguments = new object[] { "edit" })] public void A() {}
      [HttpGet, ServiceFilter<Shared>, ServiceFilter(typeof(Timed))] public void B() {}
    }`,
    "Filters.cs": `class Shared { void OnActionExecuting(Context c) { c.Result = Unauthorized(); } }
    class Timed { void OnActionExecuting(Context c) { watch.Start(); } }`,
  },
  `GET /A: requires Shared("edit")
  GET /B: requires Shared`,
);

Deno.test("a file may end in a directive without a line end", async () => {
  const [path, text] = ["A.cs", "#region Api\nclass A {}\n#endregion"];
  const lower = await createLowerer([path]);
  assert.deepEqual(lower({ path, text }).damaged, []);
});
