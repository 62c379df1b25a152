#!/bin/sh
# Installs what a goal needs and this machine lacks. Usage: setup.sh book|test|lint|bench
set -eu
cd "$(dirname "$0")/.."

# Each goal needs its own packages and those of the goals that it builds on.
case ${1:-} in
book) goals='book' ;;
test) goals='book|test' ;;
lint) goals='book|test|lint' ;;
bench) goals='book|bench' ;;
*) echo "usage: $0 book|test|lint|bench" >&2 && exit 2 ;;
esac
wanted=$(sed -En "s/^($goals)[[:space:]]+([^#]*).*/\2/p" scripts/packages.txt)

is_installed() {
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# Node.js and Chromium are often installed by other means than a package.
lacks() {
    case $1 in
    nodejs) ! command -v node >/dev/null ;;
    npm) ! command -v npm >/dev/null ;;
    chromium*) ! command -v "$1" >/dev/null && ! command -v chromium >/dev/null ;;
    *) ! is_installed "$1" ;;
    esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    set --
    for package in $wanted; do
        if lacks "$package"; then set -- "$@" "$package"; fi
    done
    [ $# -gt 0 ] || return 0
    echo "weft needs these packages and will now install them with apt-get: $*"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    install_packages
else
    echo "This is not Debian or Ubuntu. Make sure that the equivalents of these are installed:"
    echo "$wanted" | xargs | fold -s -w 96 | sed 's/^/  /'
fi

if [ "$1" != book ] && [ "$1" != bench ] && ! cmp -s package-lock.json node_modules/.installed-lock.json; then
    echo "Installing the browser tests' and linters' npm packages into node_modules/"
    npm ci --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/.installed-lock.json
fi
