//! Runs `kerf-cli` in a scratch folder of the test's own.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// An empty folder that is removed on drop.
pub struct Scratch(PathBuf);

impl Scratch {
    /// `root` is `env!("CARGO_TARGET_TMPDIR")`.
    pub fn new(root: &str) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let folder = format!("{}-{}", std::process::id(), MADE.fetch_add(1, Relaxed));
        let scratch = Self(Path::new(root).join(folder));
        let _ = std::fs::remove_dir_all(&scratch.0);
        std::fs::create_dir_all(&scratch.0).unwrap();
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    /// Everything in the folder, by its path from there; a folder has no bytes.
    pub fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let (mut found, mut waiting) = (BTreeMap::new(), vec![self.0.clone()]);
        while let Some(folder) = waiting.pop() {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                found.insert(path.strip_prefix(&self.0).unwrap().into(), std::fs::read(&path).ok());
                waiting.extend(path.is_dir().then_some(path));
            }
        }
        found
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }
}

/// The tool, with a [`Scratch`] as its working folder.
pub struct Tool {
    program: &'static str,
    scratch: Scratch,
}

impl std::ops::Deref for Tool {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.scratch
    }
}

impl Tool {
    /// `program` is `env!("CARGO_BIN_EXE_kerf-cli")`.
    pub fn new(program: &'static str, root: &str) -> Self {
        Self { program, scratch: Scratch::new(root) }
    }

    pub fn output(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Output {
        Command::new(self.program).args(args).current_dir(&self.scratch.0).output().unwrap()
    }

    /// Asserts that a run succeeds, and gives its standard output.
    #[track_caller]
    pub fn run(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
        let output = self.output(args);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Asserts that a run ends with `status` and one line that holds `words`, and changes nothing.
    #[track_caller]
    pub fn fails(&self, args: impl IntoIterator<Item: AsRef<OsStr>>, status: i32, words: &str) {
        let before = self.contents();
        let output = self.output(args);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{message}");
        assert!(message.contains(words), "{message:?} does not say {words:?}");
        assert_eq!((message.lines().count(), output.stdout.len()), (1, 0), "{message}");
        assert!(self.contents() == before, "a failed run changed its folder");
    }
}
