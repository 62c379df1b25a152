# shellcheck shell=bash
# book.yaml, front matter, and files as people really save them.

test_chapters_parts_and_appendices_follow_book_yaml() {
    write book.yaml <<'END'
title: Sums & <more>
author: [A, B]
chapters:
  - part: Start
    chapters: [chapters/part/z.md, ./chapters/a.md]
  - chapters/index.md
appendices: chapters/extra.md
END
    echo '# Zed {#sec-z}' | chapter part/z
    echo 'See @sec-z and @sec-extra.' | chapter a
    echo '# Welcome' | chapter index
    printf '# Extra {#sec-extra}\n' | chapter extra
    echo '# Left out' | chapter draft
    weft_passes build --to html
    shows book/a.html 'See Chapter 1 and Appendix A.'
    shows book/index.html Welcome 'Part I' 'Sums &amp; &lt;more&gt;'
    exists book/part/z.html
    lacks book 'Left out'
}

test_mistakes_in_book_yaml_name_their_line() {
    echo '# One' | chapter
    write book.yaml <<'END'
titel: X
lang: tlh
date: 1
date: 2
fonts: [a]
chapters: [chapters/on.md, chapters/one.md, chapters/one.md, ../secret.md]
END
    weft_fails build
    says "book.yaml:1:1: error: there is no setting 'titel'" "did you mean 'title'?" \
        "book.yaml:2:7: error: weft does not know" "book.yaml:4:1: error: 'date' is set twice" \
        'book.yaml:5:8:' "did you mean 'one.md'?" 'would both be the page one.html' \
        "it lies outside the book's folder"
    printf 'title: a: b\n' | write book.yaml
    weft_fails build
    says 'book.yaml:1:9: error: this is not valid YAML'
}

test_windows_files_give_the_same_book() {
    printf 'title: Книга\nlang: ru\nparams:\n  n: 3\n' | write clean/book.yaml
    write 'clean/chapters/глава 1.md' <<'END'
---
title: Начало
---

```c {.run}
double x = weft_param("n", 1) / 2;
printf("%g\n", x);
```

```output
1.5
```

::: {.callout-note}
Ровно `{c} x => 1,5`:

$$
x^2
$$ {#eq-x}
:::
END
    cp -r clean saved
    sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' saved/book.yaml saved/chapters/*
    sed -i 's/lang:/Lang:  /' saved/book.yaml
    mv 'saved/chapters/глава 1.md' 'saved/chapters/глава 1.MD'
    weft_passes build clean
    weft_passes build saved
    shows 'saved/book/глава 1.html' 'Ровно 1,5'
    same_files clean/book/book.pdf saved/book/book.pdf
    same_files clean/book/*1.html saved/book/*1.html
}

test_a_file_that_is_not_utf8_is_named() {
    printf '# One\n\nCaf\xe9\n' | chapter
    printf '\xff\xfe#\x00' | chapter two
    weft_fails build
    says 'chapters/one.md:3:4: error: this file is not UTF-8' 'chapters/two.md:1:1:'
}

test_links_cannot_leave_the_book() {
    echo '# Secret' | write outside.md
    echo '![](../../outside.png) ![](/outside.png)' | write in/chapters/one.md
    ln -s ../../outside.md in/chapters/two.md
    weft_fails build in
    says 'a symbolic link leads outside' 'one.md:1:1:' 'one.md:1:24:' '3 errors'
}

test_hidden_files_are_never_shown() {
    echo token | write .git/config
    echo token | write .env
    printf '```c {include=%s}\n```\n\n' .git/config chapters/../.env | chapter
    weft_fails build --keep-going --to html
    says one.md:1: one.md:4: 'hidden files are not part of a book'
    lacks book/one.html token
}

test_unrelated_folders_are_never_read() {
    echo '# One' | chapter
    mkdir huge
    mkfifo huge/pipe.md
    printf '\xff' | write huge/bad.md
    echo '# Draft' | chapter drafts/two
    weft_passes build --to html
    says 'the Markdown in chapters/drafts/ is not part of the book'
}
