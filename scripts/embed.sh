#!/bin/sh
# Prints the assembly that builds the given files into weft, as the table that
# src/world/embedded.c reads.
set -eu

echo '.section .rodata'
index=0
for path in "$@"; do
    index=$((index + 1))
    printf 'path%d: .asciz "%s"\nstart%d: .incbin "%s"\nend%d: .byte 0\n' \
        "$index" "$path" "$index" "$path" "$index"
done

printf '.section .data.rel.ro\n.balign 8\n.global embedded_files\nembedded_files:\n'
for index in $(seq "$#"); do
    printf '.dc.a path%d, start%d, end%d\n' "$index" "$index" "$index"
done
printf '.dc.a 0, 0, 0\n.section .note.GNU-stack, "", %%progbits\n'
