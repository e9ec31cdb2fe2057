//! A contest in a temporary folder: challenges under `c`, and submissions under `s`.

use serde_json::Value;

use crate::common::Ran;
use crate::support::{Scratch, run};

pub const FORMS: [&[&str]; 5] = [&[], &["--json"], &["--markdown"], &["--html"], &["--csv"]];

/// One challenge, to double a number, with three public cases and two hidden ones.
pub fn doubling() -> Scratch {
    Scratch::empty()
        .file("c/double/cases.txt", "1 -> 2\n2 -> 4\n5 -> 10\n")
        .file("c/double/secret.txt", "7001 -> 14002\n7003 -> 14006\n")
        .file("c/double/challenge.toml", "hidden = 'secret.txt'")
}

impl Scratch {
    pub fn run(&self, args: &[&str]) -> Ran {
        run(self.antgolf(args))
    }

    pub fn contest(&self, flags: &[&str]) -> Ran {
        self.run(&[&["contest", "c", "s"], flags].concat())
    }

    pub fn results(&self, flags: &[&str]) -> Results {
        let ran = self.contest(&[flags, &["--json"]].concat());
        assert_eq!(ran.status, 0, "{}", ran.err);
        Results(ran.json())
    }
}

pub struct Results(pub Value);

impl Results {
    pub fn standing(&self, author: &str) -> &Value {
        let mut rows = self.0["standings"].as_array().unwrap().iter();
        rows.find(|it| it["author"] == author).unwrap()
    }

    /// By its path from the folder of submissions.
    pub fn entry(&self, path: &str) -> &Value {
        let challenges = self.0["challenges"].as_array().unwrap().iter();
        let mut entries = challenges.flat_map(|it| it["entries"].as_array().unwrap());
        let found = entries.find(|it| it["path"] == path);
        found.unwrap_or_else(|| panic!("no {path} in {:#}", self.0))
    }

    #[track_caller]
    pub fn assert_is(&self, path: &str, status: &str, text: &str) {
        let entry = self.entry(path);
        let has_text = entry.to_string().contains(text);
        assert!(entry["status"] == status && has_text, "{entry:#}");
    }
}
