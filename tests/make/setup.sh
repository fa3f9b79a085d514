#!/usr/bin/env bash
# The README's two commands install and use a supported compiler where cc is too old. The package
# manager is a mock, and the sources are stubs that report which compiler built them.
source tests/make/common.sh
unset CC MAKEFLAGS MAKELEVEL

mkdir -p "$temp_directory"/{bin,installed,src/cli,tests}
cp -r Makefile make scripts "$temp_directory"
cp src/nqueens.h "$temp_directory/src"
cd "$temp_directory"
cat >src/cli/main.c <<'END'
#include <stdio.h>
int main() { puts(COMPILER); }
END
cat >tests/stub_test.c <<'END'
#include <criterion/criterion.h>
Test(stub, is_built_by_clang) { cr_assert_str_eq(COMPILER, "clang-22"); }
END

# Each compiler name runs the real cc, once `installed` has a file for each of its packages.
real_cc=$(printf 'env PATH=%q cc' "$PATH")
write_script bin/cc <<<"$real_cc -U__GNUC__ -D__GNUC__=\$CC_VERSION -DCOMPILER='\"cc\"' \"\$@\""
write_script bin/gcc-16 <<<"[[ -e installed/gcc-16 ]] && $real_cc -DCOMPILER='\"gcc-16\"' \"\$@\""
write_script bin/clang-22 <<END
[[ -e installed/clang-22 ]] || exit 127
[[ -e installed/libomp-22-dev ]] || set -- -nostdinc "\$@"
$real_cc -DCOMPILER='"clang-22"' "\$@"
END
write_script bin/sudo <<<'"$@"'
write_script bin/dpkg-query <<<'ls installed | sed "s/^/installed /"'
write_script bin/apt-cache <<'END'
[[ ! -e updated || ! -v HAS_GCC_PACKAGE ]] || echo '  Candidate: 16.1.0-1'
END
write_script bin/apt-get <<'END'
[[ $2 == update ]] && exec touch updated
for package in "${@:3}"; do [[ $package == -* ]] || touch "installed/$package"; done
END
PATH=$PWD/bin:$PATH
export CC_VERSION=12

reset_system() { rm -f updated installed/*; }

# Debian 12 and 13. A second run, and a plain make, need no further set-up.
[[ $(scripts/run 2>log) == clang-22 ]]
grep -q 'installing.*clang-22' log
[[ $(scripts/run 2>&1) == clang-22 ]]
make -s BUILD=plain plain/nqueens
[[ $(plain/nqueens) == clang-22 ]]
reset_system
[[ $(scripts/test 2>&1) == *'Passing: 1'* ]]

# clang is installed, but its OpenMP runtime is not.
rm installed/libomp-22-dev
[[ $(scripts/run 2>log) == clang-22 && -e installed/libomp-22-dev ]]

reset_system
[[ $(HAS_GCC_PACKAGE=1 scripts/run 2>log) == gcc-16 && ! -e installed/clang-22 ]]

# No compiler is installed if cc is supported, or if CC names another.
reset_system
[[ $(CC_VERSION=16 scripts/run 2>log) == cc ]]
CC=cc expect_failure 2 'GCC 16' scripts/run
[[ ! -e installed/clang-22 ]]

# The number of make jobs does not depend on OpenMP's variables.
write_script bin/make <<<'echo "$@"'
[[ $(OMP_NUM_THREADS=999 scripts/test 2>log) == "$(OMP_THREAD_LIMIT=1 scripts/test 2>log)" ]]
