import { testRoutes } from "./support.ts";

testRoutes(
  "FastAPI: routers, settings, factories, loops and mounted applications",
  {
    "shop/__init__.py": "",
    "shop/config.py": `
from pydantic import Field
class Settings(BaseSettings):
    version: str = "v2"
    root: str = Field(default="/api")

@lru_cache
def get_settings():
    return Settings()
`,
    "shop/main.py": `
import fastapi
from shop import api
from shop.config import get_settings

def create():
    settings = get_settings()
    app, inner = fastapi.FastAPI(), fastapi.FastAPI()
    for module in (api.items, api.carts):
        app.include_router(module.router, prefix=f"{settings.root}/{settings.version}")
    inner.add_api_route("/sync", sync, methods=["POST", "PUT"])
    app.mount("/inner", inner)

    @app.get("/")
    def home():
        return requests.get("/not-a-route")
`,
    "shop/api/__init__.py": "from . import carts, items\n",
    "shop/api/items.py": `
from fastapi import APIRouter
router = APIRouter(prefix="/items")

@router.get("/")
@router.get(path="/{item_id}")
async def read(): ...

@mock.patch("shop.thing")
def patched(): ...
`,
    "shop/api/carts.py": `
from fastapi import APIRouter
class Guarded(APIRouter):
    def __init__(self, name):
        super().__init__(prefix="/" + name)

router = Guarded("carts")
orphan = APIRouter()

@router.websocket("/live")
async def live(): ...

@orphan.post("/lost")
def lost(): ...
`,
  },
  `GET /
  GET /api/v2/items/
  GET /api/v2/items/{item_id}
  WEBSOCKET /api/v2/carts/live
  POST <unresolved>/lost
  POST /inner/sync
  PUT /inner/sync`,
);

testRoutes(
  "Flask: factories, nested blueprints, overridden prefixes and class views",
  {
    "site/__init__.py": `
from flask import Flask
def create_app():
    app = Flask(__name__)
    from .blog import bp as blog
    from . import shop
    app.register_blueprint(blog, url_prefix="/news")
    shop.init(app)
    return app
`,
    "site/blog/__init__.py": `
from flask import Blueprint
bp = Blueprint("blog", __name__, url_prefix="/blog")
from . import views
`,
    "site/blog/views.py": `
from flask import Blueprint
from site.blog import bp
child = Blueprint("child", __name__, url_prefix="/tags/")
bp.register_blueprint(child)

@bp.route("/<int:id>", methods=("GET", "POST"))
def post(id): ...

@child.delete("/<name>")
def tag(name): ...
`,
    "site/shop.py": `
from flask.views import MethodView
from flask_restful import Api, Resource
class Cart(MethodView):
    def get(self): ...
    def put(self): ...
class Stock(Resource):
    def patch(self): ...
def init(target):
    target.add_url_rule("/cart", view_func=Cart.as_view("cart"))
    Api(target, prefix="/rest").add_resource(Stock, "/stock", "/stock/<sku>")
`,
  },
  `GET /news/<int:id>
  POST /news/<int:id>
  DELETE /news/tags/<name>
  GET /cart
  PUT /cart
  PATCH /rest/stock
  PATCH /rest/stock/<sku>`,
);

testRoutes(
  "Django: includes, regular expressions, views' methods and REST routers",
  {
    "config/__init__.py": "",
    "config/settings.py": `ROOT_URLCONF = "config.urls"\nAPI_ROOT = "api/"\n`,
    "config/urls.py": `
from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path
from library import views
base = ""
if folder := os.environ.get("FOLDER"):
    base = f"{folder}/"
urlpatterns = [
    path("admin/", admin.site.urls),
    path(base + settings.API_ROOT, include(("library.urls", "library"), namespace="v1")),
    re_path(r"^old/", include([re_path(r"^(?P<year>\\d+)\\.html\\/?$", views.archive)])),
]
if settings.DEBUG:
    urlpatterns += [path("", views.home)]
`,
    "library/__init__.py": "",
    "library/urls.py": `
from django.urls import path
from rest_framework import routers
from .views import *
router = routers.DefaultRouter()
router.register(r"books", Books)
urlpatterns = [path("loans/<int:pk>/", csrf_exempt(Loan.as_view()))] + router.urls
`,
    "library/views.py": `
from rest_framework import generics, viewsets
from rest_framework.decorators import action, api_view
def home(request): ...
@api_view(["GET"])
def archive(request): ...
class Loan(generics.RetrieveDestroyAPIView):
    def post(self, request): ...
class Books(viewsets.ReadOnlyModelViewSet):
    lookup_field = "isbn"
    @action(detail=True, methods=["post"], url_path="lend-out")
    def lend(self, request): ...
`,
    "unused/urls.py": `from django.urls import path\nurlpatterns = [path("x/", view)]\n`,
  },
  `ANY /
  GET /old/(?P<year>\\d+).html
  GET /api/loans/<int:pk>/
  POST /api/loans/<int:pk>/
  DELETE /api/loans/<int:pk>/
  GET /api/books/
  GET /api/books/<isbn>/
  POST /api/books/<isbn>/lend-out/
  ANY <unresolved>/x/`,
);

