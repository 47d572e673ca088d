# Puts this checkout's front door on PATH as `lorekit`.
set -euo pipefail

bin=$RUNNER_TEMP/lorekit-bin
mkdir -p "$bin"
printf '#!/usr/bin/env bash\nexec deno run --quiet -A --config %q %q "$@"\n' \
  "$GITHUB_ACTION_PATH/deno.json" "$GITHUB_ACTION_PATH/cli/main.ts" >"$bin/lorekit"
chmod +x "$bin/lorekit"
echo "$bin" >>"$GITHUB_PATH"
