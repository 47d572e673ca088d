lorekit:
  image: denoland/deno:debian-2.9.6
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    # The merge base must be in the clone.
    GIT_DEPTH: 0
  before_script:
    - apt-get update -qq && apt-get install -qq git
    # lorekit lies outside the project, so a merge request cannot change the program that checks it.
    - git clone --depth 1 --branch v0.1.0 https://github.com/YOUR_ORG/lorekit.git /opt/lorekit
  script:
    - deno run --quiet -A --config /opt/lorekit/deno.json /opt/lorekit/cli/main.ts check --html lorekit.html
  artifacts:
    when: always
    expose_as: lorekit report
    paths: [lorekit.html]
