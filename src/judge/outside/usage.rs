//! What a process and its descendants use, from /proc. Without /proc it reads as nothing.
//!
//! Resource limits alone would not do: they hold for each process and not for their sum, miss
//! shared mappings, and leave no word of why a program failed.

use std::fs;

use crate::judge::limits::{CaseLimits, Limit};

/// Processes and threads together. Java and PowerShell each start a few dozen.
pub const MAX_TASKS: usize = 128;

pub struct Usage {
    processes: Vec<String>,
    tasks: usize,
}

impl Usage {
    pub fn of(leader: u32) -> Self {
        let mut usage = Self {
            processes: Vec::new(),
            tasks: 0,
        };
        let mut waiting = vec![leader.to_string()];
        while let Some(process) = waiting.pop().filter(|_| usage.tasks <= MAX_TASKS) {
            let tasks = fs::read_dir(format!("/proc/{process}/task"));
            for task in tasks.into_iter().flatten().flatten() {
                let children = fs::read_to_string(task.path().join("children")).unwrap_or_default();
                waiting.extend(children.split_whitespace().map(str::to_owned));
                usage.tasks += 1;
            }
            usage.processes.push(process);
        }
        usage
    }

    pub fn excess(&self, limits: &CaseLimits) -> Option<Limit> {
        if self.tasks > MAX_TASKS {
            return Some(Limit::Processes);
        }
        let resident = |process: &String| bytes(process, "status", &["RssAnon:", "RssShmem:"]);
        // Slower to read, but counts once the pages that forked processes share.
        let share = |process: &String| {
            bytes(process, "smaps_rollup", &["Pss_Anon:", "Pss_Shmem:"])
                .or_else(|| resident(process))
        };
        let is_over = |measure: &dyn Fn(&String) -> Option<usize>| {
            self.processes.iter().filter_map(measure).sum::<usize>() > limits.memory
        };
        (is_over(&resident) && is_over(&share)).then_some(Limit::Memory)
    }
}

/// The sum of some `Key: 12 kB` lines.
fn bytes(process: &str, file: &str, keys: &[&str]) -> Option<usize> {
    let text = fs::read_to_string(format!("/proc/{process}/{file}")).ok()?;
    let kibibytes = |key: &&str| {
        let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
        rest.split_whitespace().next()?.parse::<usize>().ok()
    };
    let total: Option<usize> = keys.iter().map(kibibytes).sum();
    Some(total?.saturating_mul(1024))
}
