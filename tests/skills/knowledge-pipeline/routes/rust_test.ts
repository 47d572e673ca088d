import { testRoutes } from "./support.ts";

const CRATE = { "Cargo.toml": `[package]\nname = "the-shop"\n` };

testRoutes(
  "Axum: nest, merge, and functions and methods that return routers",
  {
    ...CRATE,
    "src/main.rs": `use axum::{routing::get, Router};
    use the_shop::{paths::API, web};
    #[tokio::main] async fn main() {
      let mut app = Router::new().route("/", get(home));
      app = app.nest(&format!("{API}/v1"), web::router()).layer(trace());
      axum::serve(listener, app).await.unwrap();
    }
    #[cfg(test)] mod tests { fn app() -> axum::Router { axum::Router::new().route("/test", get(h)) } }`,
    "src/lib.rs": "pub mod paths; pub mod web;",
    "src/paths.rs": `pub const API: &str = "/api";`,
    "src/web/mod.rs": `mod users; mod carts;
    use axum::{Router, routing::*};
    pub use users::users;
    pub fn router() -> Router { Router::new().nest("/users", users()).merge(carts::Carts::routes()) }`,
    "src/web/users.rs": `use super::*;
    pub fn users() -> Router<State> {
      Router::<State>::new().route("/", get(list).post(create)).route("/{id}", axum::routing::delete(remove))
    }`,
    "src/web/carts.rs": `use axum::{routing, Router};
    pub struct Carts;
    impl Carts {
      pub fn routes() -> Router { Router::new().route("/carts", routing::any(Self::show).layer(auth)) }
    }`,
  },
  `GET /
  GET /api/v1/users
  POST /api/v1/users
  DELETE /api/v1/users/{id}
  ANY /api/v1/carts`,
);

testRoutes(
  "Actix: scopes, resources, configure and attribute macros",
  {
    ...CRATE,
    "src/main.rs": `use actix_web::{web, App, HttpServer};
    mod books;
    #[actix_web::main] async fn main() {
      HttpServer::new(move || {
        App::new()
          .route("/up", web::get().to(up))
          .default_service(web::route().to(missing))
          .service(web::scope("/api").configure(|c| books::config(c, limits)))
      }).run().await
    }`,
    "src/books.rs": `use actix_web::{get, route, web::{self, ServiceConfig}};
    /// Shows a book.
    #[get("/{id}")]
    async fn show() { client.get("/not-a-route").send().await }
    #[route("/both", method = "PUT", method = "PATCH")] async fn both() {}
    #[actix_web::post("/lost")] async fn lost() {}
    pub fn config(cfg: &mut ServiceConfig, limits: Limits) {
      cfg.service(web::scope("/books").service((show, both)))
        .service(web::resource(["/a", "/b"]).route(web::post().to(h)))
        .service(web::resource("/any").to(h));
    }`,
  },
  `GET /up
  GET /api/books/{id}
  PUT /api/books/both
  PATCH /api/books/both
  POST /api/a
  POST /api/b
  ANY /api/any
  POST <unresolved>/lost`,
);

testRoutes(
  "Rocket: mounts of lists that are put together elsewhere, without the query",
  {
    ...CRATE,
    "src/main.rs": `#[macro_use] extern crate rocket;
    mod books;
    #[get("/")] fn home() {}
    #[launch] fn start() -> _ { rocket::build().mount("/", routes![home]).mount("/books", books::routes()) }`,
    "src/books.rs": `#[get("/<id>?<page>")] fn show(id: u32) {}
    #[post("/", data = "<book>")] fn add(book: Json<Book>) {}
    pub fn routes() -> Vec<Route> { let mut all = Vec::new(); all.append(&mut routes![show, add]); all }`,
  },
  `GET /
  GET /books/<id>
  POST /books`,
);

testRoutes(
  "Rocket: lists of routes may be concatenated",
  {
    "src/main.rs": `use rocket::{get, routes};
    #[get("/x")] fn x() {}
    #[get("/y")] fn y() {}
    fn main() { rocket::build().mount("/a", [routes![x], routes![y]].concat()); }`,
  },
  `GET /a/x
  GET /a/y`,
);

testRoutes(
  "Rocket: the macros may be imported by name",
  {
    "src/main.rs": `use rocket::{route, routes};
    #[route(DELETE, path = "/x")] fn remove() {}
    fn main() { rocket::build().mount("/a", routes![remove]); }`,
  },
  `DELETE /a/x`,
);

testRoutes(
  "utoipa's macro may be imported by name",
  {
    "src/main.rs": `use utoipa_axum::{router::OpenApiRouter, routes};
    #[utoipa::path(get, path = "/crates")] fn list() {}
    fn main() { serve(OpenApiRouter::new().routes(routes!(list)).into_make_service()); }`,
  },
  `GET /crates`,
);