testRoutes(
  "Flask: paths pass through helpers, subclasses and settings",
  {
    "config.py": `class Config:\n    ROOT = "/v3"\n`,
    "app.py": `
from flask import Flask, Blueprint
from flask_restful import Api, Resource
app = Flask(__name__)
shop = Blueprint("shop", __name__)
app.register_blueprint(shop, url_prefix=app.config["ROOT"])

def scoped(rule):
    if settings.TENANTS:
        return "/<tenant>" + rule
    return rule

class ScopedApi(Api):
    def add_scoped(self, resource, *urls):
        self.add_resource(resource, *[scoped(url) for url in urls])

class Alerts(Resource):
    def get(self): ...

ScopedApi(app).add_scoped(Alerts, "/alerts")

@shop.route(unknown_helper("/cart"))
def cart(): ...
`,
  },
  `GET <unresolved>/alerts
  GET /v3/<unresolved>/cart`,
);

testRoutes(
  "Django: nested REST routers, with no settings to name the root",
  {
    "urls.py": `
from django.urls import include, path
from rest_framework import mixins
from rest_framework_nested import routers
class Listing(mixins.ListModelMixin): ...
shops = routers.SimpleRouter(trailing_slash=False)
shops.register("shops", Listing)
items = routers.NestedSimpleRouter(shops, "shops", lookup="shop")
items.register("items", Listing)
urlpatterns = [path("v1/", include(shops.urls + items.urls))]
`,
  },
  `GET /v1/shops
  GET /v1/shops/<shop_pk>/items`,
);

testRoutes(
  "Django Ninja: routers by value and by name, under the pattern that serves the API",
  {
    "urls.py": `
from django.urls import path
from ninja import NinjaAPI, Router
api, tags = NinjaAPI(), Router()
@tags.api_operation(["PUT", "PATCH"], "/{name}")
def save(request, name): ...
api.add_router("/tags", tags)
api.add_router("/books/", "books.router")
urlpatterns = [path("api/", api.urls)]
`,
    "books.py":
      `from ninja import Router\nrouter = Router()\n@router.get("/")\ndef every(request): ...\n`,
  },
  `PUT /api/tags/{name}
  PATCH /api/tags/{name}
  GET /api/books/`,
);

testRoutes(
  "Python: one name is imported twice, and a view's methods are narrowed where it is served",
  {
    "app.py": `
from flask import Flask
app = Flask(__name__)
from one import bp
app.register_blueprint(bp, url_prefix="/one")
from two import bp
app.register_blueprint(bp, url_prefix="/two")
`,
    "one.py": `from flask import Blueprint\nbp = Blueprint("a")\n@bp.get("/a")\ndef a(): ...\n`,
    "two.py": `from flask import Blueprint\nbp = Blueprint("b")\n@bp.get("/b")\ndef b(): ...\n`,
    "urls.py": `
from django.urls import path
class One(generics.RetrieveUpdateAPIView): ...
urlpatterns = [path("c/", One.as_view(http_method_names=["get"]))]
`,
  },
  `GET /one/a
  GET /two/b
  GET /c/`,
);

testRoutes(
  "Django Ninja: operations that are added by a call",
  {
    "urls.py": `from django.urls import path
from ninja import NinjaAPI
api = NinjaAPI()
api.default_router.add_api_operation("/sum", ["PUT"], add)
urlpatterns = [path("api/", api.urls)]`,
  },
  `PUT /api/sum`,
);

testRoutes(
  "Django: a loop above the root's patterns may use their name",
  {
    "settings.py": `ROOT_URLCONF = "urls"\n`,
    "urls.py": `from django.urls import path
for app in apps():
    urlpatterns = import_string(app.name)
urlpatterns = [path("loans", view)]
`,
  },
  `ANY /loans`,
);

testRoutes(
  "Django REST framework: an action may be called `default`",
  {
    "urls.py": `from rest_framework import routers, viewsets
from rest_framework.decorators import action
class Books(viewsets.GenericViewSet):
    @action(methods=["get"], detail=False)
    def default(self, request): ...
router = routers.SimpleRouter()
router.register("books", Books)
urlpatterns = router.urls
`,
  },
  `GET /books/default/`,
);
