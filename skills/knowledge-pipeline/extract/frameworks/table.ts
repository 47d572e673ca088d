import type { Language } from "../../../../lib/languages/table.ts";
import { actix } from "./actix.ts";
import { aspNet } from "./asp_net.ts";
import { axum } from "./axum.ts";
import { chi } from "./chi.ts";
import { django } from "./django.ts";
import { djangoNinja } from "./django_ninja.ts";
import { djangoRest } from "./django_rest.ts";
import { echo } from "./echo.ts";
import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { fiber } from "./fiber.ts";
import { flask } from "./flask.ts";
import type { Framework } from "./framework.ts";
import { gin } from "./gin.ts";
import { gorillaMux } from "./gorilla_mux.ts";
import { grape } from "./grape.ts";
import { hono } from "./hono.ts";
import { jaxRs } from "./jax_rs.ts";
import { koa } from "./koa.ts";
import { laravel } from "./laravel.ts";
import { nest } from "./nest.ts";
import { netHttp } from "./net_http.ts";
import { next } from "./next.ts";
import { rails } from "./rails.ts";
import { reactRouter } from "./react_router.ts";
import { rocket } from "./rocket.ts";
import { serverActions } from "./server_actions.ts";
import { sinatra } from "./sinatra.ts";
import { spring } from "./spring.ts";
import { springFunctional } from "./spring_functional.ts";
import { springSecurity } from "./spring_security.ts";
import { svelteKit } from "./sveltekit.ts";
import { symfony } from "./symfony.ts";
import { trpc } from "./trpc.ts";

const FRAMEWORKS: Record<string, (() => Framework)[] | undefined> = {
  javascript: [
    fastify,
    express,
    hono,
    koa,
    nest,
    next,
    svelteKit,
    reactRouter,
    trpc,
    serverActions,
  ],
  python: [fastapi, flask, django, djangoRest, djangoNinja],
  go: [netHttp, gin, echo, chi, fiber, gorillaMux],
  java: [spring, springFunctional, springSecurity, jaxRs],
  csharp: [aspNet],
  ruby: [grape, rails, sinatra],
  php: [laravel, symfony],
  rust: [axum, rocket, actix],
};

/** Loads what the frameworks of some languages need for tracing. */
export async function loadFrameworks(languages: Iterable<Language | undefined>): Promise<void> {
  for (const language of new Set(languages)) {
    for (const framework of language ? frameworksOf(language) : []) await framework.load?.();
  }
}

/** A language's frameworks. Each is made afresh, since some remember what they have seen. */
export function frameworksOf({ name }: Language): Framework[] {
  return FRAMEWORKS[name]?.map((create) => create()) ?? [];
}
