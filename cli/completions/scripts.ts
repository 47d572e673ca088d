/** One completion script per shell. Each offers file names wherever it has no words. */

import type { Candidate, Context } from "./contexts.ts";

function joined(candidates: readonly Candidate[]): string {
  return candidates.map(({ word }) => word).join(" ");
}

/** A function for bash and zsh: sets `offer` from the words before the cursor and the current one. */
function offerFunction(contexts: readonly Context[]): string {
  const arms = contexts.flatMap(({ path, words, flags }) => [
    ...flags.filter(({ takesValue }) => takesValue)
      .map(({ word, choices }) => `"${path}:${word}:"*) offer="${choices.join(" ")}" ;;`),
    `"${path}:"*":-"*) offer="${joined(flags)}" ;;`,
    `"${path}:"*) offer="${joined(words)}" ;;`,
  ]);
  return `_lorekit_offer() {
  local current=$1 where=lorekit previous= word
  shift
  for word in "$@"; do
    case "$where $word" in
      ${contexts.map(({ path }) => `"${path}"`).join("|")}) where="$where $word" ;;
    esac
    previous=$word
  done
  case "$where:$previous:$current" in
    ${arms.join("\n    ")}
  esac
}`;
}

function bash(contexts: readonly Context[]): string {
  return `${offerFunction(contexts)}
_lorekit() {
  local offer=
  _lorekit_offer "\${COMP_WORDS[COMP_CWORD]}" "\${COMP_WORDS[@]:1:COMP_CWORD-1}"
  COMPREPLY=($(compgen -W "$offer" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _lorekit lorekit
`;
}

function zsh(contexts: readonly Context[]): string {
  return `#compdef lorekit
${offerFunction(contexts)}
_lorekit() {
  local offer=
  _lorekit_offer "$words[CURRENT]" "\${(@)words[2,CURRENT-1]}"
  if [[ -n $offer ]]; then compadd -- \${=offer}; else _files; fi
}
if [[ $funcstack[1] == _lorekit ]]; then _lorekit "$@"; else compdef _lorekit lorekit; fi
`;
}

function fish(contexts: readonly Context[]): string {
  const quoted = (text: string): string => `'${text.replace(/[\\']/g, "\\$&")}'`;
  const rules = contexts.flatMap(({ path, words, flags }) => {
    const rule = `complete -c lorekit -n '__lorekit_at "${path}"'`;
    return [
      ...words.map(({ word, help }) => `${rule} -f -a ${word} -d ${quoted(help)}`),
      ...flags.map(({ word, help, takesValue, choices }) => {
        const value = choices.length > 0
          ? ` -x -a '${choices.join(" ")}'`
          : takesValue
          ? " -r"
          : "";
        return `${rule} -l ${word.slice(2)}${value} -d ${quoted(help)}`;
      }),
    ];
  });
  return `function __lorekit_at
    set -l where lorekit
    for word in (commandline -opc)[2..-1]
        if contains -- "$where $word" ${contexts.map(({ path }) => quoted(path)).join(" ")}
            set where "$where $word"
        end
    end
    test "$where" = "$argv[1]"
end
${rules.join("\n")}
`;
}

/** The script writers by shell. */
export const SCRIPTS: Readonly<Record<string, (contexts: readonly Context[]) => string>> = {
  bash,
  zsh,
  fish,
};
