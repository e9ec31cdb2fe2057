//! How often the reader is right on real questions, against the model-labelled `labels.jsonl`.
//!
//! `cargo bench --bench tables -- CORPUS [BINARY]` reads `CORPUS/questions/SLUG.txt`, and measures
//! this crate's binary unless another is named. The questions are Code Golf Stack Exchange posts
//! (CC BY-SA), as the repository `qeedquan/challenges` keeps them under `codegolf/`.
//!
//! The labels are the first questions in the order of the SHA-256 of `20:SLUG`, none passed over. A
//! quarter of the slugs is kept unread by whoever works on the reader, so only totals are printed.

mod digest;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;
use tempfile::NamedTempFile;

use digest::{Reading, crc32};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Label {
    slug: String,
    /// Why the question is not scored: it has one example only, or no definite cases.
    excluded: Option<String>,
    /// None if the question has no table of two or more cases.
    table: Option<Table>,
}

#[derive(Deserialize)]
struct Table {
    /// The first and last of the lines that a golfer would copy.
    lines: [usize; 2],
    /// The digest of each reading that is right.
    digests: Vec<String>,
    /// Single cases that a right reading may have or lack, such as a worked example in the prose.
    #[serde(default)]
    optional: Vec<String>,
    /// The first case's input and output.
    first: [Span; 2],
}

/// The line and column of a cell's start, then of its end. Columns count characters from 1.
type Span = [usize; 4];

#[derive(Clone, Copy, PartialEq)]
enum Grade {
    Right,
    RightWarned,
    WrongWarned,
    Refused,
    WrongSilent,
}

impl Grade {
    const ALL: [(Self, &str); 5] = [
        (Self::Right, "right, with no warning"),
        (Self::RightWarned, "right, with a warning"),
        (Self::WrongWarned, "wrong, with a warning"),
        (Self::Refused, "refused"),
        (Self::WrongSilent, "wrong in silence"),
    ];

    fn is_right(self) -> bool {
        matches!(self, Self::Right | Self::RightWarned)
    }
}

/// The totals for one part of the corpus.
#[derive(Default)]
struct Totals {
    tables: Vec<Grade>,
    /// For each table that was not right, whether its first case mended it.
    mended: Vec<bool>,
    questions: Vec<Grade>,
    tableless: Vec<Grade>,
    excluded: usize,
}

fn main() -> Result<()> {
    // Cargo adds `--bench`, and passes on the filter that is meant for another benchmark.
    let mut paths = env::args_os()
        .skip(1)
        .filter(|arg| arg != "--bench")
        .map(PathBuf::from);
    let corpus = paths.next().map(|corpus| corpus.join("questions"));
    let Some(corpus) = corpus.filter(|folder| folder.is_dir()) else {
        println!("tables: skipped, as no corpus (a folder that holds `questions`) was named");
        return Ok(());
    };
    let binary = paths.next().unwrap_or(env!("CARGO_BIN_EXE_antgolf").into());

    let (mut read, mut unread) = (Totals::default(), Totals::default());
    for line in include_str!("labels.jsonl").lines() {
        let label: Label = serde_json::from_str(line)?;
        let path = corpus.join(format!("{}.txt", label.slug));
        let question =
            fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        let totals = if crc32(&label.slug).is_multiple_of(4) {
            &mut unread
        } else {
            &mut read
        };
        totals.add(&binary, &label, &question)?;
    }
    println!("{}, against model-labelled questions", binary.display());
    read.print("Read three quarters");
    unread.print("Unread quarter");
    Ok(())
}

impl Totals {
    fn add(&mut self, binary: &Path, label: &Label, question: &str) -> Result<()> {
        if label.excluded.is_some() {
            self.excluded += 1;
            return Ok(());
        }
        let whole = grade(binary, question, &[], label.table.as_ref())?;
        let Some(table) = &label.table else {
            self.tableless.push(whole);
            return Ok(());
        };
        self.questions.push(whole);

        let [first, last] = table.lines;
        let text = cut(question, [first, 1, last + 1, 1]);
        let alone = grade(binary, &text, &[], Some(table))?;
        self.tables.push(alone);
        if !alone.is_right() {
            let [input, output] = table.first.map(|span| cut(question, span));
            let flags = [
                format!("--first-input={input}"),
                format!("--first-output={output}"),
            ];
            self.mended
                .push(grade(binary, &text, &flags, Some(table))?.is_right());
        }
        Ok(())
    }

    fn print(&self, title: &str) {
        println!("\n{title} ({} more questions are excluded)", self.excluded);
        println!(
            "{:26}{:>18}{:>18}{:>18}",
            "", "table alone", "whole question", "has no table"
        );
        for (grade, name) in Grade::ALL {
            print!("{name:26}");
            for grades in [&self.tables, &self.questions, &self.tableless] {
                print!("{:>18}", share(grades, |&each| each == grade));
            }
            println!();
        }
        let mended = share(&self.mended, |&mended| mended);
        println!("{:26}{mended:>18}", "mended by the first case");
    }
}

/// Runs `antgolf cases` on the text. With no table to find, any reading is wrong.
fn grade(binary: &Path, text: &str, flags: &[String], table: Option<&Table>) -> Result<Grade> {
    let file = NamedTempFile::with_suffix(".txt")?;
    fs::write(&file, text)?;
    let run = Command::new(binary)
        .args(["cases", "--json"])
        .arg(file.path())
        .args(flags)
        .output();
    let run = run.map_err(|error| format!("{}: {error}", binary.display()))?;
    match run.status.code() {
        Some(0) => {}
        Some(1 | 2) => return Ok(Grade::Refused),
        _ => return Err(format!("{} crashed ({})", binary.display(), run.status).into()),
    }
    let reading: Reading = serde_json::from_slice(&run.stdout)?;
    let right = table.is_some_and(|table| table.digests.contains(&reading.digest(&table.optional)));
    Ok(match (right, reading.warnings.is_empty()) {
        (true, true) => Grade::Right,
        (true, false) => Grade::RightWarned,
        (false, false) => Grade::WrongWarned,
        (false, true) => Grade::WrongSilent,
    })
}

fn cut(text: &str, [line, column, end_line, end_column]: Span) -> String {
    let offset = |line: usize, column: usize| {
        let above = text.split_inclusive('\n').take(line - 1);
        above.flat_map(str::chars).count() + column - 1
    };
    text.chars()
        .take(offset(end_line, end_column))
        .skip(offset(line, column))
        .collect()
}

fn share<T>(items: &[T], counts: impl Fn(&T) -> bool) -> String {
    let count = items.iter().filter(|item| counts(item)).count();
    let percent = 100.0 * count as f64 / items.len().max(1) as f64;
    format!("{count}/{} {percent:3.0}%", items.len())
}
