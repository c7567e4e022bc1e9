//! The model readers and writers.

mod assets;
