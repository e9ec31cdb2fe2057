//! What the reader passed over, and what it is unsure of.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use itertools::Itertools;
use serde::{Serialize, Serializer};
use strum::{EnumMessage, IntoStaticStr};

/// A line with text on it that is part of no case.
#[derive(Clone, Debug, Serialize)]
pub struct SkippedLine {
    pub line: usize,
    pub why: Skip,
    pub text: String,
}

/// Why a line is part of no case.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::Display, IntoStaticStr)]
#[serde(into = "&str")]
#[strum(serialize_all = "lowercase")]
pub enum Skip {
    #[strum(to_string = "code fence")]
    Fence,
    #[strum(to_string = "outside the code fence")]
    OutsideFence,
    Comment,
    Footnote,
    Note,
    Text,
    Heading,
    Header,
    #[strum(to_string = "above the header")]
    AboveHeader,
    Rule,
    Ellipsis,
    Punctuation,
    #[strum(to_string = "empty row")]
    EmptyRow,
    #[strum(to_string = "fits no case")]
    NoCase,
    #[strum(to_string = "no output is asked for")]
    NoOutput,
    #[strum(to_string = "before the first case")]
    BeforeFirstCase,
    #[strum(to_string = "outside the chosen lines")]
    OutsideRange,
    #[strum(to_string = "rest of the question")]
    RestOfQuestion,
}

/// A reading that may be wrong. Shown as `line N: message`.
#[derive(Clone, Debug)]
pub struct Warning {
    pub line: usize,
    pub message: String,
}

impl Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.message)
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

/// The cause of a warning. No message names an option, because `warnings` adds one only after
/// trying it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumMessage)]
pub enum Doubt {
    #[strum(message = "skipped, though it may belong to a case; mend it, or start it with `# `")]
    Skipped,
    #[strum(message = "a line of the question that looks like a case was left out")]
    LeftOut,
    #[strum(message = "no heading says that these lines are the question's cases")]
    Unannounced,
    #[strum(message = "skipped as a comment; if it is a case, put its input in quotes")]
    CommentedOut,
    #[strum(
        message = "part of this case was dropped as a note; quotes around a cell keep it whole"
    )]
    Dropped,
    #[strum(message = "this cell is unlike the others in its column; mend it, or put it in quotes")]
    Unlike,
    #[strum(message = "this cell holds a separator or a note; if that is data, put it in quotes")]
    Leftover,
    #[strum(message = "this cell starts as a list or a string but is none, so it was read as text")]
    Broken,
    #[strum(message = "this cell looks abbreviated or described, and was read as it stands")]
    Described,
    #[strum(message = "this cell goes on past a blank line or a line of prose")]
    RunsOn,
    #[strum(message = "lines with no separator were read as part of this case")]
    Joined,
    #[strum(message = "this output holds several values, and was read as one text")]
    Several,
    #[strum(message = "this output was read as alternatives; quotes around it keep it whole")]
    Alternatives,
    #[strum(message = "this input was read as several; quotes around it keep it whole")]
    Parted,
    #[strum(message = "this input may be several, and was read as one")]
    Whole,
    #[strum(message = "no header says which column is the output, so the last was taken")]
    Columns,
    #[strum(message = "this case and the first differ in their number of inputs")]
    Count,
    #[strum(
        message = "this cell has an escape that is not known here, which was read as it stands"
    )]
    Escape,
    #[strum(
        message = "a comma between digits was not read as a decimal point; write a point there"
    )]
    DecimalComma,
    #[strum(message = "the spaces before this input were dropped; to keep them, put it in quotes")]
    Indented,
    #[strum(message = "this case holds an invisible character or a full-width digit")]
    Unseen,
    #[strum(
        message = "curly quotes were read as straight ones; straight ones around the cell keep them"
    )]
    CurlyQuotes,
    #[strum(message = "a non-breaking space was read as a plain one; JSON Lines would keep it")]
    HardSpace,
    #[strum(message = "keys other than `input` and `output` were ignored; call a remark `comment`")]
    Keys,
    #[strum(
        message = "an earlier case has the same input and another output; if either will do, write `A or B`"
    )]
    Contradiction,
    #[strum(message = "a second table starts here, and gives other outputs for the same inputs")]
    SecondTable,
    #[strum(
        message = "every output is its input's number written another way, so reading the number does the task"
    )]
    SameNumber,
    #[strum(message = "this output is approximate, and no tolerance is set")]
    Approximate,
    #[strum(message = "this output passes without its final zeros too")]
    FinalZeros,
    #[strum(
        message = "a tolerance of 1 or more lets far-off outputs pass; a millionth is written 1e-6"
    )]
    WideTolerance,
}

#[derive(Clone, Default)]
pub struct Notes {
    pub skipped: Vec<SkippedLine>,
    /// The lines on which each doubt arose, so that a long table gets only one warning for it.
    pub doubts: BTreeMap<Doubt, Vec<usize>>,
}

impl Notes {
    pub fn skip(&mut self, line: usize, text: &str, why: Skip) {
        let text = text.trim().to_owned();
        if !text.is_empty() {
            self.skipped.push(SkippedLine { line, why, text });
        }
    }

    pub fn doubt(&mut self, line: usize, doubt: Doubt) {
        self.doubts.entry(doubt).or_default().push(line);
    }
}

impl Doubt {
    /// Makes one warning for all the lines, of which there must be at least one.
    pub fn warning(self, lines: &[usize]) -> Warning {
        const LISTED: usize = 8;
        let lines = lines.iter().sorted().dedup().collect_vec();
        let listed = lines[1..].iter().take(LISTED).join(", ");
        let others = match lines.len() - 1 {
            0 => String::new(),
            1 => format!(" (also line {listed})"),
            2..=LISTED => format!(" (also lines {listed})"),
            count => format!(" (also lines {listed} and {} more)", count - LISTED),
        };
        Warning {
            line: *lines[0],
            message: self.get_message().unwrap_or_default().to_owned() + &others,
        }
    }
}
