//! The files that a command writes. None of them costs the user a file that was there.

use crate::failure::Failure;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use tickwire_replay::{Recording, ReplayError};

/// Earlier recordings that are kept beside a path.
const MOST_KEPT: usize = 10;

/// The flag or setting that names a file, and the file if it does.
pub type Named<'a> = (&'static str, Option<&'a Path>);

/// Refuses an output that is also an input, or another output.
pub fn check_distinct(inputs: &[Named<'_>], outputs: &[Named<'_>]) -> Result<(), Failure> {
    for (index, (name, path)) in outputs.iter().enumerate() {
        let Some(path) = path else { continue };
        let mut others = inputs.iter().chain(&outputs[..index]);
        if let Some((other, _)) = others.find(|(_, other)| other.is_some_and(|other| is_same(path, other))) {
            let path = path.display();
            return Err(Failure::Usage(format!(
                "`{name}` would write over {path}, which is the file of `{other}`"
            )));
        }
    }
    Ok(())
}

fn is_same(one: &Path, other: &Path) -> bool {
    if one.exists() || other.exists() {
        // A device loses nothing by being shared, and opening a pipe to compare it would block.
        return one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false);
    }
    let resolve = |path: &Path| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    resolve(one).is_some_and(|one| Some(one) == resolve(other))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes the file of `--record`.
pub fn create_recording(path: &Path) -> Result<File, Failure> {
    create("--record", path, true)
}

/// Makes the file of `--report`, in place of an earlier report.
pub fn create_report(path: &Path) -> Result<File, Failure> {
    create("--report", path, !is_report(path))
}

fn create(flag: &str, path: &Path, keeps_earlier: bool) -> Result<File, Failure> {
    let refusal =
        |what, error| Failure::Usage(format!("`{flag}`: cannot {what} {}: {error}", path.display()));
    if keeps_earlier && fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
        let kept = keep(path).map_err(|error| refusal("keep the earlier", error))?;
        tracing::warn!(kept = ?kept, "`{flag}` names a file that was there already, which is kept");
    }
    File::create(path).map_err(|error| refusal("write", error))
}

/// Moves `NAME` to `NAME.N`, with a number above any that is there, so that a name once logged stays true.
fn keep(path: &Path) -> io::Result<PathBuf> {
    let path = if path.is_symlink() { path.canonicalize()? } else { path.into() };
    let numbered = |number: u64| path.with_added_extension(number.to_string());
    let mut numbers = Vec::new();
    for entry in folder_of(&path).read_dir()? {
        let other = path.with_file_name(entry?.file_name());
        let number = other.extension().and_then(|digits| digits.to_str()?.parse().ok());
        numbers.extend(number.filter(|number| numbered(*number) == other));
    }
    numbers.sort_unstable();
    let next = numbers.last().unwrap_or(&0).checked_add(1).ok_or(io::ErrorKind::AlreadyExists)?;
    // A file that is mounted into a container cannot be moved.
    fs::rename(&path, numbered(next)).or_else(|_| fs::copy(&path, numbered(next)).map(drop))?;

    numbers.push(next);
    let recordings = numbers.iter().rev().map(|number| numbered(*number)).filter(|path| is_recording(path));
    for old in recordings.skip(MOST_KEPT) {
        match fs::remove_file(&old) {
            Ok(()) => tracing::warn!(removed = ?old, "only {MOST_KEPT} earlier recordings are kept"),
            Err(error) => tracing::warn!(file = ?old, %error, "cannot remove an old recording"),
        }
    }
    Ok(numbered(next))
}

/// `None` for a pipe too, which opening would wait on.
fn open_regular(path: &Path) -> Option<File> {
    if path.is_file() { File::open(path).ok() } else { None }
}

fn is_recording(path: &Path) -> bool {
    let Some(file) = open_regular(path) else { return false };
    !matches!(Recording::open(file), Err(ReplayError::NotARecording | ReplayError::Io(_)))
}

fn is_report(path: &Path) -> bool {
    let Some(file) = open_regular(path) else { return false };
    let mut start = Vec::new();
    _ = file.take(4 << 10).read_to_end(&mut start);
    String::from_utf8_lossy(&start).contains(": arena report</title>")
}
