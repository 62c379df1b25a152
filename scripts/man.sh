#!/bin/sh
# Prints the manual page, made from the help of the given weft binary.
set -eu
weft=$1

escape() {
    sed 's/\\/\\e/g; s/-/\\-/g'
}

cat <<END
.TH WEFT 1 "" "$("$weft" --version)"
.SH NAME
weft \\- turn Markdown chapters with C in them into a verified HTML and PDF book
.SH SYNOPSIS
.B weft
.IR COMMAND " [" OPTION "]... [" DIR ]
.SH DESCRIPTION
weft tangles the C in a book's chapters into programs, runs them, and weaves what they compute into
the book. A number that weft prints is what the code computes, or the build fails at the chapter's
line.
.I DIR
is the book's folder, by default the current one.
.SH COMMANDS
END
for command in $("$weft" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
    "$weft" "$command" --help | escape |
        sed -E '/^$/d; s/^Usage: /.SS /; s/^ +((\\-., )?\\-\\-[^ ]+( [A-Z=]+)?) +/.TP\n.B \1\n/'
done
cat <<'END'
.SH ENVIRONMENT
.TP
.B CC
The C compiler for cells; by default cc.
.TP
.B WEFT_UNCONFINED
If 1, the same as \-\-unconfined.
.TP
.B SOURCE_DATE_EPOCH
The PDF's creation date.
.SH EXIT STATUS
0 if all is well, 1 if the book has errors, 2 for wrong usage or a missing tool.
.SH SEE ALSO
The manual is installed in share/doc/weft; start with README.md.
END
