//! Finds the declarations that a header marks for the Unreal Header Tool.

const MARKS: [&str; 5] = ["UCLASS(", "USTRUCT(", "UENUM(", "UPROPERTY(", "UFUNCTION("];

/// A macro, and the declaration that follows it.
pub struct Marked<'a> {
    pub mark: &'a str,
    pub specifiers: &'a str,
    pub declaration: &'a str,
    /// What comes after the declaration.
    pub rest: &'a str,
    pub is_private: bool,
}

/// In the order of the text.
pub fn marked(text: &str) -> Vec<Marked<'_>> {
    let mut starts: Vec<_> = MARKS.iter().flat_map(|mark| text.match_indices(mark)).collect();
    starts.sort_unstable();
    let parse = |(at, mark): (usize, _)| {
        let (specifiers, after) = text[at + str::len(mark)..].split_once(")\n")?;
        let (declaration, rest) = after.split_at(after.find([';', '{'])?);
        let is_private = text[..at].rfind("private:") > text[..at].rfind("public:");
        Some(Marked { mark, specifiers, declaration: declaration.trim(), rest, is_private })
    };
    starts.into_iter().filter_map(parse).collect()
}
