// Empty on purpose: running this file measures the start-up of Deno alone.
