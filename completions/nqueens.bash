# Bash completion for nqueens. The commands and options are parsed from the program's --help.
# shellcheck shell=bash

_nqueens() {
    local program=${1/#\~\//$HOME/} current=$2 previous=$3 command='' commands words='' word
    commands=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && $'\n'$commands$'\n' == *$'\n'"$word"$'\n'* ]] && command=$word
    done
    # Bash splits --engine=split into three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

    case $previous in
    --engine) words='auto split bitboard bitmask reference scalar' ;;
    --isa) words='auto avx512 avx2 neon portable' ;;
    --device) words='cpu cuda' ;;
    --format) words='board columns' ;;
    --board | --journal | --plot) compopt -o default ;;
    --queen | --block | --even-rows | --seconds | --limit | -t | --threads | --memory) ;;
    --shard | --sample | --seed | --repeat | --order | --symbols | --start | --goal) ;;
    *)
        if [[ $current == -* ]]; then
            words=$("$program" "${command:-count}" --help 2>/dev/null |
                sed -n 's/^  ... \(--[a-z-]*\).*/\1/p')
            [[ $command ]] || words+=' --version'
        elif [[ -z $command ]]; then
            words=$commands
        elif [[ $previous == recursion ]]; then
            words='countdown countdown-else factorial'
        elif [[ $command == status || $command == check || $command == merge || $command == audit || $command == maze ]]; then
            compopt -o default
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _nqueens nqueens
