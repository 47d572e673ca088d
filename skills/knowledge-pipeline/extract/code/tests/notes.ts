/** One test, as its file describes it. */
export interface TestNote {
  /** The titles of its suites, outermost first, and then its own. */
  titles: string[];
  line: number;
  /** The function or method, in languages where a test is one. */
  symbol?: string;
}

/** The tests of one file. */
export type Notes = TestNote[];
