//! The REPL with its lines piped in.

use crate::Desk;
use crate::common::{Ran, run_with_input};

/// The text of each row with this label.
fn rows<'a>(ran: &'a Ran, label: &str) -> Vec<&'a str> {
    let rows = ran.out.lines().filter_map(|line| line.strip_prefix(label));
    rows.map(str::trim).collect()
}

fn stacks(lines: &str) -> Vec<String> {
    let ran = Desk::new().repl(lines);
    rows(&ran, "stack").into_iter().map(Into::into).collect()
}

#[test]
fn the_stack_persists_and_there_are_no_prompts() {
    let ran = run_with_input(&[], "1 2 add\n3 mul\n");
    assert_eq!(
        ran.out,
        "4 bytes   1 2+\nstack     3\n6 bytes   1 2+3*\nstack     9\n"
    );
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
}

#[test]
fn an_error_rolls_back_the_stack_the_register_and_the_inputs() {
    let ran = Desk::new().repl(":input 7 8\n1 2\npop 5 store input 0 div\nbogus\nload input\n");
    assert_eq!(rows(&ran, "stack"), ["(empty)", "1 2", "1 2 0 7"]);
    assert!(ran.err.contains("division by zero") && ran.err.contains("unknown word `bogus`"));
}

#[test]
fn a_missing_input_suggests_the_directive() {
    assert!(Desk::new().repl("add\n").err.contains(":input"));
}

#[test]
fn inputs_are_values_or_else_one_text() {
    for (typed, stack) in [
        ("3 4", "[3, 4]"),
        ("(3, [1 2])", "[3, [1, 2]]"),
        ("\"3 4\"", "[\"3 4\"]"),
        ("^^> x", "[\"^^> x\"]"),
    ] {
        assert_eq!(stacks(&format!(":input {typed}\ngather\n"))[1], stack);
    }
}

#[test]
fn blocks_and_strings_continue_and_the_end_closes_them() {
    assert_eq!(stacks("3 map\n\n dup mul # end\nend\n"), ["[1, 4, 9]"]);
    assert_eq!(stacks("3 map inc"), ["[2, 3, 4]"]);
    assert_eq!(stacks("\"a\n:quit\n\" length\n"), ["8"]);
    assert_eq!(stacks("\u{feff}[1\r\n2]\r\n"), ["[1, 2]"]);
}

#[test]
fn in_glyphs_a_colon_is_dup_and_among_words_a_lone_glyph_is_its_command() {
    assert_eq!(stacks(":glyphs\n3\n:*\n:words\n1 +\n"), ["3", "9", "10"]);
    let many = format!("0{}\n", " 1 +".repeat(30));
    assert_eq!(stacks(&many), ["30"]);
}

#[test]
fn undo_takes_back_lines_and_clearing() {
    let lines = "1\n2\n:undo\n:clear\n:undo\n:undo\n:undo\n";
    assert_eq!(stacks(lines), ["1", "1 2", "1", "(empty)", "1", "(empty)"]);
    assert_eq!(stacks("99999 range\nsum\n:undo\nlength\n")[3], "99999");
}

#[test]
fn what_is_shown_is_what_the_saved_file_does() {
    let sessions = [
        "1\n2\n3 add add",
        ":glyphs\nM:*\nS",
        ":glyphs\n\"ab\n\"cd\n:words\nconcat",
        "1 break\n2",
        "3 for item break end\n2 add",
        "if item dec recurse else 1 end\n2 mul",
        "1000 random\n1000 random\n:undo\n1000 random pair",
        "1/3\n1 add",
        "=a 2 =b # two\nb b add\na mul",
        "=a\n7 store a load add",
        "=a 1 =b a\n9 0 store-at b add",
        "=n\n:glyphs\n3M:*\n:words\nn add",
    ];
    for lines in sessions {
        let desk = Desk::new();
        let ran = desk.repl(format!(
            ":input 4\n{lines}\n:save a.ant\n:save a.antw\n:save a.antb\n"
        ));
        assert!(!ran.err.contains("Error"), "{}", ran.err);
        let top = rows(&ran, "stack").pop().unwrap().replace('"', "");
        let size = ran.out.lines().last().unwrap().rsplit(", ").next().unwrap();
        for file in ["a.ant", "a.antw", "a.antb"] {
            let printed = desk.run(&["run", "--seed", "7", file, "4"]).out;
            assert_eq!(printed.trim_end(), top, "{lines}");
            let bytes = &desk.run(&["score", "--json", file]).json()[0]["bytes"];
            assert!(size.starts_with(&format!("{bytes} byte")), "{lines}");
        }
    }
}

