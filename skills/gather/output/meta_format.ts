/**
 * What the meta files of URLs and of local reports share. One reader takes both.
 *
 * The meta file of a URL has these keys:
 *
 * - `version`: 1. A file without it is read as 1, and a later one is refused.
 * - `source_url`: the URL as given, without credentials. `final_url`: where redirects ended,
 *   without the query.
 * - `retrieved_at_utc`: the time of the last attempt. The Markdown holds no time, so that an
 *   unchanged source leaves it untouched.
 * - `handler`: `google`, `slack`, `notion`, `github` or `generic`. `format`: Google's export
 *   format.
 * - `safety_precheck`, for `generic`: `status` (`passed`, `blocked` or `overridden`),
 *   `blocked_reason_code`, `host` and `resolved_ips`, of the URL or of the redirect that did not
 *   pass.
 * - `method`: `google-export`, `slack-api`, `notion-api`, `notion-published`, `github-api`,
 *   `tavily-extract` or `webfetch-fallback`; `none` on failure.
 * - `status`: `success` or `failed`.
 * - `output_file`: the name of the file beside it. On failure it is empty, and `kept_file` names
 *   the earlier good copy.
 * - `attachments`: the path of each saved Slack file, by its id.
 * - `failure_reason`: `url_safety_blocked`, `auth`, `not_found`, `rate_limit`, `unavailable`,
 *   `invalid`, `too_large`, `empty_content`, `unsupported_content`, `unreadable` or `write_failed`.
 * - `failure_detail` and `notes`: text for a person.
 *
 * That of a local report has `version`, `mode`, `query_raw`, `query_slug`, `subagent_type`
 * (`none`), `attempts` (1), `status`, `output_md` and `generated_at_utc`. A failure adds
 * `failure_reason`, and a page adds `page_url`, `debug_dir` and `browser_limitation`.
 */

export const META_SUFFIX = ".meta.yaml";
export const META_VERSION = 1;
