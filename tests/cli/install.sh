# shellcheck shell=bash
# `make install` and `make deb`, with the binary under test.

make_with_binary() {
    make -s -C "$ROOT" -o "$WEFT" PROGRAM="$WEFT" "$@"
}

test_an_installed_weft_works_wherever_it_is_moved() {
    make_with_binary install DESTDIR="$PWD/stage dir" PREFIX=/opt/w
    has 'stage dir/opt/w/share/man/man1/weft.1' '.SS weft build' '.B \-\-keep\-going'
    exists 'stage dir/opt/w/share/doc/weft/docs/authoring.md'
    mv 'stage dir/opt/w/bin/weft' moved
    ./moved new demo
    ./moved build demo
    prints demo/book/book.pdf 1.4142135624
    make_with_binary uninstall DESTDIR="$PWD/stage dir" PREFIX=/opt/w
    equal "$(find 'stage dir' -type f)" ''
}

test_the_package_names_what_it_needs() {
    make_with_binary deb BUILD="$PWD"
    dpkg-deb --field weft_*.deb Depends >depends
    has depends libcairo2 libcmark-gfm liblua5.4 fonts-linuxlibertine
    dpkg-deb --contents weft_*.deb >contents
    has contents ./usr/bin/weft man1/weft.1.gz bash-completion/completions/weft
}

test_completion_offers_commands_options_and_values() {
    # shellcheck source=scripts/completion.bash
    . "$ROOT/scripts/completion.bash"
    offers() {
        COMP_WORDS=("$WEFT" "$@") COMP_CWORD=$#
        _weft "$WEFT" || true
        echo "${COMPREPLY[*]}"
    }
    equal "$(offers c)" 'check clean'
    equal "$(offers build --ke)" --keep-going
    equal "$(offers build --to p)" 'pdf png'
}
