/** The English by which Rails and Laravel name a resource's parameters and controllers. */

/** Singular and plural endings. The first that fits applies, in either direction. */
const ENDINGS = `
  person/people child/children woman/women movie/movies cookie/cookies zombie/zombies
  database/databases cache/caches quiz/quizzes matrix/matrices vertex/vertices index/indices
  alias/aliases status/statuses bus/buses analysis/analyses diagnosis/diagnoses thesis/theses
  crisis/crises shoe/shoes hero/heroes medium/media datum/data criterion/criteria shelf/shelves
  half/halves life/lives ss/sses x/xes ch/ches sh/shes ay/ays ey/eys oy/oys uy/uys y/ies /s`
  .trim().split(/\s+/).map((pair) => pair.split("/"));
const UNCOUNTABLE = /(?:^|_)(?:equipment|information|money|species|series|fish|sheep)$|news$/;

/** `category` for `categories`. */
export function singular(word: string): string {
  if (UNCOUNTABLE.test(word) || /(?:ss|status|alias|sis)$/.test(word)) return word;
  const [one, many] = ENDINGS.find(([, many]) => word.endsWith(many)) ?? ["", ""];
  return word.slice(0, word.length - many.length) + one;
}

/** `categories` for `category`. */
export function plural(word: string): string {
  if (UNCOUNTABLE.test(word) || singular(word) !== word) return word;
  const [one, many] = ENDINGS.find(([one]) => word.endsWith(one)) ?? ["", ""];
  return word.slice(0, word.length - one.length) + many;
}
