/** A way to print a result. `github` is workflow commands; `html` is one self-contained page. */
export type ReportFormat = "text" | "json" | "markdown" | "github" | "sarif" | "html";

/** Options of `formatReport`. */
export interface ReportOptions {
  /** Default `text`. */
  format?: ReportFormat;
  /** Whether `text` may carry terminal colours. */
  colour?: boolean;
  /** Adds each domain's grade and undocumented facts to `text` and `markdown`. */
  coverage?: boolean;
  /** Adds the uncertain and the decided contradictions to `text` and `markdown`. */
  disagreements?: boolean;
  /** The project's folder within its repository, which `github` and `sarif` put before paths. */
  base?: string;
  /** What `html` and `markdown` append a path to, for a link to the file. */
  sourceUrl?: string;
}
