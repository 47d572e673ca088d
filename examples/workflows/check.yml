name: lorekit

on:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: YOUR_ORG/lorekit@v0.1.0
        with:
          # Empty only reports. To fail the job too, try: outdated,likely
          fail-on: ""
