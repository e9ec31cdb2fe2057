//! The bytes of entries, counted without running them.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::style::pad;
use super::text::printable;

#[derive(Default, Serialize)]
pub struct ScoreRow {
    pub entry: String,
    pub language: Option<String>,
    pub bytes: Option<usize>,
    pub score: Option<usize>,
    pub claimed: Option<crate::challenge::Claim>,
    /// The entry is not counted, so its size is only what its author claims.
    pub claim_only: bool,
    /// Why there is no score.
    pub error: Option<String>,
    /// White space at the end counts, and the author may not know that it is there.
    #[serde(skip)]
    pub ends_in_white_space: bool,
}

pub fn listing(scores: &[ScoreRow]) -> String {
    let row = |scored: &ScoreRow| {
        let score = scored
            .score
            .map_or("-".to_owned(), |score| score.to_string());
        let language = scored.language.clone().unwrap_or_default();
        [score, scored.entry.clone(), language, remark(scored)].map(|it| printable(&it))
    };
    let heading = ["score", "entry", "language", ""].map(str::to_owned);
    let rows: Vec<[String; 4]> = [heading]
        .into_iter()
        .chain(scores.iter().map(row))
        .collect();
    let [first, second, third] =
        [0, 1, 2].map(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0));
    let line = |[score, entry, language, remark]: &[String; 4]| {
        let (entry, language) = (pad(entry, second), pad(language, third));
        format!("{score:>first$}  {entry}  {language}  {remark}")
            .trim_end()
            .to_owned()
            + "\n"
    };
    rows.iter().map(line).collect()
}

fn remark(scored: &ScoreRow) -> String {
    let (Some(bytes), Some(score)) = (scored.bytes, scored.score) else {
        let claim = scored.claimed.map(|claimed| format!(", claimed {claimed}"));
        let uncounted = || format!("not counted{}", claim.unwrap_or_default());
        return scored.error.clone().unwrap_or_else(uncounted);
    };
    let penalty = (score > bytes).then(|| format!("{bytes} + {} penalty", score - bytes));
    let claim = scored.claimed.filter(|&claimed| claimed != score);
    let space = scored
        .ends_in_white_space
        .then(|| "ends in white space".to_owned());
    let remarks = [
        penalty,
        claim.map(|claimed| format!("claimed {claimed}")),
        space,
    ];
    remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
