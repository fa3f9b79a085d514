#!/usr/bin/env bash
# tests/make/examples.sh BUILD_DIRECTORY [PAGE...]: the docs' examples print the documented output.
#
# In a block fenced as `console`, a line that begins with "$ " is a command, and the others are its
# stdout and stderr. A page's commands share one shell and one empty directory, and must succeed,
# unless the next is `echo $?`. Slow or machine-dependent examples use another fence.
source tests/make/common.sh

PATH=$(realpath "$1"):$PATH
pages=("${@:2}")
((${#pages[@]})) || pages=(README.md docs/*.md)

# replay_transcript TRANSCRIPT: prints each command, and then its output.
replay_transcript() {
    local _line _status=0
    while IFS= read -r -u3 _line; do
        [[ $_line == '$ echo $?' ]] || ((_status == 0)) || echo "[exit status $_status]"
        printf '%s\n' "$_line"
        (exit "$_status")
        eval "${_line#\$ }" 2>&1 </dev/null
        _status=$?
    done 3< <(grep '^\$ ' "$1")
    ((_status == 0)) || echo "[exit status $_status]"
}

status=0 command_count=0
for page in "${pages[@]}"; do
    awk '/^```/ { inside = $0 == "```console"; next } inside' "$page" >"$temp_directory/expected"
    (
        cd "$(mktemp -dp "$temp_directory")"
        trap - ERR
        set +euo pipefail
        replay_transcript "$temp_directory/expected"
    ) >"$temp_directory/actual"
    diff -u --label "$page" --label actual "$temp_directory"/{expected,actual} || status=1
    command_count=$((command_count + $(grep -c '^\$ ' "$temp_directory/expected" || true)))
done
echo "ran $command_count commands"
((command_count > 0 && status == 0))
