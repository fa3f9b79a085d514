#!/usr/bin/env bash
# Sourced by the tests of make's targets: a test exits at the first failing command, and prints it.
set -Eeuo pipefail
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

temp_directory=$(mktemp -d)
trap 'rm -rf "$temp_directory"' EXIT

# expect_failure STATUS TEXT COMMAND...: COMMAND exits with STATUS, and its output contains TEXT.
expect_failure() {
    local output status=0
    output=$("${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] && return
    echo "expected status $1 and '$2' from '${*:3}'; got status $status and: $output" >&2
    return 1
}

# write_script FILE: creates an executable bash script whose body is stdin.
write_script() {
    { echo '#!/usr/bin/env bash' && cat; } >"$1"
    chmod +x "$1"
}