#[test]
fn a_challenge_is_checked_after_every_line() {
    let lines = ":challenge squares.txt\nmap dup mul end\n:case 3\nsum\n:undo\n:verify\n:case 9\n";
    let ran = Desk::new().repl(lines);
    let counts = rows(&ran, "cases");
    assert_eq!(counts[..2], ["1 of 4 pass; :case 2 fails", "0 of 4 pass"]);
    assert_eq!(counts[3], "4 of 4 pass");
    assert_eq!(rows(&ran, "stack")[1..4], ["[1]", "[1, 4, 9]", "14"]);
    assert!(ran.out.contains("case 4, line 4: "), "{}", ran.out);
    assert!(ran.err.contains("no case 9: the table has 4 cases"));
}

#[test]
fn a_pasted_table_leads_to_a_post() {
    let ran =
        Desk::new().repl(":table --spaces list\n1 2 -> 3\n4 5 6 -> 15\n.\n:post\nsum\n:post\n");
    assert!(ran.err.contains("passes 0 of 2"));
    assert_eq!(ran.out.matches("# Antgolf, 1 byte\n").count(), 1);
}

#[test]
fn a_program_that_fails_on_new_inputs_is_kept() {
    let lines = ":input 2\n1 swap div\n:input 0\n:input 4\n";
    assert_eq!(stacks(lines)[2..], ["(the program did not finish)", "0.25"]);
}

#[test]
fn saving_in_a_pipe_overwrites_only_when_forced() {
    let desk = Desk::new();
    desk.write("my file.antw", "5 # mine\n");
    let ran = desk.repl(":load my file.antw\ninc\n:save\n:save squares.txt\n");
    assert!(ran.err.contains(":save! overwrites"));
    assert_eq!(desk.read("my file.antw"), "5 # mine\n");
    assert_eq!(desk.read("squares.txt"), crate::SQUARES);
    desk.repl(":load my\\ file.antw\ninc\n:save!\n");
    assert_eq!(desk.read("my file.antw"), "5 # mine\ninc\n");
}

#[test]
fn long_values_are_cut_and_escape_codes_stay_text() {
    let ran = Desk::new().repl("\"\\u001b[2J\" dup print\n100000 range\nspill\n");
    assert!(!ran.out.contains('\x1b'));
    assert!(ran.out.lines().all(|line| line.chars().count() <= 80));
    assert!(rows(&ran, "stack")[1].ends_with("… (100000 items)"));
    assert!(rows(&ran, "stack")[2].ends_with(" 99999 100000"));
    let whole = Desk::new().repl("100 range\n:output\n").out;
    assert!(whole.ends_with(" 99, 100]\n"));
}

#[test]
fn the_memory_limit_holds_for_all_the_lines_together() {
    let ran = run_with_input(&["repl", "--max-memory", "1M"], "25000 range\n".repeat(4));
    assert_eq!(rows(&ran, "stack").len(), 2);
    assert!(ran.err.contains("over the memory limit of 1 MiB"));
}

#[test]
fn a_cube_is_drawn_as_its_net() {
    let ran = Desk::new().repl("2 \"R\" twist 5\n:cube\n:clear\n6 range\n:cube\n");
    assert!(ran.out.contains(" w  r\n"), "{}", ran.out);
    assert!(ran.out.ends_with("  1\n5 3 2 6\n  4\n"), "{}", ran.out);
}

#[test]
fn help_finds_commands_by_name_glyph_and_meaning() {
    for query in ["swap", "$", "top two"] {
        let ran = Desk::new().repl(format!(":help {query}\n"));
        assert!(ran.out.contains("$  swap"), "{query}");
    }
    let listed = Desk::new().repl(":help\n:quit\n1\n").out;
    assert!(listed.lines().all(|line| line.chars().count() <= 80));
    assert!(listed.lines().count() < 24);
    assert!(listed.contains(":challenge PATH") && !listed.contains("stack  "));
}

#[test]
fn a_line_that_is_not_text_is_passed_over() {
    let ran = Desk::new().repl(*b"1\n\xff\xfe\n2\n");
    assert_eq!(rows(&ran, "stack"), ["1", "1 2"]);
    assert!(ran.err.contains("not UTF-8"));
}

#[test]
fn search_and_shorten_replace_the_program_and_can_be_undone() {
    let table = ":table\nabc -> cba\nhello -> olleh\nxy -> yx\n.\n";
    for (lines, undone) in [
        (":search", "0 bytes"),
        ("reverse dup pop\n:shorten 20", "3 bytes"),
    ] {
        let ran = Desk::new().repl(format!("{table}{lines}\n:program\n:undo\n"));
        assert_eq!(rows(&ran, "words"), ["reverse"], "{}{}", ran.out, ran.err);
        assert!(ran.out.lines().nth_back(3).unwrap().starts_with(undone));
    }
    let ran = Desk::new().repl(format!("{table}length\n:shorten\n"));
    assert!(ran.err.contains("only a passing program"));
}

