import { testGuards, testRoutes } from "./support.ts";

const drawn = (body: string) => `Rails.application.routes.draw do\n${body}\nend\n`;

testRoutes(
  "Rails: resources with their options, nesting, members and collections",
  {
    "config/routes.rb": drawn(`
      resources :categories, only: %i[index update], param: :slug do
        resources :people, path: "staff", except: [:new, :edit, :update, :destroy, :show]
        get :stats
        post :close, on: :member
        collection do
          post "new"
          delete :destroy
        end
      end
      resource :profile, only: :edit, path_names: { edit: "change" } do
        get :photo
      end
      scope "v1", only: [:index, :show] do
        resources :shops, shallow: true do
          resources :boxes do
            resources :notes, only: :create
          end
        end
      end`),
  },
  `GET /categories
   PATCH /categories/:slug
   PUT /categories/:slug
   GET /categories/:category_slug/staff
   POST /categories/:category_slug/staff
   GET /categories/:category_slug/stats
   POST /categories/:slug/close
   POST /categories/new
   DELETE /categories
   GET /profile/change
   GET /profile/photo
   GET /v1/shops
   GET /v1/shops/:id
   GET /v1/shops/:shop_id/boxes
   GET /v1/boxes/:id
   POST /v1/boxes/:box_id/notes`,
);

testRoutes(
  "Rails: scopes, concerns, loops, drawn files, engines and mounts",
  {
    "config/application.rb": "class App < Rails::Application\n  config.api_only = true\nend",
    "config/routes.rb": drawn(`
      root "home#show"
      match "ping" => "home#ping", via: [:get, :post]
      get "(/:locale)/about", to: "pages#about"
      get "feed", to: "feeds#show", format: true
      %w[terms privacy].freeze.each { |page| get page, to: "pages##{page}" }
      { "old" => "/new" }.each { |from, to| get from, to: redirect(to) }
      concern :flaggable do
        resource :flag, except: %i[update destroy]
      end
      namespace :admin, path: "staff" do
        draw :reports
        resources :posts, only: [], concerns: :flaggable
      end
      direct(:home) { "https://example.com" }
      mount Sidekiq::Web => "/jobs"
      mount Blog::Engine, at: "/blog"`),
    "config/routes/reports.rb": "with_options only: :index do |r|\n  r.resources :reports\nend",
    "blog/lib/blog/engine.rb": "module Blog\n  class Engine < Rails::Engine\n  end\nend",
    "blog/config/routes.rb": "Blog::Engine.routes.draw do\n  resources :tags, only: :index\nend",
    "app/models/post.rb": "class Post\n  scope :old, -> { Http.get('/a', b) }\nend",
  },
  `GET /
   GET /ping
   POST /ping
   GET (/:locale)/about
   GET /feed.:format
   GET /terms
   GET /privacy
   GET /old
   GET /staff/reports
   GET /staff/posts/:post_id/flag
   POST /staff/posts/:post_id/flag
   ANY /jobs
   GET /blog/tags`,
);

testGuards(
  "Rails: filters are inherited, limited, skipped and set by concerns and macros",
  {
    "config/routes.rb": drawn(`
      resources :posts, only: %i[index show destroy]
      resource :session, only: :create
      namespace(:admin) { resources :posts, only: :index }
      authenticate(:admin) { mount Sidekiq::Web => "/jobs" }`),
    "app/controllers/concerns/authentication.rb": `
      module Authentication
        included do
          before_action :require_login
        end
        class_methods do
          def allow_guests(**options)
            skip_before_action :require_login, **options
          end
        end
      end`,
    "app/controllers/application_controller.rb": `
      class ApplicationController < ActionController::Base
        include Authentication
        before_action :set_locale
      end`,
    "app/controllers/posts_controller.rb": `
      class PostsController < ApplicationController
        allow_guests only: %i[index show]
        before_action :set_post, :paid_up, except: :index
        def destroy
          authorize @post, :remove?
        end
        private
        def set_post = @post = Post.find(params[:id])
        def paid_up
          redirect_to plans_path unless current_user.paid?
        end
      end`,
    "app/controllers/sessions_controller.rb": `
      class SessionsController < ApplicationController
        allow_guests
        skip_before_action :verify_authenticity_token
        rate_limit to: 10, within: 3.minutes, only: :create
      end`,
    "app/controllers/admin/posts_controller.rb": `
      class Admin::PostsController < ApplicationController
        load_and_authorize_resource
        before_action :require_sudo, unless: :recently_confirmed?
      end`,
  },
  `GET /posts
   GET /posts/:id: requires paid_up
   DELETE /posts/:id: requires authorize("remove?"), paid_up, require_login
   POST /session: requires rate_limit(to=10, within=3.minutes); is marked skip_forgery_protection
   GET /admin/posts: requires authorize_resource, require_login, require_sudo(unless=recently_confirmed?)
   ANY /jobs: requires authenticate("admin")`,
);

