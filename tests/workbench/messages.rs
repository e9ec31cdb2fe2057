//! The main error messages.

use insta::assert_snapshot;

use crate::Desk;

#[test]
fn of_run() {
    let desk = Desk::new();
    desk.write("two.antw", "map dup mul end\nsun end\n");
    let runs: [&[&str]; 10] = [
        &["-w", "1 revrse"],
        &["two.antw"],
        &["-w", "1 2 +"],
        &["-w", "3 each"],
        &["-e", "1 é"],
        &["-w", "1 0 div"],
        &["-w", "\"a\" \"b\" power"],
        &["-w", "\"^x\" ant"],
        &["--max-steps", "100", "-w", "while 1 do end"],
        &["missing.ant"],
    ];
    let shown = runs.map(|args| {
        let ran = desk.run(&[&["run"], args].concat());
        format!("$ run {args:?}\n{}status {}\n", ran.err, ran.status)
    });
    assert_snapshot!(shown.join("\n"));
}

#[test]
fn of_the_repl() {
    let lines = [
        "add",
        "frobnicate",
        "M:*]S",
        "exit",
        ":hlep",
        ":c",
        ":undo",
        ":undo 2",
        ":load",
        ":load missing.ant",
        ":save",
        ":save a.txt",
        ":verify",
        ":challenge missing",
        ":challenge squares.txt --bogus",
        ":cube",
        ":help zzzzzz",
    ];
    let desk = Desk::new();
    let shown = lines.map(|line| format!("> {line}\n{}", desk.repl(line).err));
    assert_snapshot!(shown.join("\n"));
}
