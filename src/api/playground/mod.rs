//! What the playground's page asks of the core. `web/src/core/protocol.ts` has the same in types.

mod cube;
mod editing;
mod golfing;
mod judging;
mod running;
mod setup;
mod shown;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use strum::VariantNames;

use crate::report::link::{Session, Source};
use crate::table::{Compare, Kind, Layout, Spaces};
use setup::Answer;

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    #[default]
    About,
    Analyse,
    Spelling,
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
struct Request {
    ask: Question,
    source: Source,
    session: Session,
    effort: golfing::Effort,
    code: String,
    cursor: usize,
    query: String,
    seed: u64,
    runs: bool,
    size: usize,
    moves: String,
    path: String,
    inputs: String,
    site: String,
    fragment: String,
}

/// Gives `{"answer": …}` or `{"error": MESSAGE}`. A search goes on while `progress` says so.
pub fn playground(request: &str, progress: &dyn Fn(&str) -> bool) -> String {
    let request = serde_json::from_str(request).map_err(|error| {
        // The place is in the page's request, which the user never sees.
        let message = error.to_string();
        message.split(" at line ").next().unwrap_or_default().into()
    });
    match request.and_then(|request| answer(&request, progress)) {
        Ok(answer) => json!({ "answer": answer }),
        Err(error) => json!({ "error": error.to_string() }),
    }
    .to_string()
}

fn answer(request: &Request, progress: &dyn Fn(&str) -> bool) -> Answer {
    let Request {
        source, session, ..
    } = request;
    Ok(match request.ask {
        Question::About => about(),
        Question::Analyse => editing::analyse(source),
        Question::Spelling => json!(editing::spelling_of(&request.code)),
        Question::Complete => json!(editing::complete(source, request.cursor)),
        Question::Hover => json!(editing::hover(source, request.cursor)),
        Question::Commands => crate::report::commands::json(request.query.trim()),
        Question::Run => running::run(session, request.seed)?,
        Question::Explain => running::explain(session, request.seed)?,
        Question::Judge => judging::judge(session, request.runs)?,
        Question::Example => json!(judging::typical_inputs(session)?),
        Question::Cube => cube::walk(request.size, &request.moves, &request.path)?,
        Question::Path => json!(cube::path_in(&request.inputs)),
        Question::Scramble => json!(cube::scramble(request.seed)),
        Question::Golf => golfing::golf(session, &request.effort, progress)?,
        Question::Link => json!(session.link(&request.site)?),
        Question::Open => Session::open(&request.fragment)?.to_json(),
        Question::Post => json!(judging::post(session, &request.site)?),
    })
}

fn about() -> Json {
    // The other two follow from a pattern and a kind.
    let is_chosen = |name: &&&str| !matches!(name.parse(), Ok(Layout::Pattern | Layout::Plain));
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "timeout": crate::judge::CaseLimits::default().time.as_secs_f64(),
        "choices": {
            "kind": Kind::VARIANTS,
            "layout": Layout::VARIANTS.iter().filter(is_chosen).collect::<Vec<_>>(),
            "spaces": Spaces::VARIANTS,
            "compare": Compare::VARIANTS,
        },
    })
}
