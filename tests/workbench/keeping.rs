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
