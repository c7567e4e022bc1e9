//! Those rules of the Unreal Header Tool that a compiler does not check.

use super::reflection::{Marked, marked};
use crate::shell::Outcome;

const NOT_REFLECTED: [&str; 7] =
    ["Kerf::", "TSharedPtr", "TFunction", "TArray<TArray", "size_t", "_t ", "unsigned"];
const NOT_IN_BLUEPRINTS: [&str; 5] = ["uint16", "uint32", "uint64", "int16", "TWeakObjectPtr"];

/// A line for each rule that the header `name` breaks.
pub fn faults(name: &str, text: &str) -> Vec<String> {
    let (all, mut faults) = (marked(text), Vec::new());
    let last_include = text.lines().rfind(|line| line.starts_with("#include"));
    if !all.is_empty() && last_include != Some(&format!("#include \"{name}.generated.h\"")) {
        faults.push(format!("{name}.h: its generated header must be the last include"));
    }
    for Marked { mark, specifiers, declaration, rest, is_private } in &all {
        let mut rule = |holds: bool, says: &str| {
            faults.extend((!holds).then(|| format!("{name}.h: `{declaration}`: {says}")));
        };
        let has_any = |words: &[&str]| words.iter().any(|word| declaration.contains(word));
        let is_in_blueprints = specifiers.contains("Blueprint");
        match *mark {
            "UCLASS(" | "USTRUCT(" => {
                let prefix = if *mark == "UCLASS(" { "_API U" } else { "_API F" };
                rule(declaration.contains(prefix), "needs the export macro and its prefix");
                rule(rest[1..].trim_start().starts_with("GENERATED_BODY()"), "needs its body");
            }
            "UENUM(" => rule(declaration.ends_with(": uint8"), "must be based on uint8"),
            _ => {
                let is_shown = ["Edit", "Visible"].iter().any(|word| specifiers.contains(word));
                let has_category = specifiers.contains("Category");
                rule(has_category || !(is_in_blueprints || is_shown), "needs a category");
                rule(!has_any(&NOT_REFLECTED), "has a type that cannot be reflected");
                rule(
                    !(is_in_blueprints && has_any(&NOT_IN_BLUEPRINTS)),
                    "Blueprints lack its type",
                );
                rule(!(is_in_blueprints && *is_private), "is private to Blueprints");
            }
        }
        if *mark == "UFUNCTION(" {
            rule(!has_any(&["TObjectPtr"]), "a function takes plain pointers");
        } else if *mark == "UPROPERTY(" {
            rule(!has_any(&["*"]), "a property holds a TObjectPtr, not a plain pointer");
            let kind = declaration.split(' ').next().unwrap_or_default();
            let is_plain = ["bool", "int", "float", "double", "E", "FVector", "FColor", "TObj"];
            let needs_value = is_plain.iter().any(|start| kind.starts_with(start));
            rule(!needs_value || declaration.contains(" = "), "needs an initial value");
            if let Some((_, notify)) = specifiers.split_once("ReplicatedUsing = ") {
                let is_it = |other: &Marked<'_>| other.declaration == format!("void {notify}()");
                rule(all.iter().any(is_it), "its notification must be a UFUNCTION");
            }
        }
    }
    faults
}

/// Each rule catches a header that breaks it.
pub fn check_the_rules() -> Outcome {
    let bad_headers = [
        ("UENUM()\nenum class EA : uint8\n{};\n#include \"B.h\"", "last include"),
        ("UCLASS()\nclass X_API FA\n{ GENERATED_BODY() };", "prefix"),
        ("USTRUCT()\nstruct X_API FA\n{ int32 B; };", "body"),
        ("UENUM()\nenum class EA\n{};", "uint8"),
        ("UPROPERTY(EditAnywhere)\nFName A;", "category"),
        ("UPROPERTY()\nTArray<TArray<FVector>> A;", "reflected"),
        ("UFUNCTION(BlueprintPure, Category = \"A\")\nuint32 A();", "lack"),
        ("private:\nUPROPERTY(BlueprintReadOnly, Category = \"A\")\nFName A;", "private"),
        ("UFUNCTION()\nvoid A(TObjectPtr<UObject> B);", "plain pointers"),
        ("UPROPERTY()\nUObject* A;", "not a plain"),
        ("UPROPERTY()\nfloat A;", "initial value"),
        ("UPROPERTY(ReplicatedUsing = B)\nFName A;\nvoid B();", "notification"),
    ];
    bad_headers.into_iter().try_for_each(|(text, rule)| {
        let found = faults("A", &format!("#include \"A.generated.h\"\n{text}"));
        let is_caught = matches!(&found[..], [only] if only.contains(rule));
        is_caught.then_some(()).ok_or(format!("the rule on {rule:?} gave {found:?}"))
    })
}
