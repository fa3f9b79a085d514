#!/usr/bin/env bash
# Installs the last commit from its tarball and from a clone, and uses it as docs/library.md says.
source tests/make/common.sh

# check_example PREFIX LINKAGE COMPILER...: the documented example builds and prints its count.
check_example() {
    local prefix=$1 linkage=$2 flags
    # shellcheck disable=SC2162 # pkg-config escapes spaces with backslashes
    read -a flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig \
        pkg-config --cflags --libs "--$linkage" nqueens)
    if [[ $linkage == static ]]; then
        flags=("${flags[@]/#-lnqueens/-l:libnqueens.a}")
        # LLVM's OpenMP runtime is only a shared library.
        [[ " ${flags[*]} " == *' -lomp '* ]] || flags+=(-static)
    fi
    "${@:3}" "$temp_directory/example.c" "${flags[@]}" -o "$temp_directory/example"
    [[ $(LD_LIBRARY_PATH=$prefix/lib "$temp_directory/example") == 1165 ]]
    [[ $linkage == static || $(readelf -d "$temp_directory/example") =~ libnqueens\.so\.[0-9]+\] ]]
}

# check_cmake_package PREFIX: the documented project builds, with each of the two libraries.
check_cmake_package() {
    local build_directory
    build_directory=$(mktemp -dp "$temp_directory")
    cmake -S "$temp_directory" -B "$build_directory" -DCMAKE_PREFIX_PATH="$1" >/dev/null
    cmake --build "$build_directory" >/dev/null
    [[ $("$build_directory/example") == 1165 && $("$build_directory/static_example") == 1165 ]]
    [[ $(readelf -d "$build_directory/example") == *libnqueens.so* ]]
    [[ $(readelf -d "$build_directory/static_example") != *libnqueens* ]]
}

check_installation() {
    local prefix=$1 public_symbols linkage
    [[ $("$prefix/bin/nqueens" 16) == 14772512 ]]
    man --warnings -M "$prefix/share/man" nqueens 2>"$temp_directory/warnings" | grep 'EXIT STATUS'
    [[ ! -s $temp_directory/warnings ]]
    cmp completions/nqueens.bash "$prefix/share/bash-completion/completions/nqueens"
    cmp completions/_nqueens "$prefix/share/zsh/site-functions/_nqueens"
    cmp docs/library.md "$prefix/share/doc/nqueens/docs/library.md"
    # The script finds the program beside it, which then rejects the size.
    expect_failure 2 'nqueens: ' "$prefix/bin/nqueens-slurm-count" "$temp_directory/q99" 2 99
    check_cmake_package "$prefix"

    public_symbols=$(cc -E -P "$prefix/include/nqueens.h" | grep -oP '\bnq_\w+(?=\()' | sort -u)
    [[ $(nm -gj --defined-only "$prefix/lib/libnqueens.a" | sort) == "$public_symbols" ]]
    [[ $(nm -Dj --defined-only "$prefix/lib/libnqueens.so" | sort) == "$public_symbols" ]]

    cc -std=gnu17 -Wall -Werror -fsyntax-only "$prefix/include/nqueens.h"
    for linkage in shared static; do
        check_example "$prefix" $linkage cc -std=c23 -Wall -Werror
        check_example "$prefix" $linkage c++ -std=c++23 -Wall -Werror -x c++
    done
}

print_first_block() {
    awk -v fence="\`\`\`$1" '/^```/ && inside { exit } inside; $0 == fence { inside = 1 }' docs/library.md
}

print_first_block c >"$temp_directory/example.c"
{ print_first_block cmake && cat; } >"$temp_directory/CMakeLists.txt" <<'END'
add_executable(static_example example.c)
target_link_libraries(static_example PRIVATE nqueens::static)

foreach(request 1 99 1...<2)
  find_package(nqueens ${request} QUIET)
  if(nqueens_FOUND)
    message(FATAL_ERROR "the package accepted the version request ${request}")
  endif()
endforeach()
find_package(nqueens 1...99 REQUIRED)
END

# Mocks the install of uutils, which fails if the source is a pipe and the target exists.
mkdir "$temp_directory/bin"
write_script "$temp_directory/bin/install" <<END
[[ -p \${*: -2:1} && -e \${*: -1} ]] && echo 'install: No such file or directory' >&2 && exit 1
exec $(type -P install) "\$@"
END
# Mocks an empty Slurm queue.
write_script "$temp_directory/bin/squeue" </dev/null
PATH=$temp_directory/bin:$PATH

# Built by clang and used by GCC, whose -fopenmp links another runtime.
make BUILD="$temp_directory" dist
tar -xzf "$temp_directory"/nqueens-*.tar.gz -C "$temp_directory"
make -C "$temp_directory"/nqueens-*/ CC="$CLANG" PREFIX="$temp_directory/my programs" install
check_installation "$temp_directory/my programs"

# As a packager would: staged, and with a distribution's flags.
git clone -q "file://$PWD" "$temp_directory/clone"
staging_arguments=(-C "$temp_directory/clone" PREFIX="$temp_directory/usr"
    DESTDIR="$temp_directory/stage")
for _ in first_install reinstall; do
    make "${staging_arguments[@]}" CFLAGS='-O2 -flto' LDFLAGS=-Wl,-z,now install
done
[[ ! -e $temp_directory/usr ]]
check_cmake_package "$temp_directory/stage$temp_directory/usr" # its paths are relative
cp -a "$temp_directory/stage$temp_directory/usr" "$temp_directory/usr"
check_installation "$temp_directory/usr"
[[ $(readelf -d "$temp_directory/usr/bin/nqueens") == *BIND_NOW* ]]

make "${staging_arguments[@]}" uninstall
[[ -z $(find "$temp_directory/stage" ! -type d -o -name nqueens) ]]
