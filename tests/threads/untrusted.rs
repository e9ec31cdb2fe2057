//! A post is only text, and of a bounded size.

use crate::posts::tio_link;
use crate::support::{Scratch, can_run, run};

const TABLE: &str = "1 -> 2\n5 -> 6\n";

#[test]
fn no_name_chooses_a_path_a_key_or_a_colour() {
    let names = [
        "../../up",
        "/abs",
        "a\"\nheader = \"x",
        "'''\n[t]",
        "..",
        "\u{1b}[31m",
        "a.toml",
        "C:\\x",
        &"n".repeat(9000),
    ];
    let answer = |(name, id): (&&str, u64)| {
        let body = format!("<h1>{name} <code>-x{name}</code>, 1 byte</h1><pre>{id}</pre>");
        serde_json::json!({"answer_id": id, "body": body, "owner": {"display_name": name}})
    };
    let reply = serde_json::json!({"items": names.iter().zip(1..).map(answer).collect::<Vec<_>>()});
    let scratch = Scratch::empty()
        .file("a/b/cases.txt", TABLE)
        .file("reply.json", reply.to_string());
    let ran = run(scratch.antgolf(&["import", "reply.json", "a/b"]));
    assert!(
        ran.status == 0 && !ran.out.contains('\u{1b}'),
        "{}",
        ran.err
    );
    let mut made = scratch.files(".");
    made.retain(|(name, _)| !["./a/b/cases.txt", "./reply.json"].contains(&name.as_str()));
    assert!(made.len() >= 10, "{}", ran.out);
    for (path, content) in made {
        let name = path.strip_prefix("./a/b/entries/").unwrap();
        assert!(
            name.len() < 80
                && name
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte)),
            "{name}"
        );
        if name.ends_with(".txt.toml") {
            let facts: toml::Table = toml::from_slice(&content).unwrap();
            assert!(
                facts
                    .keys()
                    .all(|key| ["language", "author", "url", "claimed", "flags"]
                        .contains(&key.as_str())),
                "{facts}"
            );
        }
    }
}

#[test]
fn a_posts_code_and_flags_are_tried_only_in_the_sandbox() {
    if !can_run(&["perl"]) {
        return;
    }
    let scratch = Scratch::with_table(TABLE);
    let write = format!("open(F,'>{}')", scratch.path("mark").display());
    let link = tio_link(
        &[
            b"perl5\xff\xffprint<>+1\xff\xfeoptions\xff-Mstrict;no strict;BEGIN{",
            write.as_bytes(),
            b"}",
        ]
        .concat(),
    );
    scratch.write(
        "thread.md",
        format!("# Perl\n\n    print<>+1\n\n{link}\n\n---\n# Perl\n\n    {write};print<>+1\n"),
    );
    run(scratch.antgolf(&["import", "thread.md", "."]));
    let verdicts = scratch.verdicts(&[]);
    verdicts.assert_passes("perl.pl");
    verdicts.assert_passes("perl-2.pl");
    assert!(
        scratch.read("entries/perl.pl.toml").contains("BEGIN") && !scratch.path("mark").exists()
    );
}

#[test]
fn what_is_oversized_is_refused_at_a_stated_limit() {
    let bomb = tio_link(&vec![0; 8 << 20]);
    for (thread, said) in [
        (
            format!("# Jelly, 1 byte\n\n    a\n\n{bomb}\n"),
            "inflates to over 256 KiB",
        ),
        (
            "# Jelly, 1 byte\n\n    a\n\n[x](https://tio.run/##AAAA)\n".into(),
            "link is damaged",
        ),
        (
            format!("# Jelly, 1 byte\n\n    {}\n", "a".repeat(70_000)),
            "limit of 64 KiB",
        ),
        ("a\n\n---\n".repeat(5001), "limit of 5000 answers"),
        (" ".repeat(17 << 20), "larger than 16 MiB"),
        ("<div><s><b>".repeat(30_000) + "x", "answer"),
    ] {
        let scratch = Scratch::with_table(TABLE).file("thread.md", thread);
        let ran = scratch.import_unfitted("thread.md", &[]);
        assert!(
            ran.out.contains(said) || ran.err.contains(said),
            "{said}: {}{}",
            ran.out,
            ran.err
        );
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_nothing_behind() {
    let long = format!(
        "# Jelly\n\n    a\n\n---\n# Jelly\n\n    {}\n",
        "b".repeat(9000)
    );
    let scratch = Scratch::empty()
        .file("thread.md", long)
        .file("table.txt", TABLE.repeat(900));
    let before = scratch.files(".");
    for arguments in ["import thread.md made/here", "new made/here < table.txt"] {
        // A limit on a file's size fails a write as a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_antgolf")])
            .current_dir(scratch.path(""));
        let ran = run(shell);
        assert!(
            ran.status == 2 && ran.err.contains("cannot be written"),
            "{}",
            ran.err
        );
        assert!(scratch.files(".") == before && !scratch.path("made").exists());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_while_files_are_written_leaves_no_draft() {
    use crate::support::{Background, eventually};
    use rustix::process::Signal;

    let scratch = Scratch::empty().file("thread.md", "# Jelly\n\n    a\n\n---\n".repeat(300));
    let names = Vec::from_iter((0..300).map(|number| format!("{number}.antw")));
    names
        .iter()
        .for_each(|name| scratch.write(name, "dup   mul"));
    let has_draft = || {
        scratch
            .files(".")
            .iter()
            .any(|(name, _)| name.contains(".antgolf-"))
    };

    let mut command = scratch.antgolf(&["fmt"]);
    command.args(&names);
    let mut fmt = Background::start(command, &scratch.path("log"));
    eventually(|| scratch.read("0.antw") == "dup mul\n");
    // It may have finished already, but the signal must not have ended it.
    assert!(matches!(fmt.interrupt(), Some(0 | 130)) && !has_draft());

    let mut command = scratch.antgolf(&["import", "thread.md", "."]);
    command.env("PATH", "");
    let mut import = Background::start(command, &scratch.path("log"));
    eventually(|| scratch.path("entries/jelly.jelly").exists());
    import.signal(Signal::KILL);
    scratch.import_unfitted("thread.md", &[]);
    assert!(!has_draft() && scratch.files("entries").len() == 600);
}
