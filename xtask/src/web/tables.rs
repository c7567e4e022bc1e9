//! Writes `tables.ts`: the layouts and signatures that the binding reads at run time.

use super::abi::{Abi, Kind, Slot, camel, snake};
use crate::header::Item;
use crate::shell::Outcome;

/// Structs that point at numbers in bulk, which the binding fills from typed arrays.
pub const BULK: [&str; 3] = ["KerfStream", "KerfBuffer", "KerfGrid"];

pub fn write(abi: &Abi) -> Outcome<String> {
    let mut text = String::from("import type { Layout, Slot } from \"../schema.js\";\n\n");
    text += "export const enums: Record<string, Record<string, number>> = {\n";
    for alias in &abi.0.aliases {
        let pairs = abi.constants_of(&alias.name);
        let pairs: Vec<_> = pairs.iter().map(|(name, value)| format!("{name}: {value}")).collect();
        text += &format!("  {}: {{ {} }},\n", alias.name, pairs.join(", "));
    }
    text += "};\n\nexport const layouts: Record<string, Layout> = {\n";
    for item in abi.0.structs.iter().filter(|item| abi.kind_of(&item.name) == Kind::Struct) {
        text += &layout(abi, item)?;
    }
    text += "};\n\nexport const destroyers: Record<string, string> = {\n";
    for item in abi.0.structs.iter().filter(|item| abi.kind_of(&item.name) == Kind::Handle) {
        text += &format!("  {}: \"{}_destroy\",\n", item.name, snake(&item.name));
    }
    text += "};\n\nexport const signatures: Record<string, Slot[]> = {\n";
    for function in abi.0.functions.iter().filter(|function| is_bound(function)) {
        let slots: Vec<_> = abi.parameters(function)?.iter().map(|it| slot(it, false)).collect();
        text += &format!("  {}: [{}],\n", function.name, slots.join(", "));
    }
    Ok(text + "};\n")
}

/// The binding itself initialises descriptors and destroys objects, and has no hooks.
pub fn is_bound(function: &Item) -> bool {
    let ends = ["_init", "_destroy", "_allocator_set", "_simd_set", "_profiler_set"];
    function.returns == "KerfStatus" && !ends.iter().any(|end| function.name.ends_with(end))
}

fn layout(abi: &Abi, item: &Item) -> Outcome<String> {
    let (offsets, size, _) = abi.layout(item);
    let mut text = format!("  {}: {{ size: {size}", item.name);
    if let Some(init) = abi.find_function(&format!("{}_init", snake(&item.name))) {
        text += &format!(", init: \"{}\"", init.name);
    }
    if item.is_versioned() {
        text += ", isSized: true";
    }
    let fields: Vec<_> = if BULK.contains(&&*item.name) {
        let word =
            |(name, offset)| format!("{{ name: \"{name}\", type: \"u32\", offset: {offset} }}");
        item.members.iter().map(|field| camel(&field.name)).zip(offsets).map(word).collect()
    } else {
        abi.fields(item)?.iter().map(|field| slot(field, true)).collect()
    };
    Ok(format!("{text}, fields: [{}] }},\n", fields.join(", ")))
}

fn slot(slot: &Slot, is_field: bool) -> String {
    let mut text = format!("{{ name: \"{}\", type: \"{}\"", camel(&slot.member.name), slot.kind);
    let form = format!("{:?}", slot.form).to_lowercase();
    let extras = [
        (form != "value").then(|| format!("form: \"{form}\"")),
        slot.length.map(|length| format!("length: {length}")),
        is_field.then(|| format!("offset: {}", slot.offset)),
        slot.count.map(|(offset, kind)| format!("count: {{ type: \"{kind}\", offset: {offset} }}")),
    ];
    for extra in extras.into_iter().flatten() {
        text += &format!(", {extra}");
    }
    text + " }"
}
