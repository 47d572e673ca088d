name: Evidence of a merged pull request

on:
  pull_request:
    types: [closed]

permissions:
  contents: read
  issues: read
  pull-requests: read

jobs:
  evidence:
    if: github.event.pull_request.merged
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
          repository: YOUR_ORG/lorekit
          ref: v0.1.0
          path: lorekit
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Collect the evidence
        working-directory: project
        env:
          PR: ${{ github.event.pull_request.number }}
          GITHUB_TOKEN: ${{ github.token }}
          LINEAR_API_KEY: ${{ secrets.LINEAR_API_KEY }}
          SLACK_BOT_TOKEN: ${{ secrets.SLACK_BOT_TOKEN }}
          NOTION_API_KEY: ${{ secrets.NOTION_API_KEY }}
        run: >-
          deno run --no-prompt --config ../lorekit/deno.json
          --allow-read=.git
          --allow-net=api.github.com:443,api.linear.app:443,slack.com:443,api.notion.com:443
          --allow-env=GITHUB_TOKEN,GH_TOKEN,GITHUB_API_URL,GITHUB_GRAPHQL_URL,GITHUB_REPOSITORY,LINEAR_API_KEY,LINEAR_API_URL,SLACK_BOT_TOKEN,SLACK_API_KEY,SLACK_API_URL,NOTION_API_KEY,NOTION_TOKEN,NOTION_API_URL
          --ignore-env
          ../lorekit/skills/collect-evidence/main.ts "$PR" --discover > ../evidence.json
      # Whoever can read the repository can download this, with any ticket or thread that it quotes.
      - uses: actions/upload-artifact@v4
        with:
          name: evidence
          path: evidence.json
          retention-days: 7
