import { ServiceError } from "../../lib/http/errors.ts";
import { FILE_CAP } from "../../lib/services/github/client.ts";
import { counted } from "../../lib/terminal/text.ts";
import type { PullData } from "./pull_request.ts";
import type { Warn } from "./run.ts";

/** GitHub's list where it is whole, made up from the manifest's where it is not. */
export function changedFiles(
  { pull, files }: Pick<PullData, "pull" | "files">,
  { claimed, warn }: { claimed: readonly string[]; warn: Warn },
): string[] {
  const inManifest = new Set(claimed);
  // An empty list is an answer, unless GitHub's own count says that there are files.
  if (files instanceof ServiceError || (files.length === 0 && pull.totals.files)) {
    const cause = files instanceof ServiceError ? files.message : "GitHub lists none";
    const remedy = inManifest.size > 0 ? "are the manifest's, unverified" : "are unknown";
    warn(`The changed files ${remedy}: ${cause}`);
    return [...inManifest];
  }
  const listed = new Set(files.map(({ path }) => path));
  const total = pull.totals.files;
  if (total === undefined ? files.length >= FILE_CAP : total > files.length) {
    const all = [...listed.union(inManifest)];
    const added = all.length > listed.size ? `; the manifest adds ${all.length - listed.size}` : "";
    warn(`GitHub lists only ${files.length} of ${total ?? "possibly more"} changed files${added}`);
    return all;
  }
  const differing = [...listed.symmetricDifference(inManifest)];
  if (differing.length === 0) return [...inManifest];
  if (inManifest.size > 0) {
    const some = `${counted(differing.length, "changed file")}, such as "${differing[0]}"`;
    warn(`The manifest and GitHub disagree on ${some}: GitHub's list is used`);
  }
  return [...listed];
}
