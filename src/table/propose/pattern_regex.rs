//! Compiles `--pattern`, which is one case with holes for its cells.
//!
//! The pattern becomes a regular expression, so matching takes time in proportion to the table.

use std::ops::Range;

use regex_lite::Regex;

use crate::error::unknown;
use crate::table::options::unescaped;

const MAX_LENGTH: usize = 500;
const HOLES: [(&str, HoleKind); 3] = [
    ("input", HoleKind::Input),
    ("output", HoleKind::Output),
    ("_", HoleKind::Ignored),
];
const BLANK_LINES: &str = r"(?:\n$)*";

#[derive(Clone, Copy, PartialEq)]
pub enum HoleKind {
    Input,
    Output,
    Ignored,
}

#[derive(Clone, Copy)]
pub struct Hole {
    pub role: HoleKind,
    /// The hole may take several lines.
    pub is_tall: bool,
}

enum Part {
    Hole(Hole),
    Fixed(char),
    /// A run of this many spaces.
    Gap(usize),
}

pub struct Pattern {
    /// Matches whole lines, each with the line break before it. Group N is hole N, from 1.
    regex: Regex,
    pub holes: Vec<Hole>,
    pub is_one_line: bool,
    /// The match goes on into the next case, whose first line ends this one's last hole.
    looks_ahead: bool,
}

pub struct Match {
    pub whole: Range<usize>,
    pub holes: Vec<Range<usize>>,
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_LENGTH {
            return Err(format!("more than {MAX_LENGTH} bytes"));
        }
        let text = unescaped(text);
        let lines = text.trim_start_matches('\n').lines().map(parts);
        let lines: Vec<Vec<Part>> = lines.collect::<Result<_, _>>()?;
        let hole = |part: &Part| match part {
            Part::Hole(hole) => Some(*hole),
            _ => None,
        };
        let holes: Vec<Hole> = lines.iter().flatten().filter_map(hole).collect();
        if holes
            .iter()
            .filter(|it| it.role == HoleKind::Output)
            .count()
            != 1
        {
            return Err("expected one {output}; write {_} for what is to be left out".to_owned());
        }
        let last = lines.last().and_then(|line| line.last());
        // The next case is recognised by its first line, up to any tall hole.
        let opening = lines[0].split_inclusive(is_tall).next().unwrap_or_default();
        let looks_ahead = last.is_some_and(is_tall) && has_fixed(opening);
        let mut source = "(?m)".to_owned();
        for (index, line) in lines.iter().enumerate() {
            let above = index.checked_sub(1).map(|above| &lines[above]);
            let below = lines[index + 1..].iter().find(|line| !line.is_empty());
            let is_fenced = below.map_or(looks_ahead, |line| has_fixed(line));
            let is_label = |line: &[Part]| matches!(line.last(), Some(Part::Fixed(_)));
            if above.is_some_and(|above| is_label(above) || has_fixed(line)) {
                source += BLANK_LINES;
            }
            let own = line_source(line, index == 0, is_fenced);
            // The table's end stands for a closing rule or blank line.
            if below.is_none() && !line.iter().any(|it| hole(it).is_some()) {
                source += &format!(r"(?:{own}|{BLANK_LINES}\z)");
            } else {
                source += &own;
            }
        }
        if looks_ahead {
            source += &format!(r"(?:{}|\z)", line_source(opening, true, true));
        }
        Ok(Self {
            regex: Regex::new(&source).map_err(|error| error.to_string())?,
            is_one_line: lines.len() == 1 && !holes.iter().any(|hole| hole.is_tall),
            holes,
            looks_ahead,
        })
    }

    /// The cases in a text each of whose lines starts with a line break.
    pub fn find_all(&self, text: &str) -> Vec<Match> {
        let mut found = Vec::new();
        let mut from = 0;
        while let Some(groups) = self.regex.captures_at(text, from) {
            let mut ranges = groups.iter().map(|it| it.map_or(0..0, |it| it.range()));
            let mut whole = ranges.next().unwrap_or_default();
            let holes: Vec<Range<usize>> = ranges.take(self.holes.len()).collect();
            if self.looks_ahead {
                whole.end = holes.last().map_or(whole.end, |hole| hole.end);
            }
            from = whole.end;
            if !text[whole.clone()].trim().is_empty() {
                found.push(Match { whole, holes });
            } else if let Some(next) = text[from..].find('\n') {
                from += next + 1;
            } else {
                break;
            }
        }
        found
    }
}

