//! Answers the playground's questions, in JSON. `web/src/core/protocol.ts` has their types.
//!
//! Each request holds all that its answer depends on, so the page may restart a worker at any time.

mod cube;
mod display;
mod editing;
mod golfing;
mod offsets;
mod problems;
mod running;
mod setup;
mod stepping;
mod verdicts;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use strum::VariantNames;

use super::session::{Session, SourceText, without_place};
use crate::challenge::calling::{OutputFormat, Spare, Terms};
use crate::table::{Compare, Kind, Layout, Spaces};
use setup::{PageResult, ProgressListener};

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    #[default]
    About,
    Analyse,
    Paste,
    Insert,
    Complete,
    Hover,
    Commands,
    Run,
    Explain,
    Judge,
    Example,
    Cube,
    Path,
    Scramble,
    Golf,
    Link,
    Open,
    Post,
}

/// Each question reads its own few fields. A tagged enum would lose the numbers, which serde_json
/// holds as text here.
#[derive(Default, Deserialize)]
#[serde(default)]
struct PageRequest {
    ask: Question,
    source: SourceText,
    session: Session,
    effort: golfing::Effort,
    code: String,
    cursor: usize,
    from: usize,
    to: usize,
    pass: Option<u64>,
    query: String,
    seed: u64,
    runs: bool,
    size: usize,
    moves: String,
    path: String,
    site: String,
    fragment: String,
}

/// Gives `{"answer": …}` or `{"error": MESSAGE}`. A long run or a search tells `progress` how far
/// it is, and a search stops when `progress` returns false.
pub fn playground(request: &str, progress: ProgressListener) -> String {
    reply(request, progress, golfing::golf)
}

/// As [`playground`], but the search is left out, and so need not be downloaded.
pub fn playground_without_search(request: &str, progress: ProgressListener) -> String {
    reply(request, progress, |_, _, _| {
        Err("this engine cannot search".into())
    })
}

type SearchFn = fn(&Session, &golfing::Effort, ProgressListener) -> PageResult;

fn reply(request: &str, progress: ProgressListener, golf: SearchFn) -> String {
    let request = serde_json::from_str(request).map_err(|error| without_place(&error).into());
    match request.and_then(|request| answer(&request, progress, golf)) {
        Ok(answer) => json!({ "answer": answer }),
        Err(error) => json!({ "error": error.to_string() }),
    }
    .to_string()
}

fn answer(request: &PageRequest, progress: ProgressListener, golf: SearchFn) -> PageResult {
    let PageRequest {
        source,
        session,
        from,
        to,
        ..
    } = request;
    Ok(match request.ask {
        Question::About => about(),
        Question::Analyse => editing::analyse(source),
        Question::Paste => json!(editing::paste(source, *from..*to)),
        Question::Insert => editing::insert(source, *from..*to, &request.code),
        Question::Complete => json!(editing::complete(source, request.cursor)),
        Question::Hover => json!(editing::hover(source, request.cursor)),
        Question::Commands => crate::report::commands::json(request.query.trim()),
        Question::Run => running::run(session, request.seed, progress)?,
        Question::Explain => stepping::explain(session, request.seed, request.pass)?,
        Question::Judge => verdicts::judge(session, request.runs)?,
        Question::Example => json!(super::session::typed(&setup::inputs(session)?.values)),
        Question::Cube => cube::walk(request.size, &request.moves, &request.path)?,
        Question::Path => json!(cube::path_in(session)),
        Question::Scramble => json!(cube::scramble(request.seed)),
        Question::Golf => golf(session, &request.effort, progress)?,
        Question::Link => json!(session.link(&request.site)?),
        Question::Open => Session::open(&request.fragment)?.to_json(),
        Question::Post => verdicts::post(session, &request.site)?,
    })
}

fn about() -> Json {
    // The user does not choose these two layouts: a pattern or a kind implies them.
    let is_chosen = |name: &&&str| !matches!(name.parse(), Ok(Layout::Pattern | Layout::Plain));
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "timeout": crate::judge::CaseLimits::default().time.as_secs_f64(),
        "choices": {
            "kind": Kind::VARIANTS,
            "layout": Layout::VARIANTS.iter().filter(is_chosen).collect::<Vec<_>>(),
            "spaces": Spaces::VARIANTS,
            "compare": Compare::VARIANTS,
            "spare": Spare::VARIANTS,
            "output": OutputFormat::VARIANTS,
            "sequence": Terms::ALL,
        },
    })
}
