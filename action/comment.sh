# Runs comment.ts with access to the summary and to GitHub's API alone.
set -euo pipefail

host=${GITHUB_API_URL#*://}
deno run --quiet --no-prompt --config "$GITHUB_ACTION_PATH/deno.json" \
  --allow-read="$SUMMARY" --allow-net="${host%%/*}" --allow-env=GITHUB_API_URL,GITHUB_TOKEN \
  "$GITHUB_ACTION_PATH/action/comment.ts" "$GITHUB_REPOSITORY" "$PULL_REQUEST" "$SUMMARY"
