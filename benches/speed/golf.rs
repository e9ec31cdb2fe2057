//! Golf programs as people write them, beside the same in Python.

use std::io;
use std::path::Path;

use crate::measure::{Job, Report, best_of, words};

/// Nothing may be tuned on the first: it shows what to expect of other programs.
const SETS: [(&str, &str); 3] = [
    ("untuned", include_str!("../workloads/untuned.jsonl")),
    ("loops", include_str!("../workloads/loops.jsonl")),
    ("commands", include_str!("../workloads/commands.jsonl")),
];

/// Debian's PyPy may be from before Python had this.
const PAIRWISE: &str = "import itertools
vars(itertools).setdefault('pairwise', lambda items: zip(items, items[1:]))";

#[derive(serde::Deserialize)]
struct Workload {
    name: String,
    words: String,
    n: u64,
    python: String,
}

impl Workload {
    /// The Python runs inside a function, where it is fastest.
    fn script(&self) -> String {
        let (imports, body): (Vec<_>, Vec<_>) =
            self.python.lines().partition(|it| it.starts_with("from "));
        let (imports, body) = (imports.join("\n"), body.join("\n "));
        format!(
            "{PAIRWISE}\n{imports}\ndef main(n):\n {body}\nmain({})",
            self.n
        )
    }
}

/// Prints a table for each set.
pub fn compare(report: &Report, cpython: &Path, pypy: Option<&Path>) -> io::Result<()> {
    for (set, lines) in SETS {
        let mut rows: Vec<Vec<f64>> = Vec::new();
        for line in lines.lines() {
            let workload: Workload = serde_json::from_str(line)?;
            let Workload { name, n, .. } = &workload;
            if !report.wants(&format!("golf {set} {name}")) {
                continue;
            }
            if rows.is_empty() {
                println!(
                    "| Task ({set}) | Antgolf | CPython | PyPy | Time to CPython's | Memory to CPython's | Time to PyPy's |"
                );
                println!("|---|---|---|---|---|---|---|");
            }
            let (ours, script) = (words(&workload.words, [&n.to_string()]), workload.script());
            let peers = [cpython].into_iter().chain(pypy);
            let peers = Vec::from_iter(peers.map(|it| Job::new(it, ["-c", &script])));
            let best = best_of(&Vec::from_iter([&ours].into_iter().chain(&peers)))?;
            let (ours, cpython, pypy) = (&best[0], &best[1], best.get(2));
            let are_alike = best.iter().all(|it| it.output_hash == ours.output_hash);
            assert!(are_alike, "{name}: the outputs differ");
            let mut ratios = ours.ratios(cpython).to_vec();
            ratios.extend(pypy.map(|it| ours.ratios(it)[0]));
            let pypy = pypy.map(ToString::to_string).unwrap_or_default();
            println!(
                "| {name}, n = {n} | {ours} | {cpython} | {pypy} |{}",
                cells(&ratios)
            );
            rows.push(ratios);
        }
        if let Some(first) = rows.first() {
            let columns = (0..first.len()).map(|place| rows.iter().map(move |row| row[place]));
            let mean = |product: f64| product.powf(1.0 / rows.len() as f64);
            let means = Vec::from_iter(columns.clone().map(|it| mean(it.product())));
            let worst = Vec::from_iter(columns.map(|it| it.fold(0.0, f64::max)));
            println!("| **geometric mean** | | | |{}", cells(&means));
            println!("| **worst** | | | |{}\n", cells(&worst));
        }
    }
    Ok(())
}

fn cells(ratios: &[f64]) -> String {
    ratios.iter().map(|it| format!(" {it:.2} |")).collect()
}
