//! `antgolf lsp`: reads and answers the messages of the Language Server Protocol.
//!
//! All that it knows of the language comes from `program::editor`.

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
use super::error::{CliError, ExitResult};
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
struct DocumentParams {
    text_document: TextDocument,
    #[serde(default)]
    position: Position,
    #[serde(default)]
    content_changes: Vec<TextDocumentContentChangeEvent>,
}

#[derive(Deserialize)]
struct TextDocument {
    /// This stays text, as some editors leave characters such as `[` unescaped.
    uri: String,
    text: Option<String>,
}

#[derive(Default)]
struct Server {
    /// The open documents, by their URIs.
    buffers: HashMap<String, Buffer>,
    is_shut_down: bool,
}

pub fn run(_: Args) -> ExitResult {
    if io::stdin().is_terminal() {
        terminal::note("This waits for an editor, which should start it. Ctrl-C stops it.");
    }
    let broken = |error| CliError::failed(format!("cannot talk to the editor: {error}"));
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
    /// Keeps the document's new text, and replies with its errors.
    fn notice(&mut self, Notification { method, params }: Notification) -> Option<Notification> {
        let mut params = from_value::<DocumentParams>(params).ok()?;
        let text = match method.as_str() {
            "textDocument/didOpen" => Some(params.text_document.text?),
            "textDocument/didChange" => Some(params.content_changes.pop()?.text),
            "textDocument/didClose" => None,
            _ => return None,
        };
        let uri = params.text_document.uri.as_str();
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
        match from_value::<DocumentParams>(params) {
            Ok(params) => {
                let buffer = self.buffers.get(params.text_document.uri.as_str());
                let answer = buffer.and_then(|it| feature(it, it.offset(params.position)));
                Response::new_ok(id, answer)
            }
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }
}
