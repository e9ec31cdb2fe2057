//! A contest of ten times the authors must cost at most twelve times as much.

use std::path::Path;
use std::{fs, io};

use super::measure::{Job, Report};

const CHALLENGES: usize = 10;

pub fn scale(report: &Report, antgolf: &str, scratch: &Path) -> io::Result<()> {
    let write = |path: String, content: String| {
        let path = scratch.join(path);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, content)
    };
    for step in 1..=CHALLENGES {
        let table = |from: usize| (from..from + 10).map(move |n| format!("{n} -> {}\n", n + step));
        let folder = format!("challenges/add-{step}");
        write(format!("{folder}/cases.txt"), table(1).collect())?;
        write(format!("{folder}/hidden.txt"), table(100).collect())?;
        write(
            format!("{folder}/challenge.toml"),
            "hidden = 'hidden.txt'".into(),
        )?;
    }
    // Each author has a function to fit in the sandbox, a wrong entry, and eight right ones.
    let contest = |authors: usize| {
        for author in 0..authors {
            for step in 1..=CHALLENGES {
                let (extension, code) = match (author + step) % CHALLENGES {
                    0 => ("py", format!("lambda n:n+{step}")),
                    1 => ("antw", format!("{step} sub")),
                    _ => ("antw", format!("{author} pop {step} add")),
                };
                write(format!("{authors}/{author}/add_{step}.{extension}"), code)?;
            }
        }
        let folders = ["challenges".into(), authors.to_string()].map(|it| scratch.join(it));
        let [challenges, submissions] = folders.map(|it| it.to_string_lossy().into_owned());
        let arguments = ["contest", &challenges, &submissions, "--html", "--strict"];
        Ok::<_, io::Error>(Job::new(antgolf, arguments))
    };
    let name = "contest, 10× 20 authors on 10 challenges";
    report.scale_within(12.0, name, &contest(200)?, &contest(20)?)
}
