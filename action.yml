name: lorekit
description: Says which business rules a pull request changes, and which documents that makes false
branding:
  icon: book-open
  color: blue

inputs:
  fail-on:
    description: What fails the job, as for `lorekit check --fail-on`, such as `breaking,outdated,likely`
    default: ""
  since:
    description: The revision to compare with. By default, what the pull request or push started from
    default: ""
  comment:
    description: "`true` keeps one comment on the pull request up to date. Needs `pull-requests: write`"
    default: "false"
  check:
    description: "`false` only puts `lorekit` on PATH, for later steps"
    default: "true"
  working-directory:
    description: The project's folder
    default: .
  token:
    description: Fetches the commits that a shallow checkout lacks, and writes the comment
    default: ${{ github.token }}

outputs:
  report:
    description: The path of the report as a web page
    value: ${{ steps.check.outputs.report }}

runs:
  using: composite
  # Everything that runs is the action's own, so a pull request cannot change what checks it.
  steps:
    - uses: denoland/setup-deno@v2
      with:
        deno-version: 2.9.6
    - name: Put lorekit on PATH
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
    - name: Find what the change started from
      id: base
      if: inputs.check == 'true'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SINCE: ${{ inputs.since }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/action/base.sh"
    - name: Check the change
      id: check
      if: inputs.check == 'true'
      shell: bash
      env:
        SINCE: ${{ steps.base.outputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        PROJECT: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"
    - name: Keep the comment up to date
      if: ${{ !cancelled() && inputs.comment == 'true' && steps.check.outputs.summary && github.event.pull_request }}
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        SUMMARY: ${{ steps.check.outputs.summary }}
      run: bash "$GITHUB_ACTION_PATH/action/comment.sh"
