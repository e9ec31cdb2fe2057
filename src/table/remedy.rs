//! The options that might settle a doubt. A message names one only once it has been tried.

use itertools::Itertools;

use super::error::excerpt;
use super::notes::{Doubt, Warning};
use super::options::{Compare, Layout, LineRange, Named, Options, Spaces};
use super::reading::{Reading, Row};

/// For a doubt that was first raised on this line.
pub fn for_doubt(doubt: Doubt, line: usize, layout: Layout) -> Vec<Options> {
    let with = |change: &dyn Fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        options
    };
    let alternatives = |joint: &str| with(&|it| it.alternatives = Some(joint.into()));
    match doubt {
        Doubt::Columns | Doubt::Joined => vec![with(&|it| it.layout = Some(layout))],
        Doubt::Count => vec![with(&|it| it.spaces = Some(Spaces::List))],
        Doubt::Parted | Doubt::Dropped | Doubt::Leftover => vec![with(&|it| it.text = true)],
        Doubt::Several => [" or ", " | ", ", ", " "].map(alternatives).into(),
        Doubt::SecondTable => vec![with(&|it| it.lines = Some(LineRange::new(1, line - 1)))],
        Doubt::FinalZeros => vec![with(&|it| it.compare = Some(Compare::Exact))],
        Doubt::SameNumber => vec![with(&|it| {
            (it.text, it.compare) = (true, Some(Compare::Exact))
        })],
        Doubt::Approximate => vec![with(&|it| it.rounded = true)],
        _ => Vec::new(),
    }
}

/// The options that might select a reading, the plainest first.
pub fn selecting(reading: &Reading) -> [Options; 2] {
    let first = &reading.rows[0];
    let layout = Options {
        layout: Some(reading.layout),
        ..Options::default()
    };
    let escaped = |text: &str| {
        text.replace('\\', r"\\")
            .replace('\n', r"\n")
            .replace('\t', r"\t")
    };
    let shown = Options {
        first_input: Some(escaped(&first.inputs.join(", "))),
        first_output: Some(escaped(&first.output)),
        ..Options::default()
    };
    [layout, shown]
}

/// Says where a close rival first differs, and what selects it.
pub fn rivalry(ours: &Reading, theirs: &Reading, remedy: Option<&Options>) -> Warning {
    let is_same = |(a, b): &(&Row, &Row)| a.inputs == b.inputs && a.output == b.output;
    let at = ours
        .rows
        .iter()
        .zip(&theirs.rows)
        .take_while(is_same)
        .count();
    let line = [ours, theirs]
        .iter()
        .filter_map(|it| Some(it.rows.get(at)?.line))
        .min();
    let other = match theirs.rows.get(at).filter(|row| Some(row.line) == line) {
        Some(row) => {
            let inputs = row
                .inputs
                .iter()
                .map(|it| format!("`{}`", excerpt(it)))
                .join(" and ");
            format!("{inputs} giving `{}`", excerpt(&row.output))
        }
        None => "no case".to_owned(),
    };
    let remedy = remedy
        .map(flags)
        .filter(|it| it.len() < 200 && !it.contains(char::is_control));
    let how = remedy.map_or(String::new(), |it| format!("; {it} reads it so"));
    Warning {
        line: line.unwrap_or(1),
        message: format!("this could also be {other}{how}"),
    }
}

/// Options as they are typed in a shell.
pub fn flags(options: &Options) -> String {
    let quoted = |text: &String| format!("'{}'", text.replace('\'', r"'\''"));
    let flags = [
        options.kind.map(|it| format!("--kind {}", it.name())),
        options.layout.map(|it| format!("--layout {}", it.name())),
        options
            .lines
            .map(|it| format!("--lines {}", String::from(it))),
        options
            .first_input
            .as_ref()
            .map(|it| format!("--first-input={}", quoted(it))),
        options
            .first_output
            .as_ref()
            .map(|it| format!("--first-output={}", quoted(it))),
        options
            .alternatives
            .as_ref()
            .map(|it| format!("--alternatives {}", quoted(it))),
        options.text.then(|| "--text".to_owned()),
        options.spaces.map(|it| format!("--spaces {}", it.name())),
        options.compare.map(|it| format!("--compare {}", it.name())),
        options.rounded.then(|| "--rounded".to_owned()),
    ];
    flags.into_iter().flatten().join(" ")
}
