# shellcheck shell=bash
# Sourced by the checks: goes to the repository's root, installs missing tools, and compares output.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
tools=${XDG_CACHE_HOME:-$HOME/.cache}/parlor-ci

# need_debian PACKAGE...
need_debian() {
    local package missing=() sudo=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}"
}

# need_conda FOLDER PACKAGE...: installs the packages under $tools and puts them first in PATH.
need_conda() {
    local prefix=$tools/$1
    shift
    if [[ $(cat "$prefix/packages" 2>/dev/null) != "$*" ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Install micromamba: this check takes $* from conda-forge." >&2
            exit 1
        fi
        rm -rf "$prefix"
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@"
        echo "$*" >"$prefix/packages"
    fi
    PATH=$prefix/bin:$PATH
}

# need_rust: a compiler with the other platforms' standard libraries, from conda-forge if rustup cannot add them.
need_rust() {
    local version=1.93.1 targets=(aarch64-linux-android wasm32-unknown-unknown x86_64-pc-windows-msvc)
    local libraries=("${targets[@]/#/rust-std-}")
    rustup target add "${targets[@]}" 2>/dev/null ||
        need_conda rust rust=$version "${libraries[@]/%/=$version}"
}

# expect TEXT PATTERN...: each pattern matches a line of the text.
expect() {
    local text=$1 pattern
    shift
    for pattern; do
        if ! grep -qE -- "$pattern" <<<"$text"; then
            printf '%s\nExpected a line that matches: %s\n' "$text" "$pattern" >&2
            exit 1
        fi
    done
}
