//! Reading files as editors save them, within a bound, and writing them whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Error;

/// The most that is read from any one file, in MiB.
const MAX_MIB: u64 = 16;

/// The text of a file: see [`decode`].
pub fn read_text(path: &Path) -> Result<String, Error> {
    decode(&read_bytes(path)?).map_err(|error| error.in_file(path))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    File::open(path)
        .map_err(unreadable)
        .and_then(read_bounded)
        .map_err(|error| error.in_file(path))
}

pub fn read_bounded(source: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let mut source = source.take((MAX_MIB << 20) + 1);
    source.read_to_end(&mut bytes).map_err(unreadable)?;
    if source.limit() == 0 {
        return Err(Error::new(format!("larger than {MAX_MIB} MiB")));
    }
    Ok(bytes)
}

/// UTF-8 or UTF-16 as text, without its byte-order mark and with CRLF as LF.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (text, encoding, is_malformed) = unmarked_encoding(bytes).decode(bytes);
    if is_malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next();
        let line = before.unwrap_or_default().matches('\n').count() + 1;
        let name = encoding.name();
        let message = format!("this is not {name} text; save the file as UTF-8");
        return Err(Error::new(message).on_line(line));
    }
    Ok(text.replace("\r\n", "\n"))
}

/// The encoding to assume without a byte-order mark. Mostly-ASCII UTF-16 shows by its zero bytes.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros = |from| {
        let half = bytes.iter().skip(from).step_by(2);
        half.filter(|&&byte| byte == 0).count()
    };
    match (zeros(0), zeros(1)) {
        _ if bytes.len() % 2 == 1 => UTF_8,
        (even, odd) if odd > even * 4 && odd * 4 > bytes.len() => UTF_16LE,
        (even, odd) if even > odd * 4 && even * 4 > bytes.len() => UTF_16BE,
        _ => UTF_8,
    }
}

/// A program without what an editor adds: a byte-order mark, CRLF line ends and one final newline.
/// It need not be text: golfers pack Latin-1 into Perl.
pub fn as_written(bytes: &[u8]) -> Vec<u8> {
    let unmarked = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => Cow::from(&bytes[mark..]),
        Some((encoding, mark)) => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .map_or(bytes.into(), |text| text.into_owned().into_bytes().into()),
        None => bytes.into(),
    };
    let mut code = Vec::with_capacity(unmarked.len());
    for (index, &byte) in unmarked.iter().enumerate() {
        if byte != b'\r' || unmarked.get(index + 1) != Some(&b'\n') {
            code.push(byte);
        }
    }
    code.pop_if(|byte| *byte == b'\n');
    code
}

/// Makes a file, unless there is one of that name.
pub fn write_new(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    draft(path, content.as_ref())?.persist_noclobber(path)?;
    Ok(())
}

/// Makes a file, or replaces the one that the path leads to.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = path.metadata().ok();
    // A device or a pipe is written to, not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, content);
    }
    let draft = draft(path, content.as_ref())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(path)?;
    Ok(())
}

/// A hidden file beside `path`, so that a full disk or a signal never leaves half of the real one.
fn draft(path: &Path, content: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut builder = tempfile::Builder::new();
    let mut draft = builder
        .prefix(".antgolf-")
        .make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(content)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// What a folder holds, sorted by name.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let paths = || -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|item| Ok(item?.path())).collect()
    };
    let mut paths = paths().map_err(|error| unreadable(error).in_file(folder))?;
    paths.sort();
    Ok(paths)
}

pub fn name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

pub(super) fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::NotFound => Error::new("no such file or folder"),
        ErrorKind::IsADirectory => Error::new("this is a folder, not a file"),
        _ => Error::new(format!("cannot be read: {error}")),
    }
}
