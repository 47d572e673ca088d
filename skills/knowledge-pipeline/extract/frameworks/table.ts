import type { Language } from "../../../../lib/languages/table.ts";
import { actix } from "./actix.ts";
import { axum } from "./axum.ts";
import { chi } from "./chi.ts";
import { django } from "./django.ts";
import { djangoRest } from "./django_rest.ts";
import { echo } from "./echo.ts";
import { express } from "./express.ts";
import { fastapi } from "./fastapi.ts";
import { fastify } from "./fastify.ts";
import { flask } from "./flask.ts";
import type { Framework } from "./framework.ts";
import { gin } from "./gin.ts";
import { hono } from "./hono.ts";
import { jaxRs } from "./jax_rs.ts";
import { koa } from "./koa.ts";
import { nest } from "./nest.ts";
import { netHttp } from "./net_http.ts";
import { next } from "./next.ts";
import { spring } from "./spring.ts";
import { springFunctional } from "./spring_functional.ts";

const FRAMEWORKS: Record<string, (() => Framework)[] | undefined> = {
  javascript: [fastify, express, hono, koa, nest, next],
  python: [fastapi, flask, django, djangoRest],
  go: [netHttp, gin, echo, chi],
  java: [spring, springFunctional, jaxRs],
  rust: [axum, actix],
};

/** A language's frameworks. Each is made afresh, since some remember what they have seen. */
export function frameworksOf({ name }: Language): Framework[] {
  return FRAMEWORKS[name]?.map((create) => create()) ?? [];
}
