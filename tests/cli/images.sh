# shellcheck shell=bash

test_an_image_shown_twice_is_stored_once() {
    mkdir chapters
    base64 -d >chapters/a.png <<'END'
iVBORw0KGgoAAAANSUhEUgAAABAAAAAIAQMAAADKuO3UAAAABlBMVEX/AAAAAP9sof2OAAAADklE
QVQI12Ng+M+ADQEAW7wH+aHHReoAAAAASUVORK5CYII=
END
    echo 'One ![a](a.png) two ![a](a.png).' | chapter
    weft_passes build --to pdf
    qpdf --check book/book.pdf
    equal "$(pdfimages -list book/book.pdf | awk 'NR > 2 { print $11 }' | uniq -c | awk '{ print $1 }')" 2
}

test_unusable_images_are_errors_at_their_lines() {
    echo text | write chapters/a.png
    printf '\xff\xfe<\0s\0v\0g\0' >chapters/b.svg
    printf '![](%s)\n\n' a.png b.svg aa.png | chapter
    weft_fails check
    says "one.md:1:1: error: cannot use the image 'chapters/a.png': it is not PNG" \
        "one.md:3:1: error: cannot use the image 'chapters/b.svg': it is saved as UTF-16" "did you mean 'a.png'?"
}