#[test]
fn grids_and_lines_of_text_are_shown_as_such() {
    let below = |words: &str| {
        let shown = Desk::new().repl(words).out;
        shown
            .lines()
            .skip_while(|line| !line.starts_with("stack"))
            .skip(1)
            .map(|line| line[10..].to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(below("\"/\\\\\\n\\u001b\""), ["/\\", "\\u{1b}"]);
    assert_eq!(below("[\"*\" \"**\"]"), ["*", "**"]);
    assert_eq!(below("[[1 20] [300 \"x\"]]"), ["  1 20", "300  x"]);
    assert_eq!(below("[1 2]").len() + below("[[[1] 2] [3 4]]").len(), 0);
    let large = below("500 map 500 range end");
    assert!(large[0].ends_with('…') && large[0].chars().count() <= 70);
    assert_eq!(large[20..], ["… (500 lines)"]);
}

#[test]
fn lines_joined_one_by_one_have_the_bytes_of_the_whole() {
    let lines = [
        "1000",
        "5",
        "0.5",
        "7",
        "\"text\"",
        "length",
        "map 3 map inc end end",
        "[1 2]",
        "2",
    ];
    for count in 1..=lines.len() {
        let typed = lines[..count].join("\n");
        let ran = Desk::new().repl(format!("{typed}\n9 9 9\n:undo\nbogus\n1 0 div\n:program\n"));
        let whole = crate::common::run(&["convert", "-w", &typed, "--to", "glyphs"]).out;
        let shown = ran.out.lines().nth_back(1).unwrap();
        assert_eq!(&shown[10..], whole.trim_end_matches('\n'));
        assert!(shown.starts_with(&format!("{} byte", whole.chars().count() - 1)));
    }
}

#[test]
fn a_post_can_be_written_to_a_file() {
    let desk = Desk::new();
    let start = ":challenge squares.txt\nmap dup mul end sum\n";
    let ran = desk.repl(format!("{start}:post answer\n:post\n:post squares.txt\n"));
    assert!(
        ran.out
            .ends_with(&format!("Wrote answer.md.\n{}", desk.read("answer.md")))
    );
    assert!(ran.err.contains(":post! overwrites"));
    assert_eq!(desk.read("squares.txt"), crate::SQUARES);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_or_none() {
    let desk = Desk::new();
    desk.write("old.antw", "map\ninc");
    // As on a full disk, every write to a file fails.
    let script = r#"trap '' XFSZ; ulimit -f 0
        printf '5\n:save new.ant\n:save! old.antw\n' | "$0"; "$0" fmt old.antw; "$0" cube --svg new.svg"#;
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .current_dir(&desk.0)
        .args(["-c", script, env!("CARGO_BIN_EXE_antgolf")]);
    assert_eq!(Ran::of(&mut shell).err.matches("cannot write").count(), 4);
    assert_eq!(desk.read("old.antw"), "map\ninc");
    assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 2);
}

#[test]
fn a_name_lasts_from_line_to_line_until_it_is_undone() {
    assert_eq!(
        stacks("5 =x\n7 store 2 map\n=M M x mul\nend\nx load\n")[2],
        "[5, 10] 5 7"
    );
    let ran = Desk::new().repl("1 =sum\n:undo\n2 =sum 0 0 div\n[3 4] sum\n");
    assert_eq!(rows(&ran, "stack").pop(), Some("7"));
    let desk = Desk::new();
    desk.repl("1 =a 2 =b\n:save two.ant\n");
    let ran = desk.repl(":load two.ant\n3 =c\nload 0 load-at c\n");
    assert_eq!(rows(&ran, "stack").pop(), Some("1 2 3"));
}

#[test]
fn a_deep_stack_outlasts_lines_errors_and_undoing() {
    let lines = "200 range spill\n1000 add\nswap 0 div\n7\n:undo\n3 map end pop dup\ngather sum\n";
    assert_eq!(
        stacks(lines).pop().unwrap(),
        (20_100 + 1000 + 1200).to_string()
    );
}

#[cfg(unix)]
#[test]
fn a_rewritten_file_keeps_its_links_and_its_owner() {
    use std::os::unix::fs::{MetadataExt, chown};
    let desk = Desk::new();
    let path = |name: &str| desk.0.path().join(name);
    desk.write("a.antw", "1     2     add\n");
    std::fs::hard_link(path("a.antw"), path("link.antw")).unwrap();
    desk.run(&["fmt", "a.antw"]);
    assert_eq!(desk.read("link.antw"), "1 2 add\n");
    desk.repl("5\n:save! a.antw\n");
    assert_eq!(desk.read("link.antw"), "5\n");

    desk.write("theirs.antw", "1     2\n");
    if chown(path("theirs.antw"), Some(1234), Some(5678)).is_err() {
        return eprintln!("skipped: only root can give a file to another user");
    }
    desk.run(&["fmt", "theirs.antw"]);
    let kept = path("theirs.antw").metadata().unwrap();
    assert_eq!((kept.uid(), kept.gid(), kept.len()), (1234, 5678, 4));
}