fn parts(line: &str) -> Result<Vec<Part>, String> {
    let mut parts = Vec::new();
    let mut rest = line.trim_matches(' ');
    while let Some(first) = rest.chars().next() {
        let braced = rest.strip_prefix('{').and_then(|it| it.split_once('}'));
        let is_letter = |it: char| it.is_alphanumeric() || "_.".contains(it);
        let is_name = |name: &str| !name.is_empty() && name.chars().all(is_letter);
        let (part, after) = match braced.filter(|(name, _)| is_name(name)) {
            Some((name, after)) => {
                let bare = name.strip_suffix("...").unwrap_or(name);
                let Some(&(_, role)) = HOLES.iter().find(|hole| hole.0 == bare) else {
                    return Err(unknown("hole", name, &HOLES.map(|it| it.0)));
                };
                let is_tall = bare != name;
                (Part::Hole(Hole { role, is_tall }), after)
            }
            None if first == ' ' => {
                let after = rest.trim_start_matches(' ');
                (Part::Gap(rest.len() - after.len()), after)
            }
            None => (Part::Fixed(first), &rest[first.len_utf8()..]),
        };
        if let (Some(Part::Hole(_)), Part::Hole(_)) = (parts.last(), &part) {
            return Err("two holes need something between them".to_owned());
        }
        parts.push(part);
        rest = after;
    }
    Ok(parts)
}

fn has_fixed(line: &[Part]) -> bool {
    line.iter().any(|part| matches!(part, Part::Fixed(_)))
}

fn is_tall(part: &Part) -> bool {
    matches!(part, Part::Hole(hole) if hole.is_tall)
}

/// Returns the regular expression for one line. If `is_fenced`, a tall hole runs up to the fixed
/// text that comes next, and otherwise up to a blank line.
fn line_source(line: &[Part], is_first: bool, is_fenced: bool) -> String {
    match line {
        [] => return r"(?:\n$)+".to_owned(),
        [only] if is_tall(only) => {
            return match (is_first, is_fenced) {
                (true, true) => r"((?:\n.+)+?)$",
                (true, false) => r"((?:\n.+)+)$",
                (false, true) => r"((?s:\n.*?)??)$",
                (false, false) => r"((?:\n.+)*)$",
            }
            .to_owned();
        }
        _ => {}
    }
    let mut source = r"\n *".to_owned();
    for (index, part) in line.iter().enumerate() {
        let (before, after) = (&line[..index], &line[index + 1..]);
        match part {
            Part::Fixed(character) => source += &regex_lite::escape(&character.to_string()),
            Part::Gap(width) => {
                let is_fixed = |part: Option<&Part>| matches!(part, Some(Part::Fixed(_)));
                let is_optional = matches!(after, [Part::Hole(it)] if it.role == HoleKind::Ignored);
                source += if *width > 1 {
                    r"(?:[ \t]{2,}|\t"
                } else {
                    r"(?:[ \t]+"
                };
                source += if is_fixed(after.first()) { "|^" } else { "" };
                source += if is_fixed(before.last()) || is_optional {
                    "|$)"
                } else {
                    ")"
                };
            }
            Part::Hole(hole) if hole.is_tall && after.is_empty() && !is_fenced => {
                source += r"(.*(?:\n.+)*)";
            }
            Part::Hole(hole) if hole.is_tall && before.is_empty() => source += r"(.*?(?:\n.+?)*?)",
            Part::Hole(hole) if hole.is_tall => source += "((?s:.*?))",
            // With only spaces to go by, a missing cell would shift the others.
            Part::Hole(hole) if !has_fixed(line) && hole.role != HoleKind::Ignored => {
                source += r"(\S.*?)";
            }
            Part::Hole(_) => source += "(.*?)",
        }
    }
    source + "$"
}
