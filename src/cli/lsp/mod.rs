//! `antgolf lsp`: the protocol's messages, and nothing of the language.

mod buffer;
mod features;
mod incoming;

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{Position, TextDocumentContentChangeEvent};
use serde::Deserialize;
use serde_json::{Value, from_value, json};

use self::buffer::Buffer;
use super::failure::{Failure, Outcome};
use super::terminal;

/// Serve an editor, by the Language Server Protocol on standard input and output
///
/// For .antw and .ant files: errors as you type, completion, hover, highlighting, formatting, and
/// the glyphs with their byte count.
#[derive(clap::Args)]
#[command(after_help = "Example, for an editor's settings:\n  antgolf lsp")]
pub struct Args {
    /// Some editors add this
    #[arg(long, hide = true)]
    stdio: bool,
}

/// What the messages about an open document have in common.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Target {
    text_document: Document,
    #[serde(default)]
    position: Position,
    #[serde(default)]
    content_changes: Vec<TextDocumentContentChangeEvent>,
}

#[derive(Deserialize)]
struct Document {
    /// Not parsed, as some editors leave characters such as `[` unescaped.
    uri: String,
    text: Option<String>,
}

#[derive(Default)]
struct Server {
    /// By address.
    buffers: HashMap<String, Buffer>,
    is_shut_down: bool,
}

pub fn run(_: Args) -> Outcome {
    if io::stdin().is_terminal() {
        terminal::note("This waits for an editor, which should start it. Ctrl-C stops it.");
    }
    let broken = |error| Failure::failed(format!("cannot talk to the editor: {error}"));
    let mut server = Server::default();
    while let Some(message) = incoming::read(&mut io::stdin().lock()).map_err(broken)? {
        let reply = match message {
            Message::Notification(notice) if notice.method == "exit" => break,
            Message::Notification(_) if server.is_shut_down => None,
            Message::Notification(notice) => server.notice(notice).map(Message::from),
            Message::Request(request) => Some(server.answer(request).into()),
            Message::Response(_) => None,
        };
        if let Some(reply) = reply {
            reply.write(&mut io::stdout().lock()).map_err(broken)?;
        }
    }
    Ok(ExitCode::from(u8::from(!server.is_shut_down)))
}

impl Server {
    /// Gives the document's errors.
    fn notice(&mut self, Notification { method, params }: Notification) -> Option<Notification> {
        let mut target = from_value::<Target>(params).ok()?;
        let text = match method.as_str() {
            "textDocument/didOpen" => Some(target.text_document.text?),
            "textDocument/didChange" => Some(target.content_changes.pop()?.text),
            "textDocument/didClose" => None,
            _ => return None,
        };
        let uri = target.text_document.uri.as_str();
        match text {
            Some(text) => self.buffers.insert(uri.into(), Buffer::new(uri, text)),
            None => self.buffers.remove(uri),
        };
        let errors = self.buffers.get(uri).map(features::diagnostics);
        let params = json!({"uri": uri, "diagnostics": errors.unwrap_or_default()});
        Some(Notification::new(
            "textDocument/publishDiagnostics".into(),
            params,
        ))
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let feature = match method.as_str() {
            _ if self.is_shut_down => {
                let why = "the server has been shut down".into();
                return Response::new_err(id, ErrorCode::InvalidRequest as i32, why);
            }
            "initialize" => return Response::new_ok(id, features::introduction()),
            "shutdown" => {
                self.is_shut_down = true;
                return Response::new_ok(id, Value::Null);
            }
            "textDocument/completion" => features::completion,
            "textDocument/hover" => features::hover,
            "textDocument/semanticTokens/full" => features::highlights,
            "textDocument/formatting" => features::formatting,
            "textDocument/inlayHint" => features::byte_count,
            _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, method),
        };
        match from_value::<Target>(params) {
            Ok(target) => {
                let buffer = self.buffers.get(target.text_document.uri.as_str());
                let answer = buffer.and_then(|it| feature(it, it.offset(target.position)));
                Response::new_ok(id, answer)
            }
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }
}
