/** What became of one target. */
export interface GatherResult {
  /** The source, without any login, and with `REDACTED` for a token. */
  url: string;
  /** `google`, `slack`, `notion`, `github` or `generic`. */
  handler: string;
  /** Whether the content was fetched and saved. */
  status: "success" | "failed";
  /** On success, how the file compares with what was there before. */
  change?: "created" | "changed" | "unchanged";
  /** On success, the path of the file. */
  output?: string;
  /** On failure, the path of an earlier good copy, which is left as it was. */
  kept?: string;
  /** The path of the meta file; absent only if the folder cannot be written to. */
  meta?: string;
  /** On failure, the meta file's `failure_reason` and an explanation for a person. */
  failure?: { reason: string; message: string };
  /** What was left out or done another way. */
  notes: string[];
}
