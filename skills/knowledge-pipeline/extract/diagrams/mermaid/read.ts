/** Mermaid, through its official parsers. */

import { type Diagram, DiagramError, type ParsedDiagrams } from "../diagram.ts";

type Kind = () => Promise<{ read(text: string): Diagram }>;

const KINDS: readonly [keyword: RegExp, load: Kind][] = [
  [/^(?:graph|flowchart|swimlane)\b/, () => import("./flowchart.ts")],
  [/^sequenceDiagram\b/, () => import("./sequence.ts")],
  [/^classDiagram\b/, () => import("./class.ts")],
  [/^erDiagram\b/, () => import("./er.ts")],
  [/^stateDiagram\b/, () => import("./state.ts")],
  [/^C4(?:Context|Container|Component|Dynamic|Deployment)\b/, () => import("./c4.ts")],
];

/** Named one by one, so that a misspelt `flowchart` is a fault and its facts are kept. */
const OTHER_KINDS =
  /^(?:agentflow|architecture|block|cynefin|eventmodeling|gantt|gitGraph|info|ishikawa|journey|json|kanban|mindmap|packet|pie|quadrantChart|radar|railroad|requirement(?:Diagram)?|sankey|timeline|treemap|treeView|usecase|venn|wardley|xychart|zenuml)\b/i;

/** @throws {DiagramError} If the text is not valid Mermaid. */
export async function readMermaid(text: string): Promise<ParsedDiagrams> {
  const header = headerOf(text);
  if (!header) return { diagrams: [], omissions: [] };
  const { keyword, line } = header;
  const load = KINDS.find(([pattern]) => pattern.test(keyword))?.[1];
  if (load) return { diagrams: [(await load()).read(text)], omissions: [] };
  const other = OTHER_KINDS.exec(keyword)?.[0];
  if (!other) throw new DiagramError(`"${keyword}" is no kind of diagram`, line);
  return { diagrams: [], omissions: [{ line, what: `Mermaid diagrams of the kind "${other}"` }] };
}

/** The first word after any front matter, directives and comments. */
function headerOf(text: string): { keyword: string; line: number } | undefined {
  let closer: string | undefined;
  let opened = 1;
  for (const [index, line] of text.split("\n").entries()) {
    let rest = line.trim();
    if (!closer && (rest === "---" || rest.startsWith("%%{"))) {
      closer = rest === "---" ? "---" : "}%%";
      rest = rest.slice(3);
      opened = index + 1;
    }
    if (closer) {
      if (closer === "---" ? rest !== closer : !rest.includes(closer)) continue;
      rest = rest.slice(rest.lastIndexOf(closer) + closer.length).trim();
      closer = undefined;
    }
    if (rest && !rest.startsWith("%%")) {
      return { keyword: /^\S{1,40}/.exec(rest)![0], line: index + 1 };
    }
  }
  if (closer) throw new DiagramError(`expected a closing ${closer}`, opened);
  return undefined;
}
