#!/bin/sh
# Makes a Debian package of an installed tree. Usage: deb.sh STAGE VERSION OUT_FOLDER
set -eu
stage=$(realpath "$1") version=$2 out=$3
architecture=$(dpkg --print-architecture)

strip "$stage/usr/bin/weft"
gzip -9nf "$stage/usr/share/man/man1/weft.1"

# dpkg-shlibdeps wants to stand in a source package.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/debian"
touch "$work/debian/control"
linked=$(cd "$work" && dpkg-shlibdeps -O "$stage/usr/bin/weft" | sed 's/^shlibs:Depends=//')

# What weft loads on first use, its compiler, and the default fonts and hyphenation patterns.
needed='librsvg2-2, libgdk-pixbuf-2.0-0, libmicrohttpd12 | libmicrohttpd12t64, gcc, libc6-dev,
 fonts-linuxlibertine, fonts-texgyre-math, fonts-jetbrains-mono, fonts-dejavu-core,
 hyphen-en-us, hyphen-pt-br, hyphen-ru'

size=$(du -sk "$stage" | cut -f 1)
mkdir "$stage/DEBIAN"
cat >"$stage/DEBIAN/control" <<END
Package: weft
Version: $version
Architecture: $architecture
Maintainer: The weft project <weft@example.org>
Installed-Size: $size
Depends: $linked, $needed
Recommends: clang, lld, wasi-libc, libclang-rt-dev, libclang-rt-dev-wasm32
Section: text
Priority: optional
Description: textbooks whose numbers are computed by their own C code
 weft turns Markdown chapters with C in them into an HTML and PDF book.
 A number that it prints is what the code computes, or the build fails
 at the chapter's line.
END
chmod -R u=rwX,go=rX "$stage"
dpkg-deb --root-owner-group --build "$stage" "$out/weft_${version}_$architecture.deb"
