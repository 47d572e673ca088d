# Gives the revision to compare with as the output `since`, and fetches no more history than it needs.
set -euo pipefail

# The empty value drops a header that actions/checkout may have stored; two would be refused.
header=http.$GITHUB_SERVER_URL/.extraheader
export GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0=$header GIT_CONFIG_VALUE_0= GIT_CONFIG_KEY_1=$header
GIT_CONFIG_VALUE_1="AUTHORIZATION: basic $(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\n')"
export GIT_CONFIG_VALUE_1

head=$(git rev-parse HEAD)
fetch() { git fetch --quiet --no-recurse-submodules "$@"; }
is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }
reaches() { git merge-base --end-of-options "$1" HEAD >/dev/null 2>&1; }

# Deepens the history of HEAD and of the commit $1 until they meet. A commit that a forced push has
# removed cannot be fetched.
deepen_to() {
  for depth in 2 100; do
    reaches "$1" && return
    is_shallow && { fetch --no-tags --depth=$depth origin "$head" "$1" || return; }
  done
  reaches "$1" || { fetch --no-tags $(is_shallow && echo --unshallow) origin "$head" "$1" && reaches "$1"; }
}

# The commit itself names its parents even where a shallow clone hides them.
read -r first second _ <<<"$(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | xargs)"
# A pull request is checked out as its merge into the base branch as that stands now.
[[ -n $PULL_HEAD && $second == "$PULL_HEAD" ]] && BASE=$first

if [[ -z $SINCE && $BASE =~ [1-9a-f] ]] && deepen_to "$BASE"; then
  since=$(git rev-parse --short "$BASE")
else
  since=${SINCE:-origin/$DEFAULT_BRANCH}
  reaches "$since" ||
    fetch --tags $(is_shallow && echo --unshallow) origin "$head" '+refs/heads/*:refs/remotes/origin/*'
fi
echo "since=$since" >>"$GITHUB_OUTPUT"
