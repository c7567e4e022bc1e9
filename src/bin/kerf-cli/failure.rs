//! Why a run ends early.

pub type Result<T> = std::result::Result<T, Failure>;

/// Each holds a one-line cause.
#[derive(Debug)]
pub enum Failure {
    /// A file or a value cannot be used: exit status 1.
    Input(String),
    /// The command line is malformed: exit status 2.
    Usage(String),
}

impl From<kerf::Error> for Failure {
    fn from(error: kerf::Error) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<lexopt::Error> for Failure {
    fn from(error: lexopt::Error) -> Self {
        Self::Usage(error.to_string())
    }
}
