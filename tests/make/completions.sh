#!/usr/bin/env bash
# tests/make/completions.sh BUILD_DIRECTORY: tests Tab completion in interactive bash and zsh.
# shellcheck disable=SC2016 # the shells under test expand what is in single quotes
source tests/make/common.sh

PATH=$(realpath "$1"):$PATH
export COMPLETIONS=$PWD/completions HOME=$temp_directory INPUTRC=/dev/null TERM=xterm
cd "$temp_directory"
touch 'my journal.log'

# Each case is "input|expected line". More cases are generated from --help below.
cases=(
    'count --engine sp|count --engine split'
    'count --engine=bitb|count --engine=bitboard'
    'bench --engine bitm|bench --engine bitmask'
    'list --format=\tc|list --format=columns'
    '8 --isa po|8 --isa portable'
    '--vers|--version'
    '-t 2 li|-t 2 list'
    'list 8 --format c|list 8 --format columns'
    'recursion f|recursion factorial'
    'merge my|merge my journal.log'
    '8 --journal my|8 --journal my journal.log'
    '8 --queen a1 --quee|8 --queen a1 --queen'
    'count my|count my'
    'maze --jou|maze --jou'
)
commands=$(nqueens --help | grep -oP '^  \K[a-z]+')
for command in $commands; do
    cases+=("${command%?}|$command")
    while read -r option value; do
        cases+=("$command ${option%?}|$command $option")
        # The word after an option that takes a value is not completed as an option.
        [[ -z $value ]] || cases+=("$command $option --jso|$command $option --jso")
        [[ $value != FILE ]] || cases+=("$command $option my|$command $option my journal.log")
    done < <(nqueens "$command" --help | grep -oP '^  ... \K--\S+( [A-Z/]+)?')
done
# The error message for an invalid value lists the valid ones.
for prefix in 'count 8 --engine' 'count 8 --isa' 'list 8 --format'; do
    error_message=$(eval "nqueens $prefix '?'" 2>&1) || true
    choices=$(grep -oP 'must be \K.*(?=, not)' <<<"$error_message" | sed 's/,\| or//g')
    for choice in $choices; do cases+=("$prefix $choice\t--jso|$prefix $choice --json"); done
done

# check_completions SHELL SETUP_COMMAND: types each case into a pseudoterminal from zsh's zpty. After
# the Tab, Ctrl-A moves to the start of the line, where `record` is inserted.
check_completions() {
    {
        echo "$2"'; record() { echo "$*" >>lines; echo RECORDED | tr A-Z a-z; }; record'
        printf 'nqueens %b\t\001record \n' "${cases[@]%|*}"
    } >keys
    timeout 60 zsh -fc 'zmodload zsh/zpty; zpty shell $1
        for line in ${(f)"$(<keys)"}; do zpty -w shell $line; zpty -r shell x "*recorded*"; done
        ' zsh "$1"
    diff -u --label expected --label "$1" <(echo; printf 'nqueens %s\n' "${cases[@]#*|}") \
        <(sed 's/=$//' lines)
    rm lines
}

check_completions 'bash --norc' 'source "$COMPLETIONS/nqueens.bash"'
check_completions 'zsh -f' 'bindkey -e; fpath+=("$COMPLETIONS"); autoload compinit; compinit -uD'
echo "${#cases[@]} completions in each shell"
