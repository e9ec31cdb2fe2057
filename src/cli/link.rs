//! `antgolf link`, and the link in a post.

use std::process::ExitCode;

use super::failure::{Failure, Outcome};
use super::run::ProgramArgs;
use super::terminal;
use crate::challenge::{Challenge, Facts, file};
use crate::judge;
use crate::program::{Program, Spelling};
use crate::report::link::{Session, Source, Written};
use crate::table::Case;

/// Print the address at which a playground runs a program
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  antgolf link --site http://localhost:4173/ -w 'map dup mul end sum' 10"
)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    site: Site,
}

#[derive(clap::Args, Default)]
#[command(about = None, long_about = None)]
pub struct Site {
    /// Where the playground is hosted [default: $ANTGOLF_SITE]
    #[arg(long, value_name = "URL")]
    site: Option<String>,
}

impl Site {
    fn address(&self) -> Option<String> {
        let given = self
            .site
            .clone()
            .or_else(|| std::env::var("ANTGOLF_SITE").ok());
        given.filter(|address| !address.is_empty())
    }

    /// `None` if no site is known. The link opens on `example`, or else on a typical case.
    pub fn for_post(
        &self,
        program: &Program,
        facts: &Facts,
        challenge: &Challenge,
        example: Option<&Case>,
    ) -> Result<Option<String>, Failure> {
        let Some(site) = self.address() else {
            return Ok(None);
        };
        let inputs = example
            .or(challenge.table.typical_case())
            .map_or(Vec::new(), Case::inputs);
        let inputs = judge::arguments(&inputs, facts).map_or(inputs, |groups| groups.concat());
        let mut session = Session::of(program, Spelling::Glyphs, &inputs);
        // The page passes a case's inputs as they are, so it would fail any other entry.
        if let Some(path) = challenge
            .table_path
            .as_ref()
            .filter(|_| judge::is_plain(facts))
        {
            let checker = challenge
                .checker
                .iter()
                .flatten()
                .find_map(|it| it.counted().ok());
            session.checker = checker.map(|bytes| Source {
                code: crate::syntax::code_page::to_glyphs(bytes),
                spelling: Written::Glyphs,
            });
            session.table = file::read_text(path)?;
            session.options = challenge.settings.options.clone();
            session.title = challenge.settings.title.clone().unwrap_or_default();
            session.timeout = challenge.settings.timeout.map(|limit| limit.as_secs_f64());
        }
        session
            .link_for_post(&site)
            .map(Some)
            .map_err(Failure::failed)
    }
}

pub fn run(args: Args) -> Outcome {
    let missing = || {
        Failure::usage(
            "no playground is known: give its address with --site URL, or in ANTGOLF_SITE",
        )
    };
    let site = args.site.address().ok_or_else(missing)?;
    let (source, inputs) = args.program.read()?;
    let link = Session::of(&source.compile()?, source.spelling, &inputs).link(&site);
    terminal::print(crate::report::text::printable(&link.map_err(Failure::failed)?) + "\n")?;
    Ok(ExitCode::SUCCESS)
}
