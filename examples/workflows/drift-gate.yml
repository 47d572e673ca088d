name: Knowledge drift

on:
  pull_request:

permissions:
  contents: read

jobs:
  drift:
    runs-on: ubuntu-latest
    env:
      DENO_DIR: ${{ github.workspace }}/deno
    steps:
      - uses: actions/checkout@v5
        with:
          path: project
          persist-credentials: false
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
      - name: Fail if a business fact has drifted or is contradicted
        working-directory: project
        run: >-
          deno run --no-prompt --config ../lorekit/deno.json
          --allow-read=.,../lorekit/lib,../lorekit/skills,"$DENO_DIR"/npm
          --ignore-env
          ../lorekit/skills/knowledge-pipeline/main.ts --ci --drift-check --no-write --format github
