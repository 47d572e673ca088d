/** Any other Markdown: READMEs, guides, references. Its claims are compared but not kept. */

/** Files that tell of other times, other projects or made-up cases. */
const NOT_CURRENT =
  /(?:^|[/_.-])(?:change-?logs?|changes|changesets?|history|news|releases?|release[-_]?notes|(?:upgrad|migrat)\w+(?:-guide)?|blogs?|posts|_posts|archived?|deprecated|legacy|versioned_docs|v\d[\d.x]*|rfcs?|proposals?|plans|roadmap|examples?|samples?|tutorials?|templates?|fixtures?|__\w+__|tests?|testdata|licen[cs]e|benchmarks?)(?:\/|\.\w+$)|(?:^|\/)(?:\.|changelog|migrat|upgrad)/i;

/** Whether an ordinary Markdown file describes the project as it is. */
export function isCurrentProse(path: string): boolean {
  return !NOT_CURRENT.test(path);
}
