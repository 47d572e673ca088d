import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";
import { testGuards, testRoutes } from "./support.ts";

const php = (body: string) => `<?php\n${body.replaceAll("~", "\\")}\n`;
const FACADE = "use Illuminate~Support~Facades~Route;";
const COMPOSER = { "composer.json": `{"autoload":{"psr-4":{"App\\\\":["app/","src/"]}}}` };

testRoutes(
  "Laravel: groups, resources, and the prefixes of bootstrap/app.php",
  {
    "bootstrap/app.php": php(`${FACADE}
      return Application::configure()->withRouting(
        web: __DIR__.'/../routes/web.php',
        api: __DIR__.'/../routes/api.php',
        apiPrefix: 'api/v2',
        health: '/up',
        then: fn () => Route::prefix('hooks')->group(base_path('routes/hooks.php')),
      )->create();`),
    "routes/web.php": php(`${FACADE}
      Route::view('/', 'welcome');
      Route::match(['get', 'post'], 'search/{term?}', SearchController::class);
      Route::group(['prefix' => config('shop.admin.path')], function () {
        Route::resource('blog-categories', C::class)->only('edit', 'update');
        require __DIR__.'/admin.php';
      });
      Route::singleton('profile', C::class)->destroyable()->except(['edit', 'update']);`),
    "config/shop.php": php("return ['admin' => ['path' => env('ADMIN_PATH', 'admin')]];"),
    "routes/admin.php": php(`Route::any('debug', C::class);`),
    "routes/hooks.php": php(`${FACADE}
      foreach (['pay' => A::class, 'mail' => B::class] as $name => $class) Route::post($name, $class);`),
    "routes/api.php": php(`${FACADE}
      Route::apiResource('people.photos', C::class)->shallow()->except('update')
        ->parameters(['photos' => 'picture']);`),
  },
  `GET /up
   GET /
   GET /search/{term?}
   POST /search/{term?}
   GET /admin/blog-categories/{blog_category}/edit
   PUT /admin/blog-categories/{blog_category}
   PATCH /admin/blog-categories/{blog_category}
   ANY /admin/debug
   GET /profile
   DELETE /profile
   POST /hooks/pay
   POST /hooks/mail
   GET /api/v2/people/{person}/photos
   POST /api/v2/people/{person}/photos
   GET /api/v2/photos/{picture}
   DELETE /api/v2/photos/{picture}`,
);

testGuards(
  "Laravel: a provider's groups, the kernel's aliases, and what controllers ask for",
  {
    ...COMPOSER,
    "app/Providers/RouteServiceProvider.php": php(`namespace App~Providers; ${FACADE}
      class RouteServiceProvider extends ServiceProvider {
        public function boot() { $this->routes(function () { $this->mapApi(); }); }
        protected function mapApi() {
          Route::prefix('v1')->middleware('api')->namespace('App~Http~Controllers')
            ->group(base_path('routes/api.php'));
        }
      }`),
    "app/Http/Kernel.php": php(`namespace App~Http;
      class Kernel extends HttpKernel {
        protected $middlewareGroups = ['api' => ['throttle:60,1', 'locale']];
        protected $routeMiddleware = ['paid' => Paid::class, 'locale' => Locale::class];
      }`),
    "app/Http/Paid.php": php(`namespace App~Http;
      class Paid { function handle($r, $next) { abort_unless($r->user()->paid, 402); } }`),
    "app/Http/Locale.php": php(
      `namespace App~Http; class Locale { function handle($r, $next) {} }`,
    ),
    "app/Http/Controllers/PostController.php": php(`namespace App~Http~Controllers;
      class PostController {
        public function __construct() { $this->middleware('paid')->except('index'); }
        public function index() {}
        public function update($post) { $this->authorize('update', $post); }
      }`),
    "app/Http/Controllers/TagController.php": php(`namespace App~Http~Controllers;
      class TagController {
        public static function middleware() { return ['auth', new Middleware('signed', only: ['show'])]; }
      }`),
    "routes/api.php": php(`${FACADE} use App~Http~Controllers as Web;
      Route::get('posts', 'PostController@index')->withoutMiddleware('throttle:60,1');
      Route::middleware('auth:sanctum')->controller(Web~PostController::class)->group(function () {
        Route::put('posts/{post}', 'update')->can('publish', 'post');
      });
      Route::apiResource('tags', Web~TagController::class)->only(['index', 'show']);`),
  },
  `GET /v1/posts
   PUT /v1/posts/{post}: requires auth:sanctum, authorize("update"), can:publish,post, paid, throttle:60,1
   GET /v1/tags: requires auth, throttle:60,1
   GET /v1/tags/{tag}: requires auth, signed, throttle:60,1`,
);

