name: Record new facts

on:
  push:
    branches: [main]

permissions:
  contents: write

concurrency: record-facts

jobs:
  record:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.ref }}
      - uses: YOUR_ORG/lorekit@v0.1.0
        with:
          check: false
      - name: Add new facts to the graph, so that the gate protects them
        run: |
          lorekit knowledge-pipeline --fix --ci
          git add .harness/knowledge/graph.jsonl
          git diff --cached --quiet && exit
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --message 'Record new facts'
          git push
