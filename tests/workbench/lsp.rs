//! The language server, driven over its protocol.

use serde_json::{Value, json};

use crate::common::run_with_input;

/// Opens a document, changes it to `text`, and asks each question at a line and a UTF-16 column.
/// Gives the last diagnostics, and then the answers.
fn session<const N: usize>(
    name: &str,
    text: &str,
    questions: [(&str, u32, u32); N],
) -> (Value, [Value; N]) {
    let document = json!({"uri": format!("file:///my%20golf/{name}"), "languageId": "antgolf", "version": 1, "text": "]"});
    let change = json!({"textDocument": document, "contentChanges": [{"text": text}]});
    let mut messages = vec![
        json!({"id": "start", "method": "initialize", "params": {"capabilities": {}}}),
        json!({"method": "initialized", "params": {}}),
        json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}),
        json!({"method": "textDocument/didChange", "params": change}),
    ];
    messages.extend(questions.iter().zip(0..).map(|((method, line, character), id)| {
        let params = json!({"textDocument": document, "position": {"line": line, "character": character}});
        json!({"id": id, "method": format!("textDocument/{method}"), "params": params})
    }));
    messages.extend([
        json!({"id": "end", "method": "shutdown"}),
        json!({"method": "exit"}),
    ]);
    let framed = messages.into_iter().map(|mut message| {
        message["jsonrpc"] = json!("2.0");
        format!(
            "Content-Length: {}\r\n\r\n{message}",
            message.to_string().len()
        )
    });
    let ran = run_with_input(&["lsp"], framed.collect::<String>());
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    let reply = |frame: &str| {
        let (length, body) = frame.split_once("\r\n\r\n").unwrap();
        assert_eq!(length.parse(), Ok(body.len()));
        serde_json::from_str(body).unwrap()
    };
    let replies: Vec<Value> = ran
        .out
        .split("Content-Length: ")
        .skip(1)
        .map(reply)
        .collect();
    assert_eq!(replies[0]["result"]["capabilities"]["hoverProvider"], true);
    assert_eq!(
        replies[1]["params"]["diagnostics"][0]["range"],
        range(0, 0, 1)
    );
    let answer = |id: usize| {
        let reply = &replies[3 + id];
        assert_eq!(reply["id"], id);
        reply.get("result").unwrap_or(&reply["error"]).clone()
    };
    (
        replies[2]["params"]["diagnostics"].clone(),
        std::array::from_fn(answer),
    )
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

#[test]
fn a_half_typed_program_with_text_outside_ascii_gets_every_feature() {
    let questions = [
        ("completion", 1, 16),
        ("hover", 1, 7),
        ("semanticTokens/full", 0, 0),
        ("formatting", 0, 0),
        ("inlayHint", 0, 0),
        ("hover", 99, 99),
        ("rename", 0, 0),
    ];
    let (errors, [completion, hover, tokens, edits, hints, _, unknown]) =
        session("a.antw", "map # é\r\n\"😀é\" mul revers\r\n", questions);
    assert_eq!(errors[0]["range"], range(1, 10, 16));
    assert!(
        errors[0]["message"]
            .as_str()
            .unwrap()
            .contains("did you mean `reverse`")
    );
    assert_eq!(
        completion[0]["textEdit"],
        json!({"range": range(1, 10, 16), "newText": "reverse"})
    );
    assert_eq!(hover["range"], range(1, 6, 9));
    let hover = hover["contents"]["value"].as_str().unwrap();
    assert!(
        hover.starts_with("**mul** `*`") && hover.contains("multiply") && hover.contains("` → `")
    );
    let (keyword, comment, string, function) = (5, 6, 1, 3);
    let expected = [
        [0, 0, 3, keyword, 0],
        [0, 4, 3, comment, 0],
        [1, 0, 5, string, 0],
        [0, 6, 3, function, 0],
    ];
    assert_eq!(tokens["data"], json!(expected.concat()));
    assert_eq!((edits, hints), (Value::Null, json!([])));
    assert_eq!(unknown["code"], -32601);
}

#[test]
fn a_whole_program_is_formatted_and_counted() {
    let questions = [("formatting", 0, 0), ("inlayHint", 0, 0)];
    let (errors, [edits, hints]) = session("a.antw", "map\ndup mul\nend sum\n", questions);
    assert_eq!(errors, json!([]));
    assert_eq!(edits[0]["newText"], "map\n  dup mul\nend sum\n");
    assert_eq!(edits[0]["range"]["end"], json!({"line": 3, "character": 0}));
    assert_eq!(hints[0]["label"], "5 bytes: M:*]S");
    assert_eq!(hints[0]["position"], json!({"line": 2, "character": 7}));
}

#[test]
fn among_glyphs_a_name_after_a_backslash_completes_to_its_glyph() {
    let questions = [("completion", 0, 7), ("hover", 0, 2)];
    let (errors, [completion, hover]) = session("a.ant", "😀†\\swa\n", questions);
    assert_eq!(errors[0]["range"], range(0, 0, 2));
    assert_eq!(
        completion[0]["textEdit"],
        json!({"range": range(0, 3, 7), "newText": "$"})
    );
    assert_eq!(hover["contents"]["value"], "groups the next 2 commands");
    let (_, [hints]) = session("a.ant", "M:*]S\n", [("inlayHint", 0, 0)]);
    assert_eq!(hints[0]["label"], "5 bytes: map dup mul end sum");
}

#[test]
fn an_unescaped_path_and_half_a_character_are_read_and_nothing_is_answered_after_shutdown() {
    let document =
        r#""params": {"textDocument": {"uri": "file:///golf [1]/a.antw", "text": "\"\ud83d\" ]"}}"#;
    let messages = [
        format!(r#"{{"method": "textDocument/didOpen", {document}}}"#),
        r#"{"id": 1, "method": "shutdown"}"#.into(),
        format!(r#"{{"id": 2, "method": "textDocument/hover", {document}}}"#),
        r#"{"method": "exit"}"#.into(),
    ];
    let framed = messages.map(|it| format!("Content-Length: {}\r\n\r\n{it}", it.len()));
    let ran = run_with_input(&["lsp"], framed.concat());
    let bodies = ran
        .out
        .split("Content-Length: ")
        .filter_map(|it| it.split_once("\r\n\r\n"));
    let replies: Vec<Value> = bodies
        .map(|it| serde_json::from_str(it.1).unwrap())
        .collect();
    assert_eq!((ran.status, replies.len()), (0, 3), "{}", ran.err);
    assert_eq!(replies[0]["params"]["uri"], "file:///golf [1]/a.antw");
    assert_eq!(
        replies[0]["params"]["diagnostics"][0]["range"],
        range(0, 4, 5)
    );
    assert_eq!(replies[2]["error"]["code"], -32600);
}
