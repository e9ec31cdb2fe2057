//! Grids, drawings, sequences, positions and text, beyond the examples in their rows.

use itertools::Itertools;

use crate::{check, result};

#[test]
fn grids_take_lines_of_text_ragged_rows_and_several_points() {
    check(
        r##"
        "ab\ncd" [-1 2] cell => c
        [[1 2] [3 4]] [[0 1] [1 0]] cell => [2, 3]
        [[1 2] [3 4]] [] cell => []
        [[[1 2]]] [0 0 1] cell => 2
        [[1 2] []] [1 0] cell => error: there are no items, in `cell` of [[1, 2], []] and [1, 0]
        [[1 2] [3 4]] dup [[0 0] [1 1]] 0 assign-cell pair => [[[1, 2], [3, 4]], [[0, 2], [3, 0]]]
        [[1 2 3] [4] [5 6]] around 1 at => [[1, 2, 5, 6]]
        "# #\n###" regions lengths => [5]
        [[1 0] [0 1]] regions => [[[0, 0]], [[1, 1]]]
        [1 1 0 1] regions lengths => [2, 1]
        [[0] []] regions => []
        [[0 0] [0 5]] adjacent length => 8
        [[0 1] [2 0]] to-mask => [[0, 1], [0, 0], [1, 0]]
        [-1] to-mask => error: needs indices that are not negative, in `to-mask` of [-1]
        ["ab" "c" "def"] "." transpose-with => ["acd", "b.e", "..f"]
        [[1]] 0 frame => [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
        "a\n" 0 frame => 000⏎0a0⏎000⏎000
        "é\nbc" [[0 0] [-1 -1]] "#" assign-cell => #⏎b#
        "# #\n\n #" coordinates => [[0, 0], [0, 2], [2, 1]]
        "" coordinates => []
        0 to-mask => [1]
        dup around each sums bit-or 3 equal | [[0,1,0],[0,1,0],[0,1,0]] => [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
        "##,
    );
}

#[test]
fn regions_agree_with_merging_neighbours_on_every_small_grid() {
    for bits in 0..1 << 12 {
        let is_set = |[row, column]: [i32; 2]| bits >> (row * 4 + column) & 1;
        let mut groups: Vec<Vec<[i32; 2]>> = Vec::new();
        for (row, column) in (0..3).cartesian_product(0..4) {
            if is_set([row, column]) == 1 {
                let touches = |it: &[i32; 2]| (it[0] - row).abs() + (it[1] - column).abs() == 1;
                let joined = groups.extract_if(.., |group| group.iter().any(touches));
                let joined = joined.flatten().chain([[row, column]]).sorted().collect();
                groups.push(joined);
            }
        }
        groups.sort();
        let grid = [0, 1, 2].map(|row| [0, 1, 2, 3].map(|column| is_set([row, column])));
        let found = result("regions", &[&format!("{grid:?}")]);
        assert_eq!(found, format!("{groups:?}"));
    }
}

#[test]
fn drawings_end_as_text_with_no_spaces_after_their_lines() {
    check(
        r#"
        "*" "RRDDLLU" draw => ***⏎* *⏎***
        "abc" 77 draw => c⏎ b⏎  a
        "ab" ["NE" [0 2]] draw quote => " b a\na"
        "x" "" draw => x
        "x" "RQ" draw => error: 'q' is not a direction, in `draw` of "x" and "RQ"
        [[2 1]] "x" plot => ⏎⏎ x
        [1 2 3] "x" plot => error: a point is [row, column], in `plot` of [1, 2, 3] and "x"
        ["/-" "|"] palindromise-grid join-lines => /-\⏎| |⏎\-/
        "<\n/-" reciprocal => <  >⏎/--\
        "/^\n_" upend => _⏎\v
        "abc\nd" " X\n\n Y" bit-or => aXc⏎d⏎ Y
        "a\nb" 1 distance quote => " a\n b"
        3 3 table mul grid => 1 2 3⏎2 4 6⏎3 6 9
        "abc\nd" columns => ad⏎b⏎c
        "#,
    );
}

#[test]
fn recurrences_and_searches_count_from_where_they_say() {
    check(
        "
        0 grow 1 end => []
        4 grow index end => [0, 1, 2, 3]
        9 grow dup length 3 equal if break end length end => [0, 1, 2]
        6 [0 0 1] iterate add add end => [0, 0, 1, 1, 2, 4]
        1 [5 6] iterate add end => [5]
        6 [1] iterate item dup reverse dot end => [1, 1, 2, 5, 14, 42]
        40 [1 1] iterate add end last => 102334155
        -2.5 next-where 1 end => -2
        9223372036854775806 next-where is-even end => 9223372036854775808
        1 nth-positive 1 end => 1
        0 first-n-positive 1 end => []
        count-while dup dec do dup parity if 3 mul inc else halve end end | 27 => 111
        count-while 1 do index 5 equal if break end end => 5
        count-while 0 end => 0
        2 map count-while index item less end end => [1, 2]
        ",
    );
}

#[test]
fn a_recurrence_grows_in_place() {
    let steps = |terms: u64| {
        let mut limits = antgolf::Limits::default();
        limits.steps = Some(20 * terms);
        let program = crate::compile("grow last inc end last");
        antgolf::run(&program, &[&terms.to_string()], &limits).output
    };
    assert_eq!(steps(100_000), "100000\n");
}

#[test]
fn edits_by_position_keep_the_kind_and_the_other_items() {
    check(
        r#"
        "abc" [0 1] apply-at double => aabbc
        1234 [0 0] apply-at inc => 3234
        [[1 2] [3 4]] [[1 0]] apply-at negate => [[1, 2], [-3, 4]]
        [1 2] [] apply-at inc => [1, 2]
        [] 0 apply-at inc => error: there are no items, in `apply-at`
        [1 2] 0 apply-at add | 10 => [11, 2]
        [1 2 3 4 5] 100 apply-where negate => [-1, 2, 3, -4, 5]
        [1 2] [] apply-where negate => [1, 2]
        [1 2 3] [0 1] split-where => [[1], [2, 3]]
        "" [1] split-where => []
        "a1b" select sign => ab
        10 select is-prime => [2, 3, 5, 7]
        "#,
    );
}

#[test]
fn text_commands_hold_at_their_edges() {
    check(
        r#"
        "% and %" "a" mod "b" mod => a and b
        "50%" "<%>" mod => <50%>
        [1 2] "x%" mod => ["x1", "x2"]
        "a" "b" mod => error: neither has a % to fill, in `mod` of "a" and "b"
        "%-%-%" "ab" fill => a-b-a
        "abc" "x" "y" assign => abc
        "héé" "é" "" assign => hé
        "abc" "x" both-pair take drop => ["abc", ""]
        [5 123] each block 2 zero-pad end => ["05", "123"]
        "1.5" -5 zero-pad => 1.500
        "a\"\n" dup quote evaluate same => 1
        "aaa" "aa" last-index-of => 1
        -121 1 last-index-of => 2
        123 "12" starts-with => 1
        [1] [1 2] starts-with => 0
        "é" "" distance => 1
        "Hello" -27 shift-letters => Gdkkn
        ")(" bracket-depths => [0, 0]
        3999 range dup roman roman same => 1
        "MQ" roman => error: 'Q' is not a Roman numeral, in `roman` of "MQ"
        3 5000 power 7 mul 3 multiplicity => 5000
        [] cartesian-all => [[]]
        1250 -2 round-to => 1300
        "#,
    );
}

#[test]
fn arithmetic_in_text_follows_the_usual_rules() {
    check(
        r#"
        "1-2-3" calculate => -4
        "2^3**2" calculate => 512
        "-2^2" calculate => -4
        "2^-1*6" calculate => 3
        "2*-3+ +1" calculate => -5
        "0.1+.2" calculate => 0.3
        "-7//2 + -7%3 + 007" calculate => 5
        "(1+2)(3+4)" calculate => 21
        "1/0" calculate => error: division by zero, in `calculate` of "1/0"
        "1+" calculate => error: this is not arithmetic, at character 3, in `calculate` of "1+"
        "(1" calculate => error: this is not arithmetic, at character 3, in `calculate` of "(1"
        "1×2)" calculate => error: this is not arithmetic, at character 4, in `calculate` of "1×2)"
        "1 2" calculate => error: this is not arithmetic, at character 3, in `calculate` of "1 2"
        "(" 100000 mul 7 add ")" 100000 mul add calculate => 7
        "#,
    );
}

#[test]
fn dates_agree_with_counting_days_one_at_a_time() {
    let (mut dates, mut day) = (Vec::new(), -365);
    for (year, month) in (0..=2400).cartesian_product(1..=12) {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [
            31,
            28 + i32::from(is_leap),
            31,
            30,
            31,
            30,
            31,
            31,
            30,
            31,
            30,
            31,
        ];
        day += length[month as usize - 1];
        dates.push((day - 1, [year, month, length[month as usize - 1]]));
    }
    let (days, dates): (Vec<_>, Vec<_>) = dates.into_iter().step_by(5).unzip();
    let [days, dates] = [format!("{days:?}"), format!("{dates:?}")];
    assert_eq!(result("date", &[&dates]), days);
    assert_eq!(result("each date", &[&days]), dates);
    check(
        r#"
        [2023 14 0] date date => [2024, 1, 31]
        [1000000000000000000000 3] date dec date => [1000000000000000000000, 2, 29]
        ["1999/12/31" "2000-1-1"] date differences => [1]
        "today" date => error: a date starts with its year, in digits, in `date` of "today"
        "#,
    );
}

#[test]
fn text_runs_on_the_same_stack_registers_and_loops() {
    check(
        r#"
        1 2 "+" run => 3
        3 map "n□" run end => [1, 4, 9]
        "1■2" run inc => 2
        5 "?n(ßn*|1" run | 5 => 120
        [1] store load 2 concat "¥" run store load => [1]
        7 =x "1£" run x => 7
        "1 0/" run => error: div failed: division by zero, in `run`
        "]" run => error: the text is no program: no block is open, in `run` of "]"
        ":#э" dup run => error: over the limit of 16 `run`s within one another, in `run`
        "1" 5000 mul run => error: runs at most 4096 glyphs, in `run` of a string of 5000 characters
        "#,
    );
    let mut limits = antgolf::Limits::default();
    limits.steps = Some(10_000);
    let error = antgolf::run(&crate::compile(r#""W1" run"#), &[""; 0], &limits).error;
    assert!(error.unwrap().to_string().contains("step limit"));
}
