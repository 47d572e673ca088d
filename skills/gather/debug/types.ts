/** What a visit to a page takes and gives. */

/** The page to open, and the browser to open it in. */
export interface BrowserOptions {
  /** An http or https URL. */
  page: string;
  /** The path of Chromium or Chrome. Without it the report says that the page was not opened. */
  program?: string;
  /** The browser's `PATH`, which its start-up script may need. It gets no other variable of ours. */
  searchPath?: string;
  /** The time allowed for the start and for each load of the page. Default 30 seconds. */
  timeoutMs?: number;
  /** Closes the browser and rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** How a visit went. */
export interface BrowserResult {
  /** The page, without a user name or password. */
  page: string;
  /** The absolute path of the folder of evidence. Absent if no browser ran. */
  folder?: string;
  /** The project's files that the errors point to, relative to the project. */
  suspects: string[];
  /** Why the evidence is missing or incomplete. */
  limitation?: string;
}
