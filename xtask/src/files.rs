//! File operations whose errors name the path.

use crate::shell::Outcome;
use std::path::{Path, PathBuf};
use std::{fs, io};

fn at<T>(path: &Path, result: io::Result<T>) -> Outcome<T> {
    result.map_err(|error| format!("{}: {error}", path.display()))
}

pub fn read(path: &Path) -> Outcome<String> {
    Ok(String::from_utf8_lossy(&read_bytes(path)?).into())
}

pub fn read_bytes(path: &Path) -> Outcome<Vec<u8>> {
    at(path, fs::read(path))
}

/// Makes the folders that are missing, as all that write do.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Outcome {
    make_parent(path)?;
    at(path, fs::write(path, contents))
}

/// Copies a file, or a folder into whatever is already there. A link to a file is followed.
pub fn copy(from: &Path, to: &Path) -> Outcome {
    if from.is_dir() {
        let mut names = entries(from).into_iter().filter_map(|path| Some(path.file_name()?.into()));
        return names.try_for_each(|name: PathBuf| copy(&from.join(&name), &to.join(&name)));
    }
    make_parent(to)?;
    let failure = |error| format!("cannot copy {} to {}: {error}", from.display(), to.display());
    fs::copy(from, to).map(drop).map_err(failure)
}

/// Gives `file` a second name in its own folder: a link, or a copy where links are not usual.
pub fn alias(file: &Path, name: &str) -> Outcome {
    let link = file.with_file_name(name);
    remove(&link)?;
    #[cfg(unix)]
    return at(&link, std::os::unix::fs::symlink(file.file_name().unwrap_or_default(), &link));
    #[cfg(not(unix))]
    copy(file, &link)
}

/// Moves a file or a folder over whatever is at `to`.
pub fn replace(from: &Path, to: &Path) -> Outcome {
    remove(to)?;
    make_parent(to)?;
    at(to, fs::rename(from, to))
}

/// It need not exist.
pub fn remove(path: &Path) -> Outcome {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => at(path, fs::remove_dir_all(path)),
        Ok(_) => at(path, fs::remove_file(path)),
        Err(_) => Ok(()),
    }
}

pub fn make_empty(folder: &Path) -> Outcome {
    remove(folder)?;
    at(folder, fs::create_dir_all(folder))
}

pub fn make_parent(path: &Path) -> Outcome {
    path.parent().map_or(Ok(()), |parent| at(parent, fs::create_dir_all(parent)))
}

/// What a folder holds, in order; nothing if it is no folder.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The files in a folder whose names end in `.extension`.
pub fn with_extension(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let has_it = |path: &PathBuf| path.extension().is_some_and(|end| end == extension);
    entries(folder).into_iter().filter(has_it).collect()
}
