import { testRoutes } from "./support.ts";

const MODULE = { "go.mod": "module example.com/shop\n" };

testRoutes(
  "net/http: patterns, the default mux and stripped prefixes",
  {
    ...MODULE,
    "main.go": `package main
import ("fmt"; "net/http")
const version = "v1"
func main() {
  http.HandleFunc("/healthz", health)
  mux := http.NewServeMux()
  mux.Handle("GET example.com/{$}", home)
  root := fmt.Sprintf("/api/%s", version)
  mux.Handle(root+"/", logging(http.StripPrefix(root, items())))
  http.Get("/client")
  http.ListenAndServe(":80", mux)
}`,
    "items.go": `package main
import "net/http"
func items() http.Handler {
  m := http.NewServeMux()
  m.HandleFunc("POST /items/{id}", save)
  m.HandleFunc(http.MethodDelete+" /items/{id}", remove)
  return m
}`,
  },
  `ANY /healthz
  GET /{$}
  POST /api/v1/items/{id}
  DELETE /api/v1/items/{id}`,
);

testRoutes(
  "Gin: groups reach functions, methods, fields and interfaces in other packages",
  {
    ...MODULE,
    "cmd/main.go": `package main
import (
  "github.com/gin-gonic/gin"
  "example.com/shop/paths"
  people "example.com/shop/users"
  "example.com/shop/http-orders"
)
type Module interface { Attach(*gin.RouterGroup) }
func main() {
  r := gin.Default()
  v1 := r.Group(paths.V1)
  {
    v1 := v1.Group("admin")
    v1.Any("/", h)
  }
  people.New(db).Register(v1.Group("/users"))
  orders.Routes(v1.Group("/orders").Use(auth))
  for _, m := range modules() { m.Attach(v1) }
}`,
    "paths/paths.go": `package paths\nconst (\n  Root = "/api"\n  V1 = Root + "/v1"\n)`,
    "users/new.go":
      `package users\ntype Handler struct{}\nfunc New(db DB) *Handler { return &Handler{} }`,
    "users/routes.go": `package users
import "github.com/gin-gonic/gin"
func (h *Handler) Register(g *gin.RouterGroup) { g.GET("", h.list); g.Handle("PUT", "/:id", h.save) }`,
    "http-orders/routes.go": `package orders
import "github.com/gin-gonic/gin"
func Routes(g gin.IRoutes) { g.POST("/", create) }
func Unused(g *gin.RouterGroup) { g.GET("/lost", h) }
type Stock struct{}
func (Stock) Attach(g *gin.RouterGroup) { g.GET("/stock", h) }
func (Stock) Register(g *gin.RouterGroup) { g.GET("/never", h) }`,
  },
  `ANY /api/v1/admin/
  GET /api/v1/users
  PUT /api/v1/users/:id
  POST /api/v1/orders/
  GET /api/v1/stock
  GET <unresolved>/lost
  GET <unresolved>/never`,
);

testRoutes(
  "Echo: an embedded server, groups and tables",
  {
    ...MODULE,
    "server.go": `package shop
import ("net/http"; "github.com/labstack/echo/v4")
type Server struct { *echo.Echo }
func NewServer() *Server { s := &Server{Echo: echo.New()}; s.wire(); return s }
func (s *Server) wire() {
  api := s.Group("/api")
  api.Match([]string{http.MethodGet, "POST"}, "/search", find)
  for _, e := range []struct{ method, path string }{{"GET", "/a"}, {method: "PUT", path: "/b"}} {
    api.Add(e.method, e.path, h)
  }
}`,
  },
  `GET /api/search
  POST /api/search
  GET /api/a
  PUT /api/b`,
);

testRoutes(
  "Chi: Route, Group, With, Mount and routers that functions return",
  {
    ...MODULE,
    "main.go": `package main
import "github.com/go-chi/chi/v5"
type notes struct{}
func (n notes) Routes() chi.Router { r := chi.NewRouter(); r.Get("/", n.list); return r }
func tags(r chi.Router) { r.Method("PATCH", "/{tag}", h) }
func main() {
  r := chi.NewRouter()
  r.Route("/v1", func(r chi.Router) {
    r.Group(func(r chi.Router) { r.With(auth).Post("/login", login) })
    r.Route("/tags", tags)
    r.Mount("/notes", notes{}.Routes())
  })
  r.Mount("/legacy", notes{}.Routes())
  r.Get("/q", func(w http.ResponseWriter, r *http.Request) { r.Header.Get("/x"); client.Post("/y", body) })
}`,
  },
  `POST /v1/login
  PATCH /v1/tags/{tag}
  GET /v1/notes
  GET /legacy
  GET /q`,
);

