//! Whole-process times and peak memory, each beside a peer that does the same work in the same run.
//!
//! `cargo bench` runs everything, and `cargo bench -- ant` the rows whose names hold "ant".

mod contest;
mod golf;
mod measure;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use measure::{ANTGOLF, Job, Report, words};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SQUARES: &str = include_str!("../../examples/squares.antw");
const COLLATZ: &str = include_str!("../../examples/collatz.antw");

/// A function in peers/tasks.py, its argument, and the same task in words.
const TASKS: [(&str, &str, &str); 8] = [
    ("squares", "10000000", SQUARES),
    ("collatz", "100000", COLLATZ),
    (
        "big_integers",
        "100000",
        "1 input for item mul end 1000000007 mod",
    ),
    (
        "sorting",
        "2000000",
        "map 2654435761 mul 4294967296 mod end sort 1000 every sum",
    ),
    (
        "strings",
        "1000000",
        "map to-string reverse end join-spaces split-spaces lengths sum",
    ),
    ("appends", "5000000", "[] input for item append end length"),
    (
        "recursion",
        "30",
        "1 greater if item dec recurse item 2 sub recurse add else item",
    ),
    ("cube_moves", "200000", r#"3 "R U F' " input mul twist"#),
];

fn main() -> io::Result<()> {
    let scratch = tempfile::tempdir()?;
    let report = Report::new(
        std::env::args()
            .skip(1)
            .find(|argument| !argument.starts_with('-')),
    );
    let python = interpreter("python3");
    if let Some(python) = &python {
        golf::compare(&report, python, interpreter("pypy3").as_deref())?;
    }
    println!("| Task | Antgolf | Peer | Peer's | Time ratio | Memory ratio |");
    println!("|---|---|---|---|---|---|");
    let empty = Job::new(compile_peer("empty", scratch.path())?, []).repeated(200);
    report.compare(
        "start-up, 200 times",
        &words("\"\" write", []).repeated(200),
        "empty Rust",
        &empty,
    )?;

    if let Some(python) = python {
        let tasks = format!("{ROOT}/benches/peers/tasks.py");
        for (name, size, program) in TASKS {
            let peer = Job::new(&python, [&tasks, name, size]);
            report.compare(
                &format!("{name}, n = {size}"),
                &words(program, [size]),
                "CPython",
                &peer,
            )?;
        }
    }
    report.scale(
        "squares, 10× the input",
        &words(SQUARES, ["10000000"]),
        &words(SQUARES, ["1000000"]),
    )?;

    ends(&report)?;
    if let Some(earlier) = std::env::var_os("ANTGOLF_PEER") {
        beside_another_build(&report, Path::new(&earlier))?;
    }
    if report.wants("ant") {
        ant(&report, scratch.path())?;
    }
    if report.wants("verify") {
        verify(&report, scratch.path())?;
    }
    if report.wants("contest") {
        contest::scale(&report, ANTGOLF, scratch.path())?;
    }
    Ok(())
}

/// Grows a sequence at both ends, and takes it apart from both.
fn ends(report: &Report) -> io::Result<()> {
    for (name, empty, item) in [("list", "[]", "1"), ("string", r#""""#, r#""é""#)] {
        let grow = format!("{empty} input for {item} prepend {item} append end");
        let program = format!("{grow} while dup do drop-first -1 drop end");
        let [large, small] = ["1000000", "100000"].map(|n| words(&program, [n]));
        report.scale(
            &format!("ends of a {name}, 10× the changes"),
            &large,
            &small,
        )?;
    }
    Ok(())
}

/// For a binary that `ANTGOLF_PEER` names, such as the last release.
fn beside_another_build(report: &Report, other: &Path) -> io::Result<()> {
    let both =
        |arguments: &[&str]| [Path::new(ANTGOLF), other].map(|it| Job::new(it, arguments.to_vec()));
    for (name, size, program) in &TASKS[..2] {
        let [ours, peer] = both(&["run", "-w", program, size]);
        report.compare(&format!("build: {name}"), &ours, "other build", &peer)?;
    }
    let [ours, peer] = both(&["run", "-w", "1"]).map(|job| job.repeated(200));
    report.compare("build: start-up", &ours, "other build", &peer)?;
    // Only the glyphs that the other has, so that both cover the same programs.
    let table = Command::new(other)
        .args(["commands", "--json"])
        .output()?
        .stdout;
    let table: Vec<serde_json::Value> = serde_json::from_slice(&table)?;
    let glyphs = table.iter().filter_map(|row| row["glyphs"].as_str());
    let only = String::from_iter(
        glyphs
            .filter(|it| !it.starts_with('#'))
            .chain(["0123456789._'"]),
    );
    for challenge in ["polkadot-numbers", "ordered-word"] {
        let folder = format!("{ROOT}/golf/{challenge}");
        let search = ["search", &folder, "--max-bytes", "3", "--only", &only];
        let [ours, peer] = both(&search).map(|job| job.ending_with(1));
        report.contrast(
            &format!("build: search {challenge}"),
            &ours,
            "other build",
            &peer,
        )?;
    }
    Ok(())
}

/// The interpreter itself, as a launcher script in front of it would be timed too.
fn interpreter(name: &str) -> Option<PathBuf> {
    let asked = Command::new(name)
        .args(["-c", "import sys; print(sys.executable)"])
        .output()
        .inspect_err(|_| eprintln!("skipped: the figures for {name}, which is missing"));
    Some(String::from_utf8(asked.ok()?.stdout).ok()?.trim().into())
}

fn compile_peer(name: &str, scratch: &Path) -> io::Result<PathBuf> {
    let (source, binary) = (
        format!("{ROOT}/benches/peers/{name}.rs"),
        scratch.join(name),
    );
    let flags = [
        "--edition=2024",
        "-Copt-level=3",
        "-Cstrip=symbols",
        &source,
        "-o",
    ];
    assert!(
        Command::new("rustc")
            .args(flags)
            .arg(&binary)
            .status()?
            .success()
    );
    Ok(binary)
}

fn ant(report: &Report, scratch: &Path) -> io::Result<()> {
    let path = |commands: usize| {
        let file = scratch.join(format!("path-{commands}"));
        let (mut writer, mut state) = (BufWriter::new(File::create(&file)?), 1u64);
        for _ in 0..commands {
            state = state
                .wrapping_mul(6364136223846793005)
                .wrapping_add(1442695040888963407);
            writer.write_all(&[b"^^<>"[(state >> 62) as usize]])?;
        }
        writer.flush().map(|()| file)
    };
    let (long, short) = (path(100_000_000)?, path(10_000_000)?);
    let ours = words("ant", []).reading(&long);
    let peer = Job::new(compile_peer("ant_loop", scratch)?, []).reading(&long);
    report.compare("ant, 100 million commands", &ours, "look-up loop", &peer)?;
    report.scale(
        "ant, 10× the input",
        &ours,
        &words("ant", []).reading(&short),
    )
}

fn verify(report: &Report, scratch: &Path) -> io::Result<()> {
    let official = fs::read_to_string(format!("{ROOT}/golf/ant-cube/cases.txt"))?;
    let rows = official
        .split_once("\n\n")
        .map_or("", |(_, rows)| rows.trim_end());
    let batch = |entries: usize, copies: usize| {
        let folder = scratch.join(format!("batch-{entries}-{copies}"));
        fs::create_dir_all(folder.join("entries"))?;
        fs::write(folder.join("cases.txt"), format!("{rows}\n").repeat(copies))?;
        for entry in 0..entries {
            fs::write(
                folder.join(format!("entries/{entry}.antw")),
                format!("{entry} pop ant"),
            )?;
        }
        Ok::<_, io::Error>(Job::new(ANTGOLF, ["verify", &folder.to_string_lossy()]))
    };
    let base = batch(1000, 1)?;
    let one_by_one = words("1 pop ant", ["^^>^^<^^^"]).repeated(1000 * rows.lines().count());
    report.contrast(
        "verify, 1,000 entries × 15 cases",
        &base,
        "a process a case",
        &one_by_one,
    )?;
    report.scale("verify, 10× the entries", &batch(10_000, 1)?, &base)?;
    report.scale("verify, 10× the cases", &batch(1000, 10)?, &base)?;

    // Each run needs a folder without entries, so a shell clears it.
    let thread = |answers: usize| {
        let folder = scratch.join(format!("thread-{answers}"));
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("cases.txt"), rows)?;
        let post = |user: usize| format!("# Antgolf, 1 byte\n\n    Ж\n\nanswered by {user}\n\n");
        fs::write(
            folder.join("thread.md"),
            (0..answers).map(post).collect::<String>(),
        )?;
        let script = r#"rm -rf "$1/entries"; exec "$0" import "$1/thread.md" "$1""#;
        Ok::<_, io::Error>(Job::new(
            "sh",
            ["-c", script, ANTGOLF, &folder.to_string_lossy()],
        ))
    };
    report.scale(
        "verify's import, 10× 50 answers",
        &thread(500)?,
        &thread(50)?,
    )
}
