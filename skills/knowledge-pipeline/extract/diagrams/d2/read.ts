/**
 * D2, parsed by hand: its official parser is a Go program that takes seconds to load.
 *
 * Only syntax is checked, so some files are read that D2 would refuse to compile. Shapes under
 * `suspend` still count, and a legend does not. A glob may add shapes, attributes and connections;
 * one that edits existing connections is ignored.
 */

import { DiagramError, type ParsedDiagrams } from "../diagram.ts";
import { Board } from "./board.ts";
import { pictureOf } from "./picture.ts";
import { isKeyword } from "./shapes.ts";
import { parseD2, type Statement } from "./syntax.ts";
import { substituted } from "./variables.ts";

/** Boards repeat their parents and patterns multiply, so length alone does not bound the work. */
const MAX_STEPS = 500_000;
const BOARD_KINDS = ["layers", "scenarios", "steps"];

/**
 * The root board, then every layer, scenario and step.
 *
 * @throws {DiagramError} If the text is not valid D2.
 */
export function readD2(text: string): ParsedDiagrams {
  const reading: ParsedDiagrams = { diagrams: [], omissions: [] };
  let steps = 0;
  function spend(more: number): void {
    steps += more;
    if (steps > MAX_STEPS) throw new DiagramError(`it expands past ${MAX_STEPS} statements`, 1);
  }

  /** Gives the statements that a following step inherits. */
  function readBoard(own: readonly Statement[], inherited: readonly Statement[]): Statement[] {
    const statements = [...inherited, ...own.filter((statement) => !boardKindOf(statement))];
    const board = new Board(statements, spend);
    reading.diagrams.push(pictureOf(board));
    for (const omission of board.omissions) reading.omissions.push(omission);
    const classes = statements.filter(({ key }) => key[0]?.text === "classes");
    for (const kind of BOARD_KINDS) {
      let base = kind === "layers" ? classes : statements;
      for (const body of bodiesOf(own.filter((statement) => boardKindOf(statement) === kind))) {
        const result = readBoard(body, base);
        if (kind === "steps") base = result;
      }
    }
    return statements;
  }

  readBoard(substituted(parseD2(text)), []);
  return reading;
}

function boardKindOf({ key: [first] }: Statement): string | undefined {
  return BOARD_KINDS.find((kind) => first && isKeyword(first) && first.text.toLowerCase() === kind);
}

/** The statements of each board, whether written `layers: { a: { x } }` or `layers.a.x`. */
function bodiesOf(statements: readonly Statement[]): Statement[][] {
  const named = statements.flatMap(inside);
  const boards = Map.groupBy(named, ({ key }) => key[0]?.text.toLowerCase());
  return [...boards.values()].map((parts) => parts.flatMap(inside));
}

function inside(statement: Statement): Statement[] {
  const { key, connections, value } = statement;
  const goesOn = key.length > 1 || connections.length > 0;
  return goesOn ? [{ ...statement, key: key.slice(1) }] : value.map ?? [];
}
