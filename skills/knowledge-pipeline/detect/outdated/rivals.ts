/**
 * The other places in the code that still have an old value. A passage that one of them explains
 * better is about that one, and one that many explain as well is true of all the rest.
 */
import { languageOf } from "../../../../lib/languages/table.ts";
import type { FileTree } from "../../../../lib/source/file_tree.ts";
import { beginningsOf, stem } from "../../extract/claims/words.ts";
import { isComment, namesAt, withoutComment } from "./context.ts";
import { editOf, holdsValues, MAX_LINE_LENGTH } from "./edits.ts";
import { evidenceFor, marksOf, namesVariable, SURE } from "./evidence.ts";
import { type Statement, stemsNear } from "./statement.ts";
import { type Subject, subjectsOf } from "./subject.ts";

/** Points that differ by less than this say nothing of which is meant. */
const MARGIN = 0.5;
const MAX_EQUALS = 2;
/** A limit is often written a few times under one name: in a form, on the server, in a sample. */
const MAX_COPIES = 6;
const STATUS = /^[2-5][0-2]\d$/;
const CONFIGURATION = /\.(ya?ml|toml|ini|properties|conf|prisma)$/;
const MAX_SITES = 3000;
const MAX_WEIGHED = 24;
/** A longer file is data. */
const MAX_LENGTH = 300_000;

/** A place where the code writes a value. */
interface Site {
  path: string;
  index: number;
  column: number;
  /** Its path and last few lines in lower case, to choose the sites that are worth weighing. */
  hint: string;
  subjects?: Subject[];
}

/** How a subject does against its rivals. */
export type Standing = "beaten" | "equalled" | "best";

/** Whether a file is code or configuration that may have a value too. */
export function mayRival(path: string): boolean {
  return (languageOf(path) !== undefined || CONFIGURATION.test(path)) && holdsValues(path);
}

/** Where a tree has the old values of some subjects. */
export class Rivals {
  readonly #sites = new Map<string, Site[]>();

  constructor(readonly tree: FileTree, subjects: readonly Subject[]) {
    for (const { value } of subjects) this.#sites.set(`${value.before}`.toLowerCase(), []);
    const literals = [...this.#sites.keys()].map(RegExp.escape).join("|");
    const pattern = new RegExp(`(?<![\\w.])(?:${literals})(?!\\w|\\.\\d)`, "gi");
    const own = new Set(subjects.map(({ change }) => change.path));
    const hasNumbers = subjects.some(({ value }) => value.kind === "number");
    for (const path of hasNumbers ? new Set([...own, ...tree.list().filter(mayRival)]) : own) {
      const text = tree.read(path) ?? "";
      if (text.length > MAX_LENGTH || text.search(pattern) < 0) continue;
      const lines = text.split("\n");
      for (const [index, line] of lines.entries()) {
        if (line.length > MAX_LINE_LENGTH || isComment(line)) continue;
        for (const { 0: literal, index: column } of withoutComment(line).matchAll(pattern)) {
          const sites = this.#sites.get(literal.toLowerCase()) ?? [];
          if (sites.length === MAX_SITES || !(own.has(path) || /^\d/.test(literal))) continue;
          const above = lines.slice(Math.max(index - 2, 0), index + 1).join("").slice(-300);
          sites.push({ path, index, column, hint: (path + above).toLowerCase() });
        }
      }
    }
  }

  /** How `subject`, with these points for a statement, compares with the other places. */
  standing(
    subject: Subject,
    { statement, points }: { statement: Statement; points: number },
  ): Standing {
    const { value, change, words } = subject;
    // The port of a server is written in many places, and so may be the default of a variable.
    const isPort = `${words}` === "port" && !/^\.\w+\//.test(change.path);
    if (isPort || value.after === undefined || namesVariable(subject, statement)) return "best";
    const sites = (this.#sites.get(`${value.before}`.toLowerCase()) ?? [])
      .filter(({ path }) => value.kind === "number" || path === change.path);
    // The words round one `404` do not tell it from the next.
    const isStatus = STATUS.test(`${value.before}`) && words.includes(stem("status"));
    if (isStatus && sites.length > MAX_EQUALS) return "beaten";

    // What singles the subject out, such as the name of its module, a rival must have too.
    const marks = points < SURE ? [] : marksOf(subject, statement);
    const rivals = likeliest(sites, statement).flatMap((site) => {
      const weighed = this.#subjectsAt(site, subject)
        .filter(({ context }) => marks.every((it) => context.has(it)))
        .map((rival) => ({ ...rival, lead: evidenceFor(rival, statement) - points }));
      return weighed.filter(({ lead }) => lead > -MARGIN).slice(0, 1);
    });
    // A longer name is no copy if the statement has its extra words too.
    const others = rivals.filter((rival) =>
      !words.every((it) => rival.words.includes(it)) ||
      marksOf({ ...rival, holders: [] }, statement).some((it) => !words.includes(it))
    );
    const isBeaten = rivals.length > MAX_COPIES || others.length > MAX_EQUALS ||
      others.some(({ lead }) => lead > MARGIN);
    return isBeaten ? "beaten" : others.length > 0 ? "equalled" : "best";
  }

  #subjectsAt(site: Site, { value: { before, after } }: Subject): Subject[] {
    if (site.subjects) return site.subjects;
    const lines = this.tree.read(site.path)!.split("\n");
    const value = { names: namesAt(lines, site), before, after };
    return site.subjects = subjectsOf(editOf(value, site), lines);
  }
}

/** The sites that have the most words of a statement. */
function likeliest(sites: readonly Site[], statement: Statement): Site[] {
  const cues = [...stemsNear(statement)].filter(([word]) => word.length > 2)
    .map(([word, nearness]) => ({ starts: beginningsOf(word), nearness }));
  const fitOf = ({ hint }: Site): number =>
    cues.filter(({ starts }) => starts.some((it) => hint.includes(it)))
      .reduce((sum, { nearness }) => sum + nearness, 0);
  return sites.map((site) => ({ site, fit: fitOf(site) })).filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit).slice(0, MAX_WEIGHED).map(({ site }) => site);
}
