//! The REPL in a real pseudo-terminal.

use std::process::Command;

use rexpect::session::{Options, PtySession, spawn_with_options};

use crate::Desk;

/// Sent each time that the line editor starts to read.
const READY: &str = "\x1b[?2004h";

/// The session, and what came before its first prompt.
struct Terminal(PtySession, String);

impl Terminal {
    fn open(desk: &Desk) -> Self {
        Self::with(desk, "1")
    }

    fn with(desk: &Desk, no_color: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_antgolf"));
        command
            .current_dir(&desk.0)
            .env("TERM", "xterm")
            .env("NO_COLOR", no_color);
        command.env("XDG_STATE_HOME", desk.0.path().join("state"));
        let options = Options::new().timeout_ms(Some(30_000));
        let mut terminal = Self(spawn_with_options(command, options).unwrap(), String::new());
        terminal.1 = terminal.sees(READY);
        terminal
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    /// Gives all that came before the text.
    fn sees(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    /// Gives all that appears before the next prompt.
    fn enters(&mut self, keys: &str) -> String {
        self.types(keys).types("\r").sees(READY)
    }

    fn leaves(mut self) {
        self.types("\x04").0.exp_eof().unwrap();
    }
}

#[track_caller]
fn assert_shows(screen: String, text: &str) {
    assert!(screen.contains(text), "no {text:?} in {screen:?}");
}

#[test]
fn tab_completes_names_directives_and_paths() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk);
    assert_shows(terminal.enters("123 revers\t"), "stack     321\r");
    assert_shows(terminal.enters(":chall\tsqu\t"), "0 of 4 pass");
    terminal.leaves();
}

#[test]
fn a_name_and_tab_give_its_glyph() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk);
    assert_shows(terminal.enters("\"^^\" \\ant\t"), "stack     \"wr\"\r");
    terminal.enters(":glyphs");
    assert_shows(terminal.enters("\\pop\t3\\dup\t\\mul\t"), "stack     9\r");
    terminal.leaves();
    assert!(desk.read("state/antgolf/history").ends_with("3:*\n"));
}

#[test]
fn a_line_has_colours_and_a_hint() {
    let desk = Desk::new();
    let mut terminal = Terminal::with(&desk, "");
    let screen = terminal.types("12 swap").sees("swap the top two");
    assert_shows(screen, "\x1b[32m12\x1b[0m \x1b[36mswap\x1b[0m");
}

#[test]
fn history_outlives_a_killed_repl() {
    let desk = Desk::new();
    let mut first = Terminal::open(&desk);
    first.enters("6 map");
    first.enters("dup mul end sum");
    drop(first);
    let mut second = Terminal::open(&desk);
    assert_shows(second.enters("\x1b[A"), "stack     91\r");
    second.leaves();
}

#[test]
fn ctrl_c_stops_an_endless_line_and_keeps_the_rest() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk);
    terminal.enters("40");
    for _ in 0..2 {
        terminal
            .types("inc 111 111 mul print while 1 do end\r")
            .sees("12321");
        assert_shows(terminal.types("\x03").sees(READY), "Interrupted");
    }
    terminal.types("99 \x03").sees(READY);
    assert_shows(terminal.enters("2 add"), "stack     42\r");
    terminal.leaves();
}

#[test]
fn a_two_line_paste_runs_whole_with_or_without_brackets() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk);
    let screen = terminal.enters("\x1b[200~1 2 add\r3 mul\x1b[201~");
    assert_shows(screen, "stack     9\r");
    terminal.types("1 add\r5 mul\r").sees("stack     50\r");
    terminal.sees(READY);
    terminal.enters(":table");
    let screen = terminal.enters("\x1b[200~1 -> 50\r2 -> 51\x1b[201~");
    assert_shows(screen, "1 of 2 pass");
    terminal.leaves();
}

#[test]
fn an_open_block_continues_until_an_empty_line() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk);
    terminal.enters("3 map");
    assert_shows(terminal.enters("inc"), "...> ");
    assert_shows(terminal.enters(""), "stack     [2, 3, 4]\r");
    terminal.leaves();
}

#[test]
fn an_unwritable_history_folder_costs_one_warning() {
    let desk = Desk::new();
    // A file in the folder's place stops root too.
    desk.write("state", "mine");
    let mut terminal = Terminal::open(&desk);
    let screen = terminal.1.clone()
        + &terminal.enters("1")
        + &terminal.enters("inc")
        + &terminal.enters("\x1b[A");
    assert_eq!(screen.matches("history is not saved").count(), 1);
    assert_shows(screen, "stack     3\r");
    terminal.leaves();
    assert_eq!(desk.read("state"), "mine");
}

#[test]
fn saving_asks_before_overwriting() {
    let desk = Desk::new();
    desk.write("a.antw", "mine");
    let mut terminal = Terminal::open(&desk);
    terminal.enters("7");
    for (answer, contents) in [("", "mine"), ("n", "mine"), ("y", "7\n")] {
        terminal.enters(":save a.antw");
        assert_shows(terminal.enters(answer), "Overwrite it?");
        assert_eq!(desk.read("a.antw"), contents);
    }
    terminal.leaves();
}

#[test]
fn the_whole_program_can_be_edited() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk);
    terminal.enters("3 4");
    terminal.enters("add");
    terminal.enters(":edit");
    assert_shows(terminal.enters("\x17mu"), "unknown word `mu`");
    assert_shows(terminal.enters("l"), "stack     12\r");
    assert_shows(terminal.enters(":undo"), "stack     7\r");
    terminal.leaves();
}

#[test]
fn ctrl_c_in_an_open_block_leaves_its_lines_in_the_history() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk);
    terminal.enters("3 map");
    terminal.enters("dup mul");
    terminal.types("\x03").sees(READY);
    assert_shows(terminal.enters("\x1b[A end"), "stack     [1, 4, 9]\r");
    terminal.leaves();
}
