name: Knowledge under review

on:
  pull_request:

permissions:
  contents: read

jobs:
  knowl:
    runs-on: ubuntu-latest
    env:
      DENO_DIR: ${{ github.workspace }}/deno
    steps:
      - uses: actions/checkout@v5
        with:
          path: project
          persist-credentials: false
          # The merge base must be in the clone.
          fetch-depth: 0
      # lorekit lies beside the project, so a pull request cannot change the program that checks it.
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.LOREKIT_REPOSITORY }}
          ref: ${{ vars.LOREKIT_REF }}
          path: lorekit
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Fail if the change undermines a knowledge atom
        working-directory: project
        env:
          BASE: origin/${{ github.base_ref }}
        run: >-
          deno run --no-prompt --config ../lorekit/deno.json
          --allow-read=.,../lorekit/lib,../lorekit/skills,"$DENO_DIR"/npm
          --allow-env=PATH,HOME,XDG_CONFIG_HOME,GIT_CONFIG_GLOBAL,GIT_CONFIG_NOSYSTEM
          --allow-run=git
          --ignore-env
          ../lorekit/skills/knowl/main.ts pr --since "$BASE" --dry-run --check --format github
