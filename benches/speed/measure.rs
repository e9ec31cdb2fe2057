//! Runs processes, and prints a Markdown table of how they compare.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

pub const ANTGOLF: &str = env!("CARGO_BIN_EXE_antgolf");
const MOST_ROUNDS: usize = 7;
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Job {
    program: OsString,
    arguments: Vec<String>,
    input: Option<PathBuf>,
    times: usize,
    status: i32,
}

pub fn words<const N: usize>(program: &str, inputs: [&str; N]) -> Job {
    Job::new(ANTGOLF, ["run", "-w", program].into_iter().chain(inputs))
}

pub struct Measure {
    seconds: f64,
    peak_bytes: u64,
    pub output_hash: u64,
}

impl Measure {
    /// Of time and of memory.
    pub fn ratios(&self, peer: &Self) -> [f64; 2] {
        [
            self.seconds / peer.seconds,
            self.peak_bytes as f64 / peer.peak_bytes as f64,
        ]
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{:.0} ms, {} MiB",
            self.seconds * 1e3,
            self.peak_bytes >> 20
        )
    }
}

impl Job {
    pub fn new<'a>(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self {
            program: program.into(),
            arguments: arguments.into_iter().map(String::from).collect(),
            input: None,
            times: 1,
            status: 0,
        }
    }

    pub fn reading(self, input: &Path) -> Self {
        Self {
            input: Some(input.into()),
            ..self
        }
    }

    pub fn repeated(self, times: usize) -> Self {
        Self { times, ..self }
    }

    pub fn ending_with(self, status: i32) -> Self {
        Self { status, ..self }
    }

    fn run(&self) -> io::Result<Measure> {
        let (mut output, mut peak_bytes) = (tempfile::tempfile()?, 0);
        let start = Instant::now();
        for _ in 0..self.times {
            let input = self.input.as_ref().map(File::open).transpose()?;
            let mut command = Command::new(&self.program);
            command.args(&self.arguments).stdout(output.try_clone()?);
            let used = command
                .stdin(input.map_or(Stdio::null(), Stdio::from))
                .spawn()?
                .wait4()?;
            let status = used.status.code();
            assert_eq!(status, Some(self.status), "{:?}", self.arguments);
            peak_bytes = peak_bytes.max(used.rusage.maxrss);
        }
        let seconds = start.elapsed().as_secs_f64();
        // In pieces, as a child's peak memory starts from this process's.
        let (mut hasher, mut piece) = (DefaultHasher::new(), [0; 1 << 16]);
        output.rewind()?;
        while let length @ 1.. = output.read(&mut piece)? {
            hasher.write(&piece[..length]);
        }
        Ok(Measure {
            seconds,
            peak_bytes,
            output_hash: hasher.finish(),
        })
    }
}

/// The jobs take turns, so that a busy moment slows them all, and each keeps its best time.
pub fn best_of(jobs: &[&Job]) -> io::Result<Vec<Measure>> {
    let start = Instant::now();
    let mut best = jobs
        .iter()
        .map(|job| job.run())
        .collect::<io::Result<Vec<_>>>()?;
    for _ in (1..MOST_ROUNDS).take_while(|_| start.elapsed() < PATIENCE) {
        for (best, job) in best.iter_mut().zip(jobs) {
            best.seconds = best.seconds.min(job.run()?.seconds);
        }
    }
    Ok(best)
}

pub struct Report {
    filter: Option<String>,
}

impl Report {
    pub fn new(filter: Option<String>) -> Self {
        Self { filter }
    }

    pub fn wants(&self, name: &str) -> bool {
        self.filter
            .as_ref()
            .is_none_or(|filter| name.contains(filter))
    }

    /// For two jobs that must print the same.
    pub fn compare(&self, name: &str, ours: &Job, peer_name: &str, peer: &Job) -> io::Result<()> {
        let best = self.row(name, ours, peer_name, peer)?;
        let are_alike = best.is_none_or(|best| best[0].output_hash == best[1].output_hash);
        assert!(are_alike, "{name}: the outputs differ");
        Ok(())
    }

    pub fn contrast(&self, name: &str, ours: &Job, peer_name: &str, peer: &Job) -> io::Result<()> {
        self.row(name, ours, peer_name, peer).map(drop)
    }

    pub fn scale(&self, name: &str, large: &Job, small: &Job) -> io::Result<()> {
        self.contrast(name, large, "itself at 1×", small)
    }

    /// Fails if the large job takes over `most` times the time or the memory.
    pub fn scale_within(&self, most: f64, name: &str, large: &Job, small: &Job) -> io::Result<()> {
        let best = self.row(name, large, "itself at 1×", small)?;
        let is_within = |best: &Vec<Measure>| best[0].ratios(&best[1]).iter().all(|&it| it <= most);
        assert!(
            best.iter().all(is_within),
            "{name}: over {most} times the cost"
        );
        Ok(())
    }

    /// The best of each, unless the row is not wanted.
    fn row(
        &self,
        name: &str,
        ours: &Job,
        peer_name: &str,
        peer: &Job,
    ) -> io::Result<Option<Vec<Measure>>> {
        if !self.wants(name) {
            return Ok(None);
        }
        let best = best_of(&[ours, peer])?;
        let (ours, peer) = (&best[0], &best[1]);
        let [time, memory] = ours.ratios(peer);
        let places = if time < 0.01 { 4 } else { 2 };
        println!("| {name} | {ours} | {peer_name} | {peer} | {time:.places$} | {memory:.2} |");
        Ok(Some(best))
    }
}
