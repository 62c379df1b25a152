# shellcheck shell=bash
# The output folder: nothing of the user's is lost, and nothing outdated stays.

small_book() {
    printf '# One\n\n```c {file=x.c}\nint x;\n```\n' | chapter
    echo '# Two' | chapter two
}

test_users_files_survive_build_and_clean() {
    small_book
    echo mine | write book/notes.txt
    echo mine | write book/.git/HEAD
    weft_passes build --to html
    weft_passes clean
    equal "$(find book -type f | sort | xargs)" 'book/.git/HEAD book/notes.txt book/results.tsv'
    is_absent .weft
}

test_a_users_file_is_never_overwritten() {
    small_book
    echo mine | write book/two.html
    weft_fails build --to html
    says "'book/two.html' is in the way"
    equal "$(ls -A book) $(cat book/two.html)" 'two.html mine'
    mv book/two.html book/results.tsv
    weft_fails build --to html
    equal "$(cat book/results.tsv)" mine
}

test_edited_code_is_kept_aside() {
    small_book
    weft_passes build --to html
    echo 'int mine;' >>book/code/x.c
    weft_passes build --to html
    says 'had been edited'
    has book/code/x.c.edited-* 'int mine;'
    lacks book/code/x.c 'int mine;'
}

test_a_manifest_or_link_cannot_lead_elsewhere() {
    small_book
    weft_passes build --to html
    mkdir elsewhere
    mv book/code/x.c elsewhere
    sed -n 's|code/x.c|../elsewhere/x.c|p' book/.weft-manifest >line
    cat line >>book/.weft-manifest
    rmdir book/code
    ln -s ../elsewhere book/code
    echo more >>chapters/two.md
    weft_fails build --to html
    says 'symbolic link'
    weft_passes clean
    exists elsewhere/x.c
    rm -r book
    ln -s elsewhere book
    weft_exits 2 build
    equal "$(ls -A elsewhere)" x.c
}

test_outdated_outputs_go_and_current_ones_stay() {
    small_book
    weft_passes build --to pdf
    weft_passes build --to html
    exists book/book.pdf
    rm chapters/two.md
    weft_passes build --to html
    is_absent book/book.pdf
    is_absent book/two.html
}

test_a_deleted_or_damaged_output_is_written_again() {
    small_book
    weft_passes build
    cp -r book first
    weft_passes build --explain
    says 'no input has changed'
    rm book/one.html
    weft_passes build
    same_files first book
    : >book/book.pdf
    rm book/results.tsv
    weft_passes build
    same_files first book
}

test_a_failed_build_or_a_full_disk_leaves_the_old_book() {
    small_book
    weft_passes build
    cp -r book first
    echo '@fig-x' >>chapters/one.md
    weft_fails build
    same_files first book
    echo '# Changed, with other letters' | chapter
    (ulimit -f 4 && weft_fails build)
    says 'cannot write'
    same_files first book
}

test_killed_and_simultaneous_builds_end_right() {
    small_book
    local delay
    for delay in 0.02 0.05 0.08 0.11 0.14 0.17 0.2; do
        echo "# Chapter $delay" | chapter "c$delay"
        timeout -s KILL "$delay" "$WEFT" build --to html || true
    done
    "$WEFT" build --to html &
    "$WEFT" build --to html
    wait $!
    weft_passes build --to html -o clean
    same_files clean book
}

test_a_damaged_cache_mends_itself_and_a_moved_one_works() {
    printf '# One\n\n```c {.run}\nint a = 6 * 7;\n```\n\n`{c} a`\n' | write here/chapters/one.md
    weft_passes build here --to html
    mv here there
    echo more >>there/chapters/one.md
    weft_passes build there --to html
    says '0 programs run'
    local entry
    for entry in there/.weft/store/*; do echo x >>"$entry"; done
    weft_passes build there --to html
    says '1 program run'
    shows there/book/one.html '42 more'
    touch -d '40 days ago' there/.weft/store/old
    echo again >>there/chapters/one.md
    weft_passes build there --to html
    says '0 programs run'
    is_absent there/.weft/store/old
}

test_any_edited_output_is_kept_aside() {
    small_book
    weft_passes tangle -o src
    echo 'int mine;' >>src/x.c
    weft_passes tangle -o src
    has src/x.c.edited-* 'int mine;'
    weft_passes build --to html
    echo mine >>book/two.html
    echo '`{c} 1`' >>chapters/two.md
    weft_passes build --to html
    has book/two.html.edited-* mine
    equal "$(find book -name '*.edited-*' | wc -l)" 1
}

test_commands_that_share_a_folder_keep_each_others_files() {
    small_book
    echo '`{c} weft_param("seed", 1)`' | write quiz.md
    weft_passes build --to html
    weft_passes tangle -o book
    weft_passes sheets quiz.md -n 2 -o book
    weft_passes build --to html --explain
    says 'no input has changed'
    rm chapters/two.md
    weft_passes build --to html
    weft_passes sheets quiz.md -n 1 -o book
    equal "$(cd book && echo *.html *.pdf *.c)" 'book-index.html index.html one.html 01.pdf key.pdf x.c'
    weft_passes clean
    equal "$(ls -A book)" results.tsv
}

test_linked_files_are_published_with_the_book() {
    printf 'chapters: [chapters/part/one.md]\ntranslations: [ru]\n' >book.yaml
    echo 1,2 | write 'data/my points.csv'
    echo secret | write data/answers.csv
    printf '// BEGIN SOLUTION\nsecret\n// END SOLUTION\n' | write lib/y.c
    chapter part/one <<'END'
[a](../../data/my%20points.csv#row=1) [b](../../lib/y.c) [c](../book.pdf) [d](../code/x.c)
[e](../../book/code/x.c) [f](../book-index.html) [g](one.md?plain=1) [h](../../../api/index.html)

```c {file=x.c}
int x;
```

::: solution
secret [answers](../../data/answers.csv)
:::
END
    weft_passes build --to html
    has book/part/one.html 'href="../files/data/my%20points.csv#row=1"' 'href="../book.pdf"'
    has book/ru/part/one.html 'href="../../ru/files/lib/y.c"'
    same_files data book/ru/files/data
    lacks book/part/one.html book/code
    echo 3,4 >'data/my points.csv'
    weft_passes build --to html --profile student
    has 'book/files/data/my points.csv' 3,4
    has book/files/lib/y.c 'your code goes here'
    lacks book secret
}

test_a_link_to_a_missing_or_private_file_is_an_error() {
    echo private | tee outside.txt | write here/.env
    ln -s ../outside.txt here/link.txt
    printf '[a](%s)\n' ../nowhere.pdf ../.env ../../outside.txt ../link.txt code/none.c gone.html ../book/none.pdf one.md/ |
        write here/chapters/one.md
    weft_fails check here
    says "one.md:1:1: error: the link '../nowhere.pdf' leads to no file" 'hidden files' '8 errors'
}
