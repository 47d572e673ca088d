import { testRoutes } from "./support.ts";

const ROOT = "src/main/java/shop";
const SPRING = "import org.springframework.web.bind.annotation.*;";

testRoutes(
  "Spring: class mappings, arrays, constants, interfaces and base classes",
  {
    [`${ROOT}/common/Names.java`]: `package shop.common;
    public final class Names {
      public static final String API = "/api";
      public interface Orders { String ALL = API + "/orders"; }
    }`,
    [`${ROOT}/OrdersApi.java`]: `package shop; ${SPRING} import shop.common.Names;
    @RequestMapping(Names.Orders.ALL)
    public interface OrdersApi { @GetMapping({"", "/all"}) List<Order> list(); }`,
    [`${ROOT}/Crud.java`]: `package shop; ${SPRING}
    public abstract class Crud<T> { @DeleteMapping(path = "{id}") void remove(Long id) {} }`,
    [`${ROOT}/Orders.java`]: `package shop; ${SPRING}
    @RestController
    class Orders extends Crud<Order> implements OrdersApi {
      private static final String ONE = "/{id}";
      @Override public List<Order> list() { return rest.getForObject("/client"); }
      @RequestMapping(value = ONE, method = {RequestMethod.PUT, RequestMethod.PATCH}) void save() {}
      @RequestMapping("/any") void any() {}
      @OpenPost("/open") void open() {}
    }`,
    [`${ROOT}/OpenPost.java`]: `package shop; ${SPRING}
    @RequestMapping(method = RequestMethod.POST) public @interface OpenPost { String[] value(); }`,
    [`${ROOT}/Pages.java`]: `package shop; ${SPRING} import static shop.common.Names.*;
    @Controller class Pages {
      @GetMapping(API + "/\${pages.name:about}") String about() {}
      @GetMapping("\${pages.root}/help") String help() {}
    }`,
    [`${ROOT}/Billing.java`]: `package shop; ${SPRING}
    @FeignClient("billing") interface Billing { @GetMapping("/invoices") List<Invoice> all(); }`,
  },
  `GET /api/orders
  GET /api/orders/all
  DELETE /api/orders/{id}
  PUT /api/orders/{id}
  PATCH /api/orders/{id}
  ANY /api/orders/any
  POST /api/orders/open
  GET /api/about
  GET <unresolved>/help`,
);

testRoutes(
  "JAX-RS: the application's path, sub-resources and interfaces, but no clients",
  {
    [`${ROOT}/Shop.java`]: `package shop; import jakarta.ws.rs.*;
    @ApplicationPath("rest") public class Shop extends Application {}`,
    [`${ROOT}/Users.java`]: `package shop; import jakarta.ws.rs.*;
    @Path("/users/") public class Users {
      @GET public List<User> all() {}
      @Path("{id}/notes") public Notes notes() { return new Notes(); }
    }`,
    [`${ROOT}/Notes.java`]: `package shop; import jakarta.ws.rs.*;
    public class Notes { @DELETE @Path("/{note: \\\\d+}") public void remove() {} }`,
    [`${ROOT}/Tags.java`]: `package shop; import jakarta.ws.rs.*;
    @Path("tags") public interface Tags { @POST void add(String tag); }`,
    [`${ROOT}/TagsImpl.java`]: `package shop;
    public class TagsImpl implements Tags { public void add(String tag) {} }`,
    [`${ROOT}/Rates.java`]: `package shop; import jakarta.ws.rs.*;
    @RegisterRestClient @Path("rates") public interface Rates { @GET String all(); }`,
  },
  `GET /rest/users
  DELETE /rest/users/{id}/notes/{note: \\d+}
  POST /rest/tags`,
);

testRoutes(
  "Spring: placeholders are filled from the module's default profile",
  {
    "orders/src/main/resources/application.yml":
      `api:\n  version: v2 # current\n  root: "/api/\${api.version}"\n---\nother: /profile\n`,
    "orders/src/main/resources/application.properties": "orders.path = orders\nloop=\${loop}\n",
    [`orders/${ROOT}/Orders.java`]: `package shop; ${SPRING}
    @RestController @RequestMapping("\${api.root}")
    record Orders(Store store) {
      @GetMapping("\${orders.path:unused}") void all() {}
      @GetMapping("/a/\${other}") void a() {}
      @GetMapping("/b/\${loop}") void b() {}
    }`,
  },
  `GET /api/v2/orders
  GET /api/v2/a/<unresolved>
  GET /api/v2/b/<unresolved>`,
);

const FUNCTIONAL = "org.springframework.web.servlet.function";

testRoutes(
  "Spring: a RouterFunction's builder, predicates and nesting",
  {
    [`${ROOT}/Routes.java`]: `package shop;
    import ${FUNCTIONAL}.RouterFunction; import ${FUNCTIONAL}.RouterFunctions;
    import static ${FUNCTIONAL}.RequestPredicates.*;
    import static ${FUNCTIONAL}.RouterFunctions.route;
    @Configuration class Routes {
      static final String API = "/api";
      @Bean RouterFunction<ServerResponse> orders(Orders orders) {
        return RouterFunctions.route()
          .path(API + "/orders", b -> b
            .GET("/{id}", accept(JSON), orders::show)
            .nest(accept(JSON), inner -> inner.POST(orders::create).PUT(orders::save, docs -> docs)))
          .path("/admin", this::admin)
          .GET("/ping", request -> ok().body(client.GET("/other", x)))
          .build();
      }
      RouterFunction<ServerResponse> admin() {
        var builder = route();
        builder.DELETE("/cache", this::clear);
        return builder.build();
      }
      @Bean RouterFunction<ServerResponse> users(Users users) {
        return RouterFunctions.nest(path("/users"),
          route(GET("/a").or(GET("/b")).and(accept(JSON)), users::list)
            .andRoute(method(HttpMethod.PUT), users::save))
          .and(route(path("/any"), users::any));
      }
      RouterFunction<ServerResponse> plugin() { return route().GET("/extra", this::extra).build(); }
    }`,
  },
  `GET /api/orders/{id}
  POST /api/orders
  PUT /api/orders
  DELETE /admin/cache
  GET /ping
  GET /users/a
  GET /users/b
  PUT /users
  ANY /any
  GET <unresolved>/extra`,
);

testRoutes(
  "Spring: a path prefix covers the controllers that its predicate picks",
  {
    [`${ROOT}/Web.java`]: `package shop;
    class Web implements WebMvcConfigurer {
      static final int VERSION = 1 + 2;
      public void configurePathMatch(PathMatchConfigurer paths) {
        paths.addPathPrefix("/v" + VERSION, HandlerTypePredicate.forAnnotation(RestController.class));
      }
    }`,
    [`${ROOT}/Api.java`]:
      `package shop; @RestController class Api { @GetMapping("/a") void a() {} }`,
    [`${ROOT}/Pages.java`]:
      `package shop; @Controller class Pages { @GetMapping("/b") void b() {} }`,
  },
  `GET /v3/a
  GET /b`,
);
