# Runs `lorekit check` once, for annotations, the job's summary and a web page.
set -euo pipefail

reports=$(mktemp -d "$RUNNER_TEMP/lorekit.XXXXXX")
gates=${FAIL_ON//[[:space:]]/}
code=0
lorekit check "$PROJECT" --since="$SINCE" ${gates:+"--fail-on=$gates"} --format github \
  --markdown "$reports/summary.md" --html "$reports/report.html" || code=$?

if [[ -f $reports/summary.md ]]; then
  cat "$reports/summary.md" >>"$GITHUB_STEP_SUMMARY"
  echo "summary=$reports/summary.md" >>"$GITHUB_OUTPUT"
  echo "report=$reports/report.html" >>"$GITHUB_OUTPUT"
fi
exit $code