const SYMFONY = {
  ...COMPOSER,
  "src/Kernel.php": php("namespace App; class Kernel {}"),
  "config/routes.yaml": `
pages: { resource: ../src/Controller/, type: attribute, prefix: "/{_locale}" }
api: { resource: { path: ../src/Controller/Api/, namespace: App }, prefix: /api }
`,
  "config/routes/legacy.yaml": `
export:
  path: /export
  methods: GET|POST
  controller: App\\Controller\\BlogController::export
when@dev:
  profiler: { path: /_profiler }
`,
  "config/packages/security.yaml": `
security:
  access_control:
    - { path: ^/api/ping, roles: PUBLIC_ACCESS }
    - { path: ^/api, roles: [ROLE_API] }
    - { path: ^/export, methods: [POST], roles: ROLE_ADMIN }
`,
  "src/Controller/BlogController.php": php(`namespace App~Controller;
    #[Route('/blog'), IsGranted('ROLE_USER')]
    class BlogController {
      #[Route('/', name: 'blog', methods: ['GET'])]
      public function index() {}
      #[Route(['en' => '/new', 'nl' => '/nieuw'], methods: 'POST')]
      public function create() { $this->denyAccessUnlessGranted(Voter::WRITE, null, 'Not for you'); }
      public function export() {}
    }`),
  "src/Controller/Api/Ping.php": php(`namespace App~Controller~Api;
    #[Route('/ping')] class Ping { public function __invoke() {} }`),
  "src/Controller/Api/Users.php": php(`namespace App~Controller~Api;
    use FOS~RestBundle~Controller~Annotations as Rest; use OpenApi~Attributes as OA;
    class Users { #[OA~Post(path: '/other'), Rest~Get('/users')] public function all() {} }`),
};

testRoutes(
  "Symfony: attributes under the imports of YAML, and routes in YAML",
  SYMFONY,
  `GET /export
   POST /export
   GET /{_locale}/blog/
   POST /{_locale}/blog/new
   POST /{_locale}/blog/nieuw
   ANY /api/ping
   GET /api/users`,
);

testGuards(
  "Symfony: IsGranted, checks in a body, and the first rule of access_control",
  SYMFONY,
  `GET /export: requires IsGranted("ROLE_USER")
   POST /export: requires IsGranted("ROLE_USER"), access_control("ROLE_ADMIN")
   GET /{_locale}/blog/: requires IsGranted("ROLE_USER")
   POST /{_locale}/blog/new: requires IsGranted("ROLE_USER"), denyAccessUnlessGranted(WRITE)
   POST /{_locale}/blog/nieuw: requires IsGranted("ROLE_USER"), denyAccessUnlessGranted(WRITE)
   ANY /api/ping
   GET /api/users: requires access_control("ROLE_API")`,
);

Deno.test("Symfony: broken YAML is reported once, and gives no finding", async () => {
  using project = new TempProject(SYMFONY);
  await runKnowledgePipeline(project.root, { fix: true });
  for (const path of ["config/routes.yaml", "config/packages/security.yaml"]) {
    project.write({ ...SYMFONY, [path]: "a: [" });
    const { findings, unreadable } = await runKnowledgePipeline(project.root, { write: false });
    assert.deepEqual(unreadable.map((it) => it.path), [path]);
    assert.deepEqual(findings, []);
  }
});

testRoutes(
  "Laravel: macros, named arguments, globs and other ways to the router",
  {
    "routes/web.php": `<?php
      Route::listing('cats');
      Route::get(action: 'A@b', uri: '/named');
      Route::addRoute('PUT', '/added', 'A@b');
      app('router')->Post('/app', 'A@b');
      Volt::route('/volt', 'page');
      foreach (glob(base_path('routes/parts/*.php')) as $file) Route::prefix('p')->group($file);`,
    "routes/parts/a.php": `<?php Route::get('a', 'A@b');`,
    "src/Macros.php": `<?php class Macros {
      function boot() { Route::macro('listing', fn ($name) => Route::get("$name/all", 'A@b')); }
    }`,
  },
  `GET /cats/all
  GET /named
  PUT /added
  POST /app
  GET /volt
  GET /p/a`,
);

testGuards(
  "Symfony: annotations in comments, constants for methods, and routes added in PHP",
  {
    "src/Controller/Old.php": `<?php
      /** @Route("/old") */
      class Old {
        /**
         * Lists them.
         * @Route(
         *   "/list/{page}", methods={"GET|POST"}, requirements={"page"="\\d+"}
         * )
         * @IsGranted("ROLE_ADMIN")
         */
        public function all() {}
        /* Plain. */
        public function none() {}
        #[Route('/new', methods: [Request::METHOD_PUT])]
        public function add() {}
      }`,
    "config/routes.php": `<?php
      use Symfony\\Component\\Routing\\Loader\\Configurator\\RoutingConfigurator;
      return function (RoutingConfigurator $routes) {
        $routes->collection()->prefix('/c')->add('x', '/x')->methods(['POST'])->add('y', '/y');
      };`,
  },
  `GET /old/list/{page}: requires IsGranted("ROLE_ADMIN")
  POST /old/list/{page}: requires IsGranted("ROLE_ADMIN")
  PUT /old/new
  POST /c/x
  ANY /c/y`,
);

testRoutes(
  "Symfony: YAML counts beside controllers that have no attributes and no kernel",
  {
    "src/Controller/Home.php": `<?php class Home { public function index() {} }`,
    "config/routes.yaml": `home: { path: /home, methods: [GET] }`,
  },
  `GET /home`,
);
