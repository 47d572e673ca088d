/** The facts in the pipeline's JSON, and those of them that are asked for. */

import { z } from "zod";
import { InputError } from "../../../../lib/errors.ts";
import { counted, oneLine } from "../../../../lib/terminal/text.ts";
import { type ImportInput, readShape } from "../kind.ts";

const TESTS = "test-descriptions";

const NAME = z.string().trim().min(1);

const FACT = z.object({
  id: NAME,
  type: z.string(),
  extractor: NAME,
  // An anonymous export has none.
  name: z.string(),
  content: z.string(),
  domain: NAME,
  path: z.string().nullish(),
  line: z.number().nullish(),
});

const STATED = z.object({ id: z.string(), value: z.string(), path: z.string() });

const RESULT = z.object({
  facts: z.array(FACT),
  findings: z.array(z.object({ sources: z.array(STATED).default([]) })).default([]),
});

export type Fact = z.output<typeof FACT>;

export interface Facts {
  all: Fact[];
  /** Those that pass the filters. */
  wanted: Fact[];
  /** By a fact's id, what other sources say instead. */
  disputes: Map<string, string[]>;
  skipped: string[];
}

export function readFacts(input: ImportInput): Facts {
  const { facts: all, findings } = readShape(RESULT, input);
  const { domains = [], extractors = [] } = input.filters;
  const skipped: string[] = [];
  const filterOn = (
    field: "domain" | "extractor",
    values: readonly string[],
  ): (fact: Fact) => boolean => {
    const asked = new Set(values.map((value) => value.toLowerCase()));
    const present = new Set(all.map((fact) => fact[field].toLowerCase()));
    const unknown = [...asked.difference(present)].map((value) => `--${field} "${value}"`);
    const choices = `the input has ${oneLine([...present].sort().join(", "), 500) || "no facts"}`;
    if (unknown.length > 0 && unknown.length === asked.size) {
      throw new InputError(`Cannot use ${unknown.join(", ")}: ${choices}`);
    }
    skipped.push(...unknown.map((flag) => `${flag}: ${choices}`));
    return (fact) => asked.size === 0 || asked.has(fact[field].toLowerCase());
  };
  const passing = all.filter(filterOn("domain", domains)).filter(filterOn("extractor", extractors));
  const wanted = passing.filter(({ extractor }) => extractors.length > 0 || extractor !== TESTS);
  if (wanted.length < passing.length) {
    const tests = counted(passing.length - wanted.length, "test");
    skipped.push(`${tests}: ask for them with --extractor ${TESTS}`);
  }
  return { all, wanted, disputes: disputesIn(findings), skipped };
}

/** Only a contradiction has sources. */
function disputesIn(findings: z.output<typeof RESULT>["findings"]): Facts["disputes"] {
  const disputes: Facts["disputes"] = new Map();
  for (const { sources } of findings) {
    for (const { id, value } of sources) {
      const rivals = sources.filter((other) => other.value !== value)
        .map((other) => `${other.path} says ${other.value}`);
      if (rivals.length > 0) disputes.set(id, [...disputes.get(id) ?? [], ...rivals]);
    }
  }
  return disputes;
}
