//! Runs processes, and prints a Markdown table of how they compare.

use std::ffi::OsString;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

const MOST_ROUNDS: usize = 7;
const PATIENCE: Duration = Duration::from_secs(8);

pub struct Job {
    program: OsString,
    arguments: Vec<String>,
    input: Option<PathBuf>,
    times: usize,
    status: i32,
}

struct Measure {
    seconds: f64,
    peak_bytes: u64,
    output_hash: u64,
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

fn ratios([ours, peer]: &[Measure; 2]) -> [f64; 2] {
    [
        ours.seconds / peer.seconds,
        ours.peak_bytes as f64 / peer.peak_bytes as f64,
    ]
}

pub struct Report {
    filter: Option<String>,
}

impl Report {
    pub fn start(filter: Option<String>) -> Self {
        println!(
            "| Task | Antgolf | Peer | Peer's | Time ratio | Memory ratio |\n|---|---|---|---|---|---|"
        );
        Self { filter }
    }

    pub fn wants(&self, name: &str) -> bool {
        self.filter
            .as_ref()
            .is_none_or(|filter| name.contains(filter))
    }

    /// For two jobs that must print the same. Gives the ratios of time and of memory.
    pub fn compare(
        &self,
        name: &str,
        ours: &Job,
        peer_name: &str,
        peer: &Job,
    ) -> io::Result<Option<[f64; 2]>> {
        let best = self.row(name, ours, peer_name, peer)?;
        assert!(
            best.as_ref()
                .is_none_or(|[a, b]| a.output_hash == b.output_hash),
            "{name}: the outputs differ"
        );
        Ok(best.as_ref().map(ratios))
    }

    /// The geometric mean and the worst of some rows' ratios.
    pub fn summarise(&self, name: &str, rows: &[[f64; 2]]) {
        let column = |place: usize| rows.iter().map(move |row| row[place]);
        let [time, memory] =
            [0, 1].map(|it| column(it).product::<f64>().powf(1.0 / rows.len() as f64));
        let [worst_time, worst_memory] = [0, 1].map(|it| column(it).fold(0.0, f64::max));
        if rows.len() > 1 {
            println!("| **{name}: geometric mean** | | | | **{time:.2}** | **{memory:.2}** |");
            println!("| **{name}: worst** | | | | **{worst_time:.2}** | **{worst_memory:.2}** |");
        }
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
        let is_within = best.iter().flat_map(ratios).all(|ratio| ratio <= most);
        assert!(is_within, "{name}: over {most} times the cost");
        Ok(())
    }

    /// The two take turns, so that a busy moment slows both, and each keeps its best time.
    fn row(
        &self,
        name: &str,
        ours: &Job,
        peer_name: &str,
        peer: &Job,
    ) -> io::Result<Option<[Measure; 2]>> {
        if !self.wants(name) {
            return Ok(None);
        }
        let start = Instant::now();
        let mut best = [ours.run()?, peer.run()?];
        for _ in (1..MOST_ROUNDS).take_while(|_| start.elapsed() < PATIENCE) {
            for (best, job) in best.iter_mut().zip([ours, peer]) {
                best.seconds = best.seconds.min(job.run()?.seconds);
            }
        }
        let [a, b] = &best;
        let shown =
            |it: &Measure| format!("{:.0} ms, {} MiB", it.seconds * 1e3, it.peak_bytes >> 20);
        let [time, memory] = ratios(&best);
        let places = if time < 0.01 { 4 } else { 2 };
        println!(
            "| {name} | {} | {peer_name} | {} | {time:.places$} | {memory:.2} |",
            shown(a),
            shown(b)
        );
        Ok(Some(best))
    }
}
