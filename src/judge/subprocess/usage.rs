//! What a process and its descendants use, from /proc. Without /proc it reads as nothing.
//!
//! Resource limits alone would not do: they hold for each process and not for their sum, miss
//! shared mappings, and leave no word of why a program failed.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use itertools::Itertools;

use crate::judge::limits::StopReason;

/// Processes and threads together. Some virtual machines start a few dozen.
pub const MAX_TASKS: usize = 128;

/// Processor times, added up over the threads that are alive.
#[derive(Clone, Copy, Default)]
pub struct Times {
    pub ran: Duration,
    /// Ready to run, while the processors were busy.
    pub waited: Duration,
}

pub struct Usage {
    /// The folders of each process's threads.
    processes: Vec<Vec<PathBuf>>,
    tasks: usize,
}

impl Usage {
    pub fn of(leader: u32) -> Self {
        static LISTS_CHILDREN: LazyLock<bool> =
            LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
        Self::walk(leader, (!*LISTS_CHILDREN).then(children_by_parent))
    }

    fn walk(leader: u32, mut known: Option<HashMap<String, Vec<String>>>) -> Self {
        let mut usage = Self {
            processes: Vec::new(),
            tasks: 0,
        };
        let mut waiting = vec![leader.to_string()];
        while let Some(process) = waiting.pop().filter(|_| usage.tasks <= MAX_TASKS) {
            let tasks = fs::read_dir(format!("/proc/{process}/task"))
                .into_iter()
                .flatten()
                .flatten();
            let tasks: Vec<PathBuf> = tasks.map(|task| task.path()).collect();
            match &mut known {
                Some(known) => waiting.extend(known.remove(&process).unwrap_or_default()),
                None => {
                    for task in &tasks {
                        let children =
                            fs::read_to_string(task.join("children")).unwrap_or_default();
                        waiting.extend(children.split_whitespace().map(str::to_owned));
                    }
                }
            }
            usage.tasks += tasks.len();
            usage.processes.push(tasks);
        }
        usage
    }

    pub fn times(&self) -> Times {
        let mut times = Times::default();
        for thread in self.processes.iter().flatten() {
            let line = fs::read_to_string(thread.join("schedstat")).unwrap_or_default();
            let mut numbers = line
                .split(' ')
                .flat_map(str::parse)
                .map(Duration::from_nanos);
            times.ran += numbers.next().unwrap_or_default();
            times.waited += numbers.next().unwrap_or_default();
        }
        times
    }

    pub fn excess(&self, memory: usize) -> Option<StopReason> {
        if self.tasks > MAX_TASKS {
            return Some(StopReason::Processes);
        }
        let resident =
            |process: &Vec<PathBuf>| bytes(process, "status", &["RssAnon:", "RssShmem:"]);
        // This is slower to read, but counts only once the pages that forked processes share.
        let share = |process: &Vec<PathBuf>| {
            bytes(process, "smaps_rollup", &["Pss_Anon:", "Pss_Shmem:"])
                .or_else(|| resident(process))
        };
        let is_over = |measure: &dyn Fn(&Vec<PathBuf>) -> Option<usize>| {
            self.processes.iter().filter_map(measure).sum::<usize>() > memory
        };
        (is_over(&resident) && is_over(&share) || self.is_over_with_files(memory))
            .then_some(StopReason::Memory)
    }

    /// A file in memory counts towards no process unless it is mapped. So here such files are
    /// counted in place of the shared pages.
    fn is_over_with_files(&self, memory: usize) -> bool {
        let files = self.processes.iter().flat_map(|it| memory_files(it));
        let in_files: u64 = files.unique_by(|(inode, _)| *inode).map(|it| it.1).sum();
        let own = self.processes.iter();
        let own = own.filter_map(|process| bytes(process, "smaps_rollup", &["Pss_Anon:"]));
        in_files > 0 && in_files + own.sum::<usize>() as u64 > memory as u64
    }
}

/// The inode and the bytes of each file from `memfd_create` that a process has open.
#[cfg(unix)]
fn memory_files(threads: &[PathBuf]) -> impl Iterator<Item = (u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    const BLOCK: u64 = 512;
    // The first thread lists no files once it has ended.
    let mut lists =
        (threads.iter().flat_map(|it| fs::read_dir(it.join("fd")))).map(Iterator::peekable);
    let open = lists.find_map(|mut list| list.peek().is_some().then_some(list));
    open.into_iter().flatten().filter_map(|descriptor| {
        let path = descriptor.ok()?.path();
        let is_in_memory = path
            .read_link()
            .ok()?
            .to_string_lossy()
            .starts_with("/memfd:");
        let file = is_in_memory.then(|| path.metadata())?.ok()?;
        Some((file.ino(), file.blocks() * BLOCK))
    })
}

#[cfg(not(unix))]
fn memory_files(_: &[PathBuf]) -> impl Iterator<Item = (u64, u64)> {
    std::iter::empty()
}

/// Finds every process's children, for a kernel that does not list them.
fn children_by_parent() -> HashMap<String, Vec<String>> {
    let family = |process: fs::DirEntry| {
        let line = fs::read(process.path().join("stat")).ok()?;
        // A process chooses its own name, which may have brackets and spaces in it.
        let after_name = line.rsplit(|&byte| byte == b')').next()?;
        let parent = str::from_utf8(after_name)
            .ok()?
            .split_whitespace()
            .nth(1)?
            .to_owned();
        Some((parent, process.file_name().into_string().ok()?))
    };
    fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(family)
        .into_group_map()
}

/// Adds up some `Key: 12 kB` lines from the first thread that has them. A thread that has ended has
/// none.
fn bytes(threads: &[PathBuf], file: &str, keys: &[&str]) -> Option<usize> {
    threads.iter().find_map(|thread| {
        // The thread's name is in there too, and need not be UTF-8.
        let text = fs::read(thread.join(file)).ok()?;
        let text = String::from_utf8_lossy(&text);
        let kibibytes = |key: &&str| {
            let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
            rest.split_whitespace().next()?.parse::<usize>().ok()
        };
        let total: Option<usize> = keys.iter().map(kibibytes).sum();
        Some(total?.saturating_mul(1024))
    })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::Read;
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn children_are_found_without_the_kernels_list() {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", "(echo; read line); :"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut shell = shell.spawn().unwrap();
        shell.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let found = Usage::walk(shell.id(), Some(children_by_parent()))
            .processes
            .len();
        shell.wait().unwrap();
        assert_eq!(found, 2);
    }
}
