/** One thing that `lorekit doctor` looked at. */
export interface Check {
  group: "programs" | "tokens" | "stores";
  name: string;
  /** Something `absent` only limits what lorekit can do; something `broken` needs mending. */
  state: "ok" | "absent" | "broken";
  detail: string;
  /** What to do about it, unless it is ok. */
  remedy?: string;
}
