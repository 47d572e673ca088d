- id: lorekit
  name: lorekit check
  description: Stops a commit that makes a document or a knowledge atom false
  language: node
  entry: lorekit check --since HEAD
  args: ["--fail-on=outdated,likely"]
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
