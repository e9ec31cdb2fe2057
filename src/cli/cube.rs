//! `antgolf cube`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::error::{CliError, CliResult, ExitResult, USAGE};
use super::terminal;
use crate::challenge::file::{decode, read_bounded, replace};
use crate::cube::{self, Moves, Size};
use crate::program::Diagnostic;
use crate::report::cube::{CubeFigures, Scene, net, svg, too_large};
use crate::report::diagnostic;

/// Twist a cube, walk the ant over it, and draw it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antgolf cube \"R U R' U'\"
  antgolf cube --walk '^^>^^<^^^' --svg walk.svg
  antgolf cube --size 5 '[3Rw, U2]' --json")]
pub struct Args {
    /// Moves in standard notation, or - to read them from standard input
    moves: Vec<String>,
    /// Layers of the cube, from 1 to 1000
    #[arg(long, value_name = "N", default_value = "3", value_parser = size, allow_negative_numbers = true)]
    size: Size,
    /// After the moves, walk the ant: ^ steps, < and > turn; - reads standard input
    #[arg(long, value_name = "PATH")]
    walk: Option<String>,
    /// Also draw a picture; - prints the picture alone
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

fn size(text: &str) -> Result<Size, cube::Error> {
    Size::new(text.parse().unwrap_or(0))
}

pub fn run(args: Args) -> ExitResult {
    let text = args.moves.join(" ");
    if text == "-" && args.walk.as_deref() == Some("-") {
        return Err(CliError::usage(
            "standard input can hold the moves or the path, not both",
        ));
    }
    let picture_alone = args.svg.as_ref().is_some_and(|file| file == "-");
    if picture_alone && args.json {
        return Err(CliError::usage(
            "standard output can hold the picture or the JSON, not both",
        ));
    }
    let text = text_or_input(text)?;
    let path = args.walk.map(text_or_input).transpose()?;

    let in_moves = |error| diagnose(&error, "moves", &text);
    let moves = Moves::parse(&text).map_err(in_moves)?;
    let permutation = moves.permutation(args.size).map_err(in_moves)?;
    let stickers = permutation.apply(cube::solved(args.size).as_bytes());
    let scene = Scene::new(args.size, stickers, path.as_deref())
        .map_err(|error| diagnose(&error, "path", path.as_deref().unwrap_or_default()))?;

    if let Some(file) = &args.svg {
        if !scene.can_be_drawn() {
            return Err(CliError::usage(too_large()));
        }
        let picture = svg::draw(&scene, &text, path.as_deref());
        if picture_alone {
            return terminal::print(picture).map(|()| ExitCode::SUCCESS);
        }
        save_picture(file, &picture)?;
    }
    let figures = CubeFigures::new(&scene, &moves, permutation.order());
    if args.json {
        terminal::print_json(&figures)?;
    } else {
        terminal::print(format!("{}\n{figures}", net::draw(&scene)))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// `-` stands for standard input.
fn text_or_input(text: String) -> CliResult<String> {
    if text != "-" {
        return Ok(text);
    }
    read_bounded(io::stdin())
        .and_then(|bytes| decode(&bytes))
        .map_err(|error| CliError::usage(error.in_file(Path::new("standard input"))))
}

/// Replaces an earlier picture, and nothing else.
fn save_picture(file: &Path, picture: &str) -> CliResult {
    let name = file.display();
    let unwritable = |error| CliError::usage(format!("cannot write {name}: {error}"));
    if file.is_file() {
        let mut start = Vec::new();
        File::open(file)
            .and_then(|old| {
                old.take(svg::SIGNATURE.len() as u64)
                    .read_to_end(&mut start)
            })
            .map_err(unwritable)?;
        if !start.is_empty() && start != svg::SIGNATURE.as_bytes() {
            return Err(CliError::usage(format!(
                "{name} exists and was not drawn by antgolf: remove it, or choose another name"
            )));
        }
    }
    replace(file, picture).map_err(unwritable)
}

fn diagnose(error: &cube::Error, name: &str, source: &str) -> CliError {
    let mut fault = Diagnostic::new(error.span.clone(), &error.message, "here");
    fault.help = error.help.map(String::from);
    CliError::rendered(USAGE, diagnostic::render(&fault, name, source))
}
