#!/usr/bin/env bash
# tests/make/python.sh PYTHON: installs the package with pip and no index, from the checkout and from
# its git URL, and tests the installed copies from outside the checkout.
source tests/make/common.sh

python=$1 checkout=$PWD
export PYTHONDONTWRITEBYTECODE=1 PIP_ROOT_USER_ACTION=ignore

# install_package NAME SOURCE: installs into a new directory, and makes Python import from there.
install_package() {
    export PYTHONPATH=$temp_directory/$1
    "$python" -m pip install --quiet --no-index --no-cache-dir --target "$PYTHONPATH" "$2"
    [[ $("$python" -c 'import nqueens; print(nqueens.__file__)') == "$PYTHONPATH"/* ]]
}

install_package from_checkout .
cd "$temp_directory"
"$python" -m pytest --quiet -p no:cacheprovider "$checkout/tests/python"

# The last commit. It is compiled from scratch, which is quickest without optimization.
unset BUILD MAKEFLAGS
CFLAGS=-O0 install_package from_git "git+file://$checkout"
[[ $("$python" -c 'import nqueens; print(nqueens.count(12))') == 14200 ]]

# The source distribution has every prerequisite of the library.
cd "$checkout"
sdist=$(PYTHONPATH=$checkout/make "$python" -c 'import python_backend, sys
print(python_backend.build_sdist(sys.argv[1]))' "$temp_directory")
tar -xzf "$temp_directory/$sdist" -C "$temp_directory"
make --dry-run -C "$temp_directory/${sdist%.tar.gz}" >/dev/null
