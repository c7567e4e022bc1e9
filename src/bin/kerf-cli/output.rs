//! Writes all of a run's files, or none.
//!
//! Each is written under a temporary name beside its place, and then renamed. What it replaces
//! is set aside until the last one is in place.

use crate::failure::{Failure, Result};
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Output {
    files: Vec<(PathBuf, Vec<u8>)>,
    inputs: Vec<PathBuf>,
}

impl Output {
    pub fn add(&mut self, path: PathBuf, bytes: Vec<u8>) {
        self.files.push((path, bytes));
    }

    /// Keeps a file that was read from being replaced.
    pub fn protect(&mut self, input: &Path) {
        self.inputs.extend(input.canonicalize());
    }

    pub fn commit(self) -> Result<()> {
        let mut journal = Journal::default();
        let result = self.place(&mut journal);
        if result.is_ok() {
            journal.settle()
        } else {
            journal.undo()
        }
        result
    }

    fn place(&self, journal: &mut Journal) -> Result<()> {
        let failure = |path: &Path, cause| {
            Failure::Input(format!("{}: it cannot be written: {cause}", path.display()))
        };
        let (mut targets, mut staged) = (BTreeSet::new(), Vec::new());
        for (number, (path, bytes)) in self.files.iter().enumerate() {
            let mut stage = || {
                // A device or a pipe cannot be replaced, only written to.
                if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
                    return Ok(None);
                }
                let target = journal.prepare(path)?;
                refuse_if(self.inputs.contains(&target), "it is one of the inputs")?;
                refuse_if(!targets.insert(target.clone()), "two outputs have that name")?;
                Ok(Some((journal.stage(&target, number, bytes)?, target)))
            };
            staged.push(stage().map_err(|cause| failure(path, cause))?);
        }
        for ((path, bytes), staged) in self.files.iter().zip(staged) {
            let placed = match staged {
                Some((temporary, target)) => journal.replace(&temporary, target),
                None => fs::write(path, bytes),
            };
            placed.map_err(|cause| failure(path, cause))?;
        }
        Ok(())
    }
}

fn refuse_if(condition: bool, cause: &str) -> io::Result<()> {
    if condition { Err(io::Error::other(cause)) } else { Ok(()) }
}

enum Change {
    MadeFolder(PathBuf),
    MadeFile(PathBuf),
    SetAside { from: PathBuf, to: PathBuf },
}

/// What has been done to the disk so far.
#[derive(Default)]
struct Journal(Vec<Change>);

impl Journal {
    /// Makes a file's folders, and gives its real path, with links followed.
    fn prepare(&mut self, path: &Path) -> io::Result<PathBuf> {
        let path = std::path::absolute(path)?;
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::Error::other("it is a folder"));
        };
        for folder in folder.ancestors().collect::<Vec<_>>().into_iter().rev() {
            refuse_if(folder.is_file(), &format!("{} is not a folder", folder.display()))?;
            if !folder.exists() {
                fs::create_dir(folder)?;
                self.0.push(Change::MadeFolder(folder.into()));
            }
        }
        path.canonicalize().or_else(|_| Ok(folder.canonicalize()?.join(name)))
    }

    fn stage(&mut self, target: &Path, number: usize, bytes: &[u8]) -> io::Result<PathBuf> {
        let temporary = target.with_file_name(format!(".kerf-{}-{number}.new", std::process::id()));
        let mut file = fs::File::create_new(&temporary)?;
        self.0.push(Change::MadeFile(temporary.clone()));
        if let Ok(old) = target.metadata() {
            refuse_if(old.is_dir(), "it is a folder")?;
            refuse_if(old.permissions().readonly(), "it is read-only")?;
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        Ok(temporary)
    }

    fn replace(&mut self, temporary: &Path, target: PathBuf) -> io::Result<()> {
        if target.symlink_metadata().is_ok() {
            let aside = temporary.with_extension("old");
            fs::rename(&target, &aside)?;
            self.0.push(Change::SetAside { from: target.clone(), to: aside });
        }
        fs::rename(temporary, &target)?;
        self.0.push(Change::MadeFile(target));
        Ok(())
    }

    fn settle(self) {
        for change in self.0 {
            if let Change::SetAside { to, .. } = change {
                let _ = fs::remove_file(to);
            }
        }
    }

    fn undo(self) {
        for change in self.0.into_iter().rev() {
            let _ = match change {
                Change::MadeFolder(folder) => fs::remove_dir(folder),
                Change::MadeFile(file) => fs::remove_file(file),
                Change::SetAside { from, to } => fs::rename(to, from),
            };
        }
    }
}
