//! What the REPL keeps of a file: its names, its comments and its way of calling.

use crate::Desk;

const SQUARE: &str = "=n n n mul  # square it\n";

#[test]
fn names_and_comments_outlast_lines_undoing_and_saving() {
    let desk = Desk::new();
    desk.write("a.antw", SQUARE);
    let lines = ":input 3\n:load a.antw\ninc\n:clear\n:undo\n# and n\ndec\n:undo\nn +\n:save!\n";
    let ran = desk.repl(lines);
    assert!(
        ran.out.ends_with("stack     13\nSaved a.antw, 7 bytes.\n"),
        "{}{}",
        ran.out,
        ran.err
    );
    assert_eq!(
        desk.read("a.antw"),
        format!("{SQUARE}inc\n# and n\nn add\n")
    );
}

#[test]
fn a_file_is_saved_as_it_was_loaded_and_closed_only_before_another_line() {
    for (file, added) in [
        ("# a title\n\n3   map  # open\n  dup mul\n", "end\nlength\n"),
        ("[1 2\r\n# open\r\n", "end\r\nlength\r\n"),
    ] {
        let desk = Desk::new();
        desk.write("a.antw", file);
        desk.repl(":load a.antw\n:save!\n");
        assert_eq!(desk.read("a.antw"), file);
        desk.repl(":load a.antw\nlength\n:save!\n");
        assert_eq!(desk.read("a.antw"), format!("{file}{added}"));
    }
    let desk = Desk::new();
    desk.write("a.antw", "2 map 'ab\n");
    desk.repl(":load a.antw\njoin\n:save!\n");
    assert_eq!(desk.run(&["run", "a.antw"]).out, "abab\n");
}

#[test]
fn undoing_a_load_goes_back_to_the_file_before() {
    let desk = Desk::new();
    desk.write("a.antw", SQUARE);
    desk.write("b.antw", "2\n");
    desk.repl(":input 3\n:load a.antw\n:load b.antw\n:undo\ninc\n:save!\n");
    assert_eq!(desk.read("a.antw"), format!("{SQUARE}inc\n"));
    assert_eq!(desk.read("b.antw"), "2\n");
}

#[test]
fn a_find_keeps_the_comments_and_says_that_the_names_are_gone() {
    let desk = Desk::new();
    desk.write("a.antw", SQUARE);
    let ran = desk.repl(":table\n2 -> 4\n3 -> 9\n7 -> 49\n.\n:load a.antw\n:shorten 20\n:save!\n");
    assert_eq!(desk.read("a.antw"), "# square it\nmul\n");
    assert!(ran.err.contains(":undo brings them back"));
}

#[test]
fn a_glyph_is_never_saved_as_a_name_that_hides_it() {
    let ran = Desk::new().repl("1 =sum [2 3]\n:glyphs\nS\n");
    assert!(ran.err.contains("your name `sum` hides that command"));
}

const SUMS: &str = "1 2 3 -> 6\n4 5 -> 9\n7 1 1 1 -> 10\n";

fn status(desk: &Desk, entry: &str) -> String {
    let report = desk.run(&["verify", "t.txt", entry, "--json"]).json();
    report["challenges"][0]["entries"][0]["status"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn a_loaded_entry_is_judged_posted_and_saved_by_its_keys() {
    let desk = Desk::new();
    desk.write("t.txt", "1, 2, 3 -> 6\n4, 5, 0 -> 9\n");
    desk.write("a.antw", "sum\n");
    desk.write("a.antw.toml", "author = 'Ada'\ngather = true\n");
    for start in [
        ":challenge t.txt\n:load a.antw",
        ":load a.antw\n:challenge t.txt",
    ] {
        let ran = desk.repl(format!("{start}\n:post\n:save! b.ant\n:save! a.antw\n"));
        assert!(
            ran.out.contains("2 of 2 pass\ncase 1    [1, 2, 3] → 6"),
            "{}",
            ran.out
        );
        assert!(ran.out.contains("# Antgolf, 1 byte"), "{}", ran.err);
        assert_eq!(desk.read("b.ant.toml"), "gather = true\n");
        assert_eq!(desk.read("a.antw.toml"), "author = 'Ada'\ngather = true\n");
        assert_eq!(status(&desk, "b.ant"), "pass");
    }
    let undone = desk.repl(":challenge t.txt\n:load a.antw\n:undo\nadd add\n:save! a.antw\n");
    assert!(undone.out.contains("2 of 2 pass\ncase 1    1 2 3 → 6"));
    assert_eq!(desk.read("a.antw.toml"), "author = 'Ada'\n");
}

#[test]
fn a_program_saved_under_a_tables_flags_passes_without_them() {
    for (table, flags, words) in [
        (SUMS, "--spaces list", "sum"),
        ("1 2 -> 3\n4 5 -> 9\n", "--spaces list", "sum"),
        ("1 2 -> 2 1\n4 5 -> 5 4\n", "--spaces list", "reverse"),
        (SUMS, "--spaces args", "gather sum"),
        ("5 -> 1\n4 5 -> 2\n", "--spaces list", "length"),
        ("12 -> 1212\n30 -> 3030\n", "--text", "double"),
    ] {
        let desk = Desk::new();
        desk.write("t.txt", table);
        let open = format!(":challenge t.txt {flags}");
        let ran = desk.repl(format!("{open}\n{words}\n:save a.antw\n"));
        assert_eq!(status(&desk, "a.antw"), "pass", "{}{}", ran.out, ran.err);
        let again = desk.repl(format!("{open}\n:load a.antw\n:post\n"));
        assert!(
            again.out.contains("# Antgolf"),
            "{}{}",
            again.out,
            again.err
        );
    }
}

#[test]
fn shorten_calls_an_entry_as_its_keys_say() {
    for (table, keys, words) in [
        (
            "1, 2, 3 -> 6\n4, 5, 0 -> 9\n",
            "gather = true",
            "sum dup pop",
        ),
        ("2, 9 -> 7\n5, 3 -> -2\n", "arguments = [2, 1]", "sub 0 add"),
        (
            "7 -> falsy\n9 -> truthy\n2 -> falsy\n4 -> truthy\n",
            "inverted = true",
            "is-prime not not",
        ),
        (
            "[65, 66] -> \"BA\"\n[99] -> \"c\"\n",
            "output = 'codes'",
            "reverse dup pop",
        ),
    ] {
        let desk = Desk::new();
        desk.write("t.txt", table);
        desk.write("a.antw", words);
        desk.write("a.antw.toml", keys);
        let ran = desk.run(&["shorten", "t.txt", "a.antw", "--seconds", "60"]);
        assert_eq!(ran.status, 0, "{}", ran.err);
        let ran = desk.repl(":challenge t.txt\n:load a.antw\n:shorten 60\n:save b.ant\n");
        assert!(
            ran.out.contains("Saved b.ant, 1 byte."),
            "{}{}",
            ran.out,
            ran.err
        );
        assert_eq!(status(&desk, "b.ant"), "pass");
    }
}

#[test]
fn a_line_is_kept_when_the_program_fails_before_it() {
    let desk = Desk::new();
    desk.write("a.antw", SQUARE);
    let ran = desk.repl(":load a.antw\ninc\ndec\n:undo\n:save!\n:input 3\n");
    assert!(ran.err.contains("there is no input") && ran.out.ends_with("stack     10\n"));
    assert_eq!(desk.read("a.antw"), format!("{SQUARE}inc\n"));
}
