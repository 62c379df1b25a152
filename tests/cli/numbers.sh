# shellcheck shell=bash
# shellcheck disable=SC2016 # backticks and dollars are Markdown here
# Inserted values, claims, conditions, output blocks, the audit and coverage.

test_values_follow_the_language_everywhere() {
    echo 'lang: ru' >book.yaml
    chapter <<'END'
# Числа

```c {.run}
double a = 0.4625, tiny = 1e-9, count = 19961, zero = -0.0001, down = -3;
```

Наклон `{c} a`, кратко `{c %.2f} a`, всего `{c} count`, почти `{c %.2f} zero`; `{c} "<да>"`.
Формулы: $y = `{c} a * 40 => 18,5`$, $`{c} tiny`$ и $`{c} down`^2 = 9$.

| x |
|---|
| в таблице `{c} -a => -0,46` |
END
    weft_passes build --to html
    shows book/one.html 'Наклон 0,4625' 'кратко 0,46' 'всего 19961' 'почти 0,00' '&lt;да&gt;' \
        'y=18,5' '10−9' '(−3)2=9' 'в таблице −0,46'
}

test_an_integer_keeps_the_width_of_its_type() {
    chapter <<'END'
# Bits

```c {.run}
uint8_t mask = 0x0F;
int m = -1;
```

`{c %08X} ~mask` `{c %hhx} m` `{c %u} m` `{c %d} ~0u` `{c %x} -2L` `{c} m => 0xFFFFFFFF` `{c} ~0u`.
END
    weft_passes build --to html
    shows book/one.html 'FFFFFFF0 ff 4294967295 4294967295 fffffffffffffffe 0xFFFFFFFF 4294967295.'
}

test_one_check_reports_every_false_number() {
    chapter <<'END'
# Claims

```c {.run}
double a = 0.462537, zero = 0;
```

`{c} a => 0.47`
`{c} a * 35 => 16`
`{c} a => 0,46`
`{c} a => O.46`
`{c} a * 100 => 46%`
`{c} zero / zero`
`{c} 1 / zero => 2.5`
`{c %n} a`
[It fell to `{c} a`]{holds="a < 0.4"}
`{c} "no" => yes`
`{c} zero / zero => NaN`, `{c} a * 35 => ~16`, `{c} a => 46%`, [it rose]{holds="a > 0.4"}
`{c} a * 1e-19 => 0` `{c} "a\n" => a`
END
    weft_fails check
    says 'one.md:7:11: error: the text says 0.47, but `a` is 0.46254' \
        ':8:16: error: the text says 16, but `a * 35` is 16.188795' 'write ~16' \
        ":9:11: error: the claim '0,46' is ambiguous" \
        ":10:11: error: 'O.46' has the Latin letter O" 'a percentage claims a fraction' \
        ':12:1: error: `zero / zero` is NaN' 'the text says 2.5, but `1 / zero` is ∞' \
        ":14:1: error: '%n' is not a format" \
        ':15:1: error: the text says "It fell to 0.462537", but `a < 0.4` is false' \
        'for about zero write ~0' 'a claim cannot hold a line end' \
        'the text says yes, but `"no"` is no'
    does_not_say 'one.md:17:'
}

test_a_failed_program_raises_no_errors_about_its_numbers() {
    chapter <<'END'
# Broken

```c {.run}
int a = missing;
```

```output
1
```

$`{c} a => 5` + 1 = 7$ and [it is small]{holds="a < 3"}.
END
    weft_fails check
    equal "$(grep -c ': error:' "$STDERR")" 1
}

test_claims_follow_a_changed_parameter() {
    chapter <<'END'
# Rates

```c {.run}
double rate = weft_param("rate", 0.5);
printf("%g\n", rate);
```

```output
0.5
```

It is `{c} rate => 50.0%`, and `{c} rate => 0.50` * 4 = `{c} rate * 4 => 2`.
[That is slow]{holds="rate < 1"}.
END
    weft_passes build --to html -P rate=0.123
    shows book/one.html 'It is 12.3%, and 0.12 * 4 = 0.492'
    weft_fails check -P rate=2
    says 'one.md:13:1: error' 'with these parameters'
}

test_an_output_block_is_compared_line_by_line() {
    chapter <<'END'
# Output

```c {.run}
for (int i = 1; i <= 4; i++)
    printf("%d  \n", i * i);
```

```output
1
4
8
16
```
END
    weft_fails check
    says 'one.md:11:1: error: the output block' '  4' '- 8' '+ 9' '  16'
    sed -i 's/^8$/9/' chapters/one.md
    weft_passes check
    sed -i 's/^```output$/It prints:\n\n&/' chapters/one.md
    weft_fails build --to html
    says 'one.md:10:1: error: this output block cannot be checked'
    weft_passes check chapters/one.md
}

test_the_audit_reads_inserted_values() {
    chapter <<'END'
# Sums

```c {.run}
double a = 2.0 / 3;
```

$`{c %.2f} a` \cdot 3 = 2$, but
$`{c %.2f} a` \cdot 6 = 5$.
$`{c %.2f} a`^{-20} = 3325.3$, but
$`{c %.2f} a`^{-20} = 3200.0$.
END
    weft_fails build --to html
    says 'one.md:8:25: error: wrong arithmetic: 0.67 \cdot 6 is'
    says 'one.md:10:23: error: wrong arithmetic'
    does_not_say 'one.md:7:' 'one.md:9:'
}

test_every_numeral_is_accounted_for() {
    chapter <<'END'
# Coverage

```c {.run}
double a = 0.75;
```

`{c} a`, `{c} a => 0.75`, [below 0.8]{holds="a < 0.8"}, [0.5]{.given}, $0.5 + 0.25 = 0.75$,
$x_1^2$, `1.5`, 12 and 0.125.
END
    weft_passes check --json
    has "$STDOUT" '"ok": true' \
        '"computed": 1, "claimed": 2, "audited": 3, "given": 1, "unverified": 2, "conditions": 1'
    weft_fails check --strict --json
    has "$STDOUT" '"ok": false' '"file": "chapters/one.md", "line": 8, "column": 24' \
        '"message": "nothing verifies 0.125"'
    equal "$(grep -c '"severity"' "$STDOUT")" 1
}

test_any_file_can_be_audited() {
    printf 'y = Ax = 0,25 * 12 = 3, `{c} x`\r\n\r\n        и 1,5 + 1,5 = 3,5\r\n' >notes.txt
    weft_fails check notes.txt --lang ru
    says 'notes.txt:3:23: error: wrong arithmetic: 1,5 + 1,5 is 3, not 3,5'
    does_not_say 'notes.txt:1:'
    sed -i 's/3,5/3/' notes.txt
    weft_passes check notes.txt --lang ru
}

test_a_book_ends_with_its_verification_record() {
    chapter <<<'# Only words'
    weft_passes build --to html
    is_absent book/verification.html
    printf '# One\n\n```c {.run}\nint a = 2;\n```\n\n`{c} a => 2`\n' | chapter
    weft_passes build
    shows book/verification.html 'every check passed' 'compiled by' '-ffp-contract=off' 'weft check'
    prints book/book.pdf 'Verification record' 'Typed numbers that the programs confirm'
    cp book/verification.html cold.html
    rm -r book
    weft_passes build
    same_files cold.html book/verification.html
}