testGuards(
  "Sinatra: classic and modular, with namespaces, filters and config.ru",
  {
    "config.ru": `require "./api"\nmap "/api" do\n  run Api\nend`,
    "base.rb": "class Base < Sinatra::Base\n  use Rack::Auth::Basic\nend",
    "api.rb": `
      class Api < Base
        before("/admin/*") { halt 403 unless staff? }
        get("/status") { Http.get("/upstream", headers) }
        namespace "/admin" do
          delete "/users/:id" do
            protected!
          end
        end
      end`,
    "hello.rb": `require "sinatra"\nget "/hello/:name" do\n  "hi"\nend`,
    "lib/tasks/db.rake": `namespace :db do\n  task(:a) { cache.delete(:a) { 1 } }\nend`,
  },
  `GET /api/status: requires Rack::Auth::Basic
   DELETE /api/admin/users/:id: requires Rack::Auth::Basic, protected!, staff?
   GET /hello/:name`,
);

testGuards(
  "Grape: mounts, prefixes, versions, namespaces and filters",
  {
    "config/routes.rb": drawn(`mount Api::Root => "/public"`),
    "app/api/api/root.rb": `
      module Api
        class Root < Grape::API
          prefix :api
          get(:ping) { "pong" }
          before { authenticate! }
          mount Orders
        end
      end`,
    "app/api/api/defaults.rb": `
      module Api::Defaults
        included do
          version "v1", using: :path
        end
      end`,
    "app/api/api/orders.rb": `
      class Api::Orders < Grape::API
        include Api::Defaults
        resource :orders do
          get { Order.all }
          route_param :id do
            post("refund") { authorize! :refund, order }
          end
        end
      end`,
  },
  `GET /public/api/ping
   GET /public/api/v1/orders: requires authenticate!
   POST /public/api/v1/orders/:id/refund: requires authenticate!, authorize!("refund")`,
);

testRoutes(
  "Rails: routes in the application class, in modules, in files that are read, and in blocks",
  {
    "config/application.rb": `class App < Rails::Application
      routes.draw do
        concern(:noted) { |options| resources :notes, options.merge(only: :index) }
        shared = lambda { get "ping", to: "a#b" }
        scope "v1", &shared
        concerns :noted
        extend Extra
        instance_eval(File.read(Rails.root.join("config/routes/old.rb")))
      end
    end`,
    "config/routes/old.rb": `get "old", to: "a#b"`,
    "lib/extra.rb": `module Extra
      def self.extended(router) = router.instance_exec { get "extra", to: "a#b" }
    end`,
  },
  `GET /v1/ping
  GET /notes
  GET /extra
  GET /old`,
);

testRoutes(
  "Sinatra: reopened classes and modules, several methods and paths, and a URL map",
  {
    "config.ru": `run Rack::URLMap.new("/api" => Api::V1)`,
    "app.rb": `module Sinatra
      module Extra; end
    end
    module Api
      class V1 < Sinatra::Base
        route(:get, :post, "/both") { }
        link("/a", "/b") { }
      end
    end`,
    "more.rb": `class Api::V1
      put("/more") { }
    end`,
  },
  `GET /api/both
  POST /api/both
  LINK /api/a
  LINK /api/b
  PUT /api/more`,
);

testRoutes(
  "Grape: several mounts at once, of classes that no file is named after",
  {
    "root.rb": `class Base < Grape::API; end
    class Root < Base
      mount Posts => "/p", Likes => "/l"
    end`,
    "all.rb": `class Posts < Base
      resource(:posts) { get :empty }
    end
    class Likes < Grape::API
      mounted { get("(/:id)") { } }
    end`,
  },
  `GET /p/posts/empty
  GET /l(/:id)`,
);

testGuards(
  "Rails: a filter that only sets something is no guard, whatever it sets",
  {
    "config/routes.rb": `Rails.application.routes.draw { get "a", to: "pages#a" }`,
    "app/controllers/pages_controller.rb": `class PagesController < ActionController::Base
      before_action :set_current_user, :set_admin
      def set_current_user = Current.user = current_user
      def set_admin
        raise Forbidden unless current_user.admin?
      end
    end`,
  },
  "GET /a: requires set_admin",
);
