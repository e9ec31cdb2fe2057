//! Where `run`, `convert` and `score` take a program and its input from, and `fmt`.

use crate::Desk;
use crate::common::{run, run_with_input};

#[test]
fn convert_and_score_take_a_program_inline_or_piped() {
    let words = "map dup mul end sum";
    assert_eq!(
        run(&["convert", "-w", words, "--to", "glyphs"]).out,
        "M:*]S\n"
    );
    assert_eq!(
        run(&["convert", "-e", "M:*]S", "--to", "words"]).out.trim(),
        words
    );
    for (flag, code) in [("-w", words), ("-e", "M:*]S")] {
        assert_eq!(run(&["score", "--json", flag, code]).json()[0]["score"], 5);
        let piped = format!("\u{feff}{code}\r\n");
        let converted = run_with_input(&["convert", "-", "--to", "glyphs"], piped.clone());
        assert_eq!((&*converted.out, &*converted.err), ("M:*]S\n", ""));
        assert_eq!(
            run_with_input(&["score", "--json", "-"], piped).json()[0]["score"],
            5
        );
    }
    assert_eq!(run(&["score", "--json", "-e", "'\n"]).json()[0]["score"], 2);
}

#[test]
fn the_spelling_of_a_piped_program_is_never_mistaken_in_silence() {
    let convert = |flags: &[&str], code: &[u8]| {
        run_with_input(&[&["convert", "-", "--to", "words"], flags].concat(), code)
    };
    assert!(
        convert(&[], b"map dup mull")
            .err
            .contains("unknown word `mull`")
    );
    assert!(convert(&[], b"1,2").err.contains("--from glyphs"));
    assert_eq!(convert(&["--from", "glyphs"], b"1,2").out, "1 pair 2\n");
    assert_eq!(convert(&[], b"\xa9\x00").out, "101\n");
}

#[test]
fn code_in_place_of_a_file_gets_the_flag_that_it_needs() {
    for (code, flag) in [("M:*]S", "-e"), ("2/", "-e"), ("1 2 add", "-w")] {
        for subcommand in ["run", "score"] {
            let ran = run(&[subcommand, code]);
            assert!(
                ran.status == 2 && ran.err.contains(&format!("put {flag} ")),
                "{}",
                ran.err
            );
        }
    }
    for path in ["missing.ant", "golf/ant"] {
        assert!(!run(&["run", path]).err.contains("put -e"));
    }
}

#[test]
fn slurp_takes_all_of_standard_input_as_one_input() {
    let slurp = |flags: &[&str], input: &str| {
        run_with_input(
            &[&["run", "--slurp", "-w", "gather"], flags].concat(),
            input,
        )
    };
    assert_eq!(slurp(&[], "\u{feff}a\r\n\r\nb\r\n").out, "[\"a\\n\\nb\"]\n");
    assert_eq!(slurp(&[], "[1,\n2]\n").out, "[[1, 2]]\n");
    assert_eq!(slurp(&["--text"], "12\n").out, "[\"12\"]\n");
    assert_eq!(slurp(&["5"], "").status, 2);
    assert!(
        slurp(&["--max-memory", "1K"], &"x\n".repeat(999))
            .err
            .contains("memory limit")
    );
}

#[test]
fn fmt_lays_out_each_file_that_compiles_and_check_changes_none() {
    let desk = Desk::new();
    let files = [
        (
            "a.antw",
            "map\ndup   mul # square\nend\n",
            "map\n  dup mul  # square\nend\n",
        ),
        ("bad.antw", "map\nbogus", "map\nbogus"),
        (
            "crlf.antw",
            "\u{feff}map\r\ninc\r\nend",
            "map\r\n  inc\r\nend\r\n",
        ),
        ("golf.ant", "1  2", "1  2"),
    ];
    files
        .iter()
        .for_each(|(name, text, _)| desk.write(name, text));
    let checked = desk.run(&["fmt", "--check", "a.antw"]);
    assert_eq!(
        (checked.status, &*checked.out),
        (1, "a.antw is not laid out\n")
    );
    assert_eq!(desk.read("a.antw"), files[0].1);

    let ran = desk.run(&[&["fmt"], &files.map(|it| it.0)[..]].concat());
    assert!(ran.status != 0 && ran.err.contains("bad.antw:2:1") && ran.err.contains("golf.ant: "));
    assert_eq!(files.map(|it| desk.read(it.0)), files.map(|it| it.2));
    assert_eq!(
        desk.run(&["fmt", "--check", "a.antw", "crlf.antw"]).status,
        0
    );
    assert_eq!(run_with_input(&["fmt", "-"], files[0].1).out, files[0].2);
}

#[test]
fn a_long_program_converts_to_words_that_are_laid_out() {
    let entry = "golf/ant-cube/entries/no-builtin.antw";
    let glyphs = run(&["convert", entry, "--to", "glyphs"]).out;
    let words = run(&[
        "convert",
        "-e",
        glyphs.trim_end_matches('\n'),
        "--to",
        "words",
    ])
    .out;
    assert!(
        words.contains("\n  ") && words.lines().all(|line| line.len() <= 80),
        "{words}"
    );
    assert_eq!(
        run_with_input(&["fmt", "--check", "-"], words.clone()).status,
        0
    );
    assert_eq!(
        run(&["convert", "-w", &words, "--to", "glyphs"]).out,
        glyphs
    );
}
