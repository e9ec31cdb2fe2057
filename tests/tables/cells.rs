//! A cell means what was written, and a column has one reading.

use crate::{assert_refused, cases, common, folder, read, run_in, warnings};

#[test]
fn a_column_has_one_reading() {
    assert_eq!(
        cases("ab -> abba\n1.50 -> 1.5005.1", &[])[1],
        r#""1.50" -> 1.5005.1"#
    );
    let listing = common::run_with_input(&["cases", "-"], "5, 8 -> 3, 9, 27\n3, 4 -> 5").out;
    assert!(listing.ends_with("  \"5\"\n"), "{listing}");
}

#[test]
fn only_what_is_markup_is_taken_off() {
    for (table, flags, right) in [
        (
            "{\n\"ab\": \"ba\",\n\"e\":\"e\"\n}",
            &[][..],
            [r#""ab" -> "ba""#, r#""e" -> "e""#],
        ),
        (
            "a<b -&gt; 1\n&amp; -> 2",
            &[],
            [r#""a<b" -> 1"#, r#""&amp;" -> 2"#],
        ),
        (
            "none -> (none)\nfoo -> (foo)",
            &[],
            [r#""none" -> (none)"#, r#""foo" -> (foo)"#],
        ),
        (
            "| \\$3\\$ | \\$9\\$ |\n| \\$4\\$ | \\$16\\$ |",
            &[],
            ["3 -> 9", "4 -> 16"],
        ),
        (
            "AB, CD -> 1\nE, F -> 2",
            &["--spaces", "args"],
            [r#""AB", "CD" -> 1"#, r#""E", "F" -> 2"#],
        ),
        (
            "1 -> true\n2 -> undefined\n3 -> false",
            &[],
            ["1 -> true", "3 -> false"],
        ),
    ] {
        assert_eq!(cases(table, flags), right, "{table}");
    }
}

#[test]
fn an_odd_cell_gets_a_warning() {
    for (table, warning) in [
        ("y=5 -> 1", "line 1: part of this case was dropped"),
        (r#""\x41" -> 1"#, "line 1: this cell has an escape"),
        ("1 -> １２\n2 -> 3", "line 1: this case holds"),
        (
            "name,Output\nab,2\ncde,3\nTotal,5",
            "line 4: this cell is unlike",
        ),
        ("Input,Output\nmetres,seconds\n1,2\n3,4", "line 2: "),
        ("1 -> a\n2 -> b [or so]\n3 -> c", "line 2: this cell holds"),
        ("1;2;3;4\n1;4;9;16", "line 1: "),
        ("n,square", "line 1: "),
        ("2/4 -> 1/2\n6/8 -> 3/4", "reading the number does the task"),
    ] {
        assert!(
            warnings(table).contains(warning),
            "{table}: {}",
            warnings(table)
        );
    }
}

#[test]
fn a_list_past_the_limit_is_refused() {
    let table = format!("{}{} -> 1", "[".repeat(1001), "]".repeat(1001));
    assert_refused(&read(table), "line 1: ");
}

#[test]
fn another_language_gets_a_number_as_it_was_written() {
    if !common::can_run(&["perl"]) {
        return;
    }
    let root = folder(&[
        ("cases.txt", b"12/25 -> 5\n1.50 -> 4\n2/4 -> 3\n"),
        ("entries/length.pl", b"$_=<>;chomp;print length"),
    ]);
    let ran = run_in(root.path(), &["verify", ".", "--timeout=30"], "");
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
}
