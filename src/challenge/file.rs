//! Reading files as editors save them, within a bound, and writing them whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};

#[cfg(unix)]
use rustix::fs::OFlags;

pub use super::file_name::{extension, name};
pub use super::saved::decode;
use crate::error::Error;

/// The most that is read from any one file, in MiB.
const MAX_MIB: u64 = 16;

/// The text of a file: see [`decode`].
pub fn read_text(path: &Path) -> Result<String, Error> {
    decode(&read_bytes(path)?).map_err(|error| error.in_file(path))
}

/// What `parse` makes of a file's text, with the file named in any error.
pub fn parse<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
    parse(&read_text(path)?).map_err(|error| error.in_file(path))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    File::open(path)
        .map_err(unreadable)
        .and_then(read_bounded)
        .map_err(|error| error.in_file(path))
}

pub const SYMBOLIC_LINK: &str = "this is a symbolic link, which is not followed";

/// Reads a stranger's file, but only an ordinary one. A link could lead to anyone's file, and a
/// pipe might never end.
pub fn read_untrusted(path: &Path, most_kib: u64) -> Result<Vec<u8>, Error> {
    let refuse = |about: Metadata| match () {
        () if about.is_symlink() => Err(Error::new(SYMBOLIC_LINK)),
        () if !about.is_file() => Err(Error::new("this is no ordinary file")),
        #[cfg(unix)]
        () if about.nlink() > 1 => Err(Error::new(
            "this has a hard link, so it may be someone else's file: put a copy in its place",
        )),
        () if about.len() > most_kib << 10 => {
            Err(Error::new(format!("larger than {most_kib} KiB")))
        }
        () => Ok(()),
    };
    refuse(path.symlink_metadata().map_err(unreadable)?)?;
    // The owner may have swapped the file since that check, so the open file is checked again.
    let mut options = File::options();
    #[cfg(unix)]
    options.custom_flags((OFlags::NOFOLLOW | OFlags::NONBLOCK).bits().cast_signed());
    let file = options.read(true).open(path).map_err(unreadable)?;
    refuse(file.metadata().map_err(unreadable)?)?;
    read_bounded(file.take(most_kib << 10))
}

/// Whether two paths lead to one file, by any kind of link.
pub fn is_same(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| path.metadata().ok().map(|it| (it.dev(), it.ino()));
    #[cfg(not(unix))]
    let identity = |path: &Path| path.canonicalize().ok();
    identity(one).is_some_and(|it| Some(it) == identity(other))
}

#[derive(Debug, thiserror::Error)]
pub enum Unread {
    #[error("larger than {MAX_MIB} MiB")]
    TooLarge,
    #[error(transparent)]
    Failed(#[from] io::Error),
}

impl From<Unread> for Error {
    fn from(cause: Unread) -> Self {
        match cause {
            Unread::TooLarge => Self::new(cause),
            Unread::Failed(error) => unreadable(error),
        }
    }
}

pub fn read_bounded(source: impl Read) -> Result<Vec<u8>, Error> {
    Ok(try_read(source)?)
}

pub fn try_read(source: impl Read) -> Result<Vec<u8>, Unread> {
    let mut bytes = Vec::new();
    let mut source = source.take((MAX_MIB << 20) + 1);
    source.read_to_end(&mut bytes)?;
    if source.limit() == 0 {
        return Err(Unread::TooLarge);
    }
    Ok(bytes)
}

/// What the bytes hold, if they are gzip, and otherwise the same bytes.
pub fn inflated(bytes: Vec<u8>) -> Result<Vec<u8>, Unread> {
    match bytes.starts_with(&[0x1f, 0x8b]) {
        true => try_read(flate2::read::MultiGzDecoder::new(bytes.as_slice())),
        false => Ok(bytes),
    }
}

/// Makes a file, unless there is one of that name.
pub fn write_new(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if write_unnamed(path, content.as_ref()).is_ok() {
        return Ok(());
    }
    draft(path, content.as_ref(), None)?.persist_noclobber(path)?;
    Ok(())
}

/// The file gets its name only once it is whole, so even a killed process leaves no draft. Not
/// every file system allows this.
#[cfg(target_os = "linux")]
fn write_unnamed(path: &Path, content: &[u8]) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat, open};
    use std::os::fd::AsRawFd;
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let mut file = File::from(open(path.with_file_name("."), flags, 0o666.into())?);
    file.write_all(content)?;
    let unnamed = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, unnamed, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

/// Makes a file, or replaces the one that the path leads to, keeping its owner, mode and links.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = path.metadata().ok();
    match &old {
        // A device or a pipe is written to, not replaced.
        Some(old) if !old.is_file() => return fs::write(path, content),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let draft = draft(path, content.as_ref(), old.as_ref())?;
    if old.is_some_and(|old| !try_copy_owner(draft.as_file(), &old)) {
        // The draft has shown that the disk has room. Deleting it frees that room for the real
        // file.
        drop(draft);
        return overwrite(path, content.as_ref());
    }
    // Without this, a power cut could lose both the old content and the new.
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Gives the draft the old file's owner. Fails if that is not allowed, or if renaming the draft
/// would break a hard link.
#[cfg(unix)]
fn try_copy_owner(draft: &File, old: &Metadata) -> bool {
    old.nlink() == 1 && fchown(draft, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn try_copy_owner(_: &File, _: &Metadata) -> bool {
    true
}

/// Truncates only after writing, so that the file is never empty.
fn overwrite(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)?;
    file.sync_all()
}

/// Writes a hidden file beside `path`, so that a full disk or a signal never leaves the real one
/// half written.
fn draft(
    path: &Path,
    content: &[u8],
    old: Option<&Metadata>,
) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut builder = tempfile::Builder::new();
    let mut draft = builder
        .prefix(".antgolf-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(content)?;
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

pub(super) fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::NotFound => Error::new("no such file or folder"),
        ErrorKind::IsADirectory => Error::new("this is a folder, not a file"),
        _ => Error::new(format!("cannot be read: {error}")),
    }
}