testRoutes(
  "Fiber: groups, Route and mounted applications",
  {
    ...MODULE,
    "main.go": `package main
import "github.com/gofiber/fiber/v2"
func users(r fiber.Router) { r.Get("/", list).Add("PUT", "/:id", save) }
func main() {
  app, shop := fiber.New(), fiber.New()
  app.Group("/api", logger).Route("/users", users)
  for path, page := range map[string]Page{"/about": about} { shop.All(path, page) }
  app.Mount("/shop", shop)
}`,
  },
  `GET /api/users
  PUT /api/users/:id
  ANY /shop/about`,
);

testRoutes(
  "gorilla/mux: subrouters, and methods before or after the handler",
  {
    ...MODULE,
    "main.go": `package main
import "github.com/gorilla/mux"
func build() (r *mux.Router) {
  r = mux.NewRouter()
  return
}
func main() {
  r := build()
  r.HandleFunc("/", home)
  api := r.PathPrefix("/api/").Subrouter()
  api.HandleFunc("/posts/{id}", save).Methods("PUT", http.MethodPatch).Name("save")
  api.Methods("POST").Path("/posts").HandlerFunc(create)
  api.Methods("GET").Subrouter().Handle("/me", me)
}`,
  },
  `ANY /
  PUT /api/posts/{id}
  PATCH /api/posts/{id}
  POST /api/posts
  GET /api/me`,
);

testRoutes(
  "Fiber: methods chained to one path",
  {
    "main.go": `package main
    import "github.com/gofiber/fiber/v3"
    func main() { fiber.New().RouteChain("/events").Get(list).RouteChain("/:id").Put(save) }`,
  },
  `GET /events
  PUT /events/:id`,
);

testRoutes(
  "a call on an interface that is reached with two routers of one prefix",
  {
    "go.mod": "module shop\n",
    "main.go": `package main
import "github.com/gin-gonic/gin"
type Loans struct{}
func (l *Loans) Register(g *gin.RouterGroup) { g.GET("/loans", list) }
func plug(r *gin.Engine) { for _, p := range plugins { p.Register(r.Group("/api")) } }
func main() { plug(gin.New()) }
func Serve() { plug(gin.Default()) }
`,
  },
  `GET /api/loans`,
);

testRoutes(
  "Chi: a router from a generated injector is mounted by a function that another returns",
  {
    ...MODULE,
    "cmd/main.go": `package main
func start() func() error {
  return func() error {
    CreateServer().Add("/api", CreateLinks())
    return nil
  }
}`,
    "cmd/injectors.go": `package main
import ("example.com/shop/links"; "example.com/shop/server")
func CreateServer() *server.Server { panic(wire.Build(all)) }
func CreateLinks() *links.API { panic(wire.Build(all)) }`,
    "server/server.go": `package server
import ("net/http"; "github.com/go-chi/chi/v5")
type Server struct { router chi.Router }
func New() *Server { return &Server{router: chi.NewRouter()} }
func (s *Server) Add(path string, handler http.Handler) { s.router.Mount(path, handler) }`,
    "links/links.go": `package links
import ("net/http"; "github.com/go-chi/chi/v5")
type API struct { http.Handler }
func Build() *API {
  r := chi.NewRouter()
  r.Get("/link", show)
  return &API{Handler: r}
}`,
  },
  "GET /api/link",
);

testRoutes(
  "net/http: the key of a setting is not its value",
  {
    ...MODULE,
    "main.go": `package main
import ("net/http"; "github.com/knadh/koanf")
var settings = koanf.New(".")
func main() { http.HandleFunc(settings.String("upload.url")+"/files", serve) }`,
  },
  "ANY <unresolved>/files",
);
