//! Writes `api.ts`: a type for each enum and struct, and a class for each handle.

use super::abi::{Abi, Form, Kind, Slot, camel, snake};
use super::tables::{BULK, is_bound};
use crate::header::Item;
use crate::shell::Outcome;
use std::collections::BTreeSet;

const CONTEXT: &str = "KerfContext";
/// What functions are named after, besides handles.
const NOUNS: &[&str] = &["camera", "cloth_material", "map", "mass", "primitive", "shape", "space"];
/// Outputs that may be null handles.
const MAY_BE_NULL: &[&str] = &["kerf_hull_split", "kerf_level_get_shape.hull"];

const IMPORTS: &str = r#"import type { KerfBuffer, KerfGrid, KerfStream } from "../bulk.js";
import { Owner } from "../owner.js";
import type { Records } from "../records.js";
"#;

pub fn write(abi: &Abi) -> Outcome<String> {
    let writer = Writer { abi, outputs: output_structs(abi) };
    let mut text = format!("{IMPORTS}\n");
    let prefixes: Vec<_> = abi.0.aliases.iter().map(|it| snake(&it.name).to_uppercase()).collect();
    for (name, value) in &abi.0.constants {
        if !prefixes.iter().any(|prefix| name.starts_with(&format!("{prefix}_"))) {
            text += &format!("export const {name} = {value};\n");
        }
    }
    for alias in &abi.0.aliases {
        let names = abi.constants_of(&alias.name);
        let names: Vec<_> = names.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        let comment = doc(&alias.comment, "");
        text += &format!("\n{comment}export type {} = {};\n", alias.name, names.join(" | "));
    }
    let mut classes = Vec::new();
    for item in abi.0.structs.iter().filter(|it| !BULK.contains(&&*it.name)) {
        let (comment, name) = (doc(&item.comment, ""), &item.name);
        if abi.kind_of(name) == Kind::Handle {
            let methods = writer.methods(name)?;
            text += &format!("\n{comment}export class {name} extends Owner {{\n{methods}}}\n");
            classes.push(&**name);
        } else if name != "KerfInstance" {
            text += &format!("\n{comment}export interface {name} {{\n{}}}\n", writer.fields(item)?);
        }
    }
    Ok(format!("{text}\nexport const owners = {{ {} }};\n", classes.join(", ")))
}

/// The structs that calls fill. All their fields are there; those of the others are optional.
fn output_structs(abi: &Abi) -> BTreeSet<&str> {
    let parameters = abi.0.functions.iter().filter(|it| is_bound(it)).flat_map(|it| &it.members);
    let mut open: Vec<_> = parameters.filter(|it| it.is_pointer && !it.is_const).collect();
    let mut found = BTreeSet::new();
    while let Some(member) = open.pop() {
        if let Some(item) = abi.find_struct(&member.base).filter(|it| found.insert(&*it.name)) {
            open.extend(&item.members);
        }
    }
    found
}

struct Writer<'a> {
    abi: &'a Abi,
    outputs: BTreeSet<&'a str>,
}

impl Writer<'_> {
    fn fields(&self, item: &Item) -> Outcome<String> {
        let is_output = self.outputs.contains(&*item.name);
        let line = |field: &Slot| {
            let declared = match is_output {
                true => format!(": {}", self.output(field, true)),
                false => format!("?: {} | undefined", self.input(field)),
            };
            let comment = doc(&field.member.comment, "  ");
            format!("{comment}  {}{declared};\n", camel(&field.member.name))
        };
        Ok(self.abi.fields(item)?.iter().map(line).collect())
    }

    fn methods(&self, class: &str) -> Outcome<String> {
        let mut text = format!("  declare readonly kind: \"{class}\";\n");
        for function in self.abi.0.functions.iter().filter(|it| is_bound(it)) {
            let first = &function.members[0];
            let has_this = !first.is_pointer && self.abi.kind_of(&first.base) == Kind::Handle;
            let owner = if has_this { &*first.base } else { CONTEXT };
            if owner == class && function.name != "kerf_context_create" {
                text += &self.method(function, class, has_this)?;
            }
        }
        Ok(text)
    }

    fn method(&self, function: &Item, class: &str, has_this: bool) -> Outcome<String> {
        use Form::{Array, Each, Edit, List, Out, Pointer, Room, Value};
        let slots = self.abi.parameters(function)?;
        let is_input = |it: &&Slot| matches!(it.form, Value | Pointer | Array | Edit | Room);
        let inputs: Vec<_> = slots.iter().filter(is_input).skip(has_this.into()).collect();
        let may_be_null = |slot: &Slot| {
            let (name, comment) = (&slot.member.name, &function.comment);
            let hints = [format!("`{name}` may be null"), format!("null `{name}`")];
            slot.member.is_pointer
                && (matches!(&**name, "query" | "target")
                    || name == "desc" && comment.contains("may be null")
                    || hints.iter().any(|hint| comment.contains(hint)))
        };
        let mut declared = Vec::new();
        for (at, slot) in inputs.iter().enumerate() {
            let mark = if inputs[at..].iter().all(|it| may_be_null(it)) { "?" } else { "" };
            let or_null = if may_be_null(slot) { " | null" } else { "" };
            let name = camel(&slot.member.name);
            declared.push(format!("{name}{mark}: {}{or_null}", self.input(slot)));
        }
        let this = has_this.then(|| "this".to_owned());
        let passed: Vec<_> =
            this.into_iter().chain(inputs.iter().map(|it| camel(&it.member.name))).collect();
        let call = format!("this.runtime.call(\"{}\", [{}])", function.name, passed.join(", "));

        let output = |slot: &Slot| {
            let names = [function.name.clone(), format!("{}.{}", function.name, slot.member.name)];
            self.output(slot, names.iter().any(|name| MAY_BE_NULL.contains(&&**name)))
        };
        let outputs: Vec<_> =
            slots.iter().filter(|it| matches!(it.form, Out | Edit | Each | List)).collect();
        let named = |slot: &&Slot| format!("{}: {}", camel(&slot.member.name), output(slot));
        let result = match outputs[..] {
            [] => "void".into(),
            [only] => output(only),
            _ => format!("{{ {} }}", outputs.iter().map(named).collect::<Vec<_>>().join("; ")),
        };
        let body = if outputs.is_empty() { call } else { format!("return {call} as {result}") };
        let (comment, name) = (doc(&function.comment, "  "), self.method_name(function, class)?);
        Ok(format!(
            "\n{comment}  {name}({}): {result} {{\n    {body};\n  }}\n",
            declared.join(", ")
        ))
    }

    /// `kerf_noun_verb` is `verb` on the noun's own class, and `verbNoun` on any other.
    fn method_name(&self, function: &Item, class: &str) -> Outcome<String> {
        let is_handle = |item: &&Item| self.abi.kind_of(&item.name) == Kind::Handle;
        let handles = self.abi.0.structs.iter().filter(is_handle).map(|item| snake(&item.name));
        let nouns = handles.chain(NOUNS.iter().map(|noun| format!("kerf_{noun}")));
        let nouns = nouns.filter(|noun| function.name.starts_with(&format!("{noun}_")));
        let noun = nouns.max_by_key(String::len).ok_or(format!("{} has no noun", function.name))?;
        let action = &function.name[noun.len() + 1..];
        if noun == snake(class) {
            return Ok(camel(action));
        }
        let (verb, rest) = action.split_at(action.find('_').unwrap_or(action.len()));
        Ok(camel(&format!("{verb}{}{rest}", &noun["kerf".len()..])))
    }

    fn input(&self, slot: &Slot) -> String {
        let one = match slot.kind {
            "u64" => "bigint | number".into(),
            bits @ ("KerfCavePart" | "KerfDebugKinds") => format!("{bits} | readonly {bits}[]"),
            "KerfTransform" => "Partial<KerfTransform> | ArrayLike<number>".into(),
            name if self.outputs.contains(name) && self.abi.kind_of(name) == Kind::Struct => {
                format!("Partial<{name}>")
            }
            name => plain(name).into(),
        };
        match (slot.form, slot.kind) {
            (Form::Array, "u8") => "Uint8Array".into(),
            (Form::Array, "KerfRay") => format!("ArrayLike<{one}> | Float64Array"),
            _ if slot.form == Form::Array || slot.length.is_some() => format!("ArrayLike<{one}>"),
            _ => one,
        }
    }

    fn output(&self, slot: &Slot, may_be_null: bool) -> String {
        let (one, kind) = (plain(slot.kind), self.abi.kind_of(slot.kind));
        let is_many = matches!(slot.form, Form::Each | Form::List);
        match slot.kind {
            "text" => one.into(),
            "u8" if slot.length.is_none() => "Uint8Array".into(),
            "u32" if is_many => "Uint32Array".into(),
            "f32" if is_many => "Float32Array".into(),
            "f64" if is_many => "Float64Array".into(),
            _ if kind == Kind::Struct && slot.form == Form::Each => format!("Records<{one}>"),
            _ if kind == Kind::Handle && may_be_null && is_many => format!("({one} | null)[]"),
            _ if kind == Kind::Handle && may_be_null => format!("{one} | null"),
            _ if is_many || slot.length.is_some() => format!("{one}[]"),
            _ => one.into(),
        }
    }
}

fn plain(kind: &str) -> &str {
    match kind {
        "flag" => "boolean",
        "text" => "string",
        "u64" => "bigint",
        "u8" | "u32" | "i32" | "f32" | "f64" => "number",
        name => name,
    }
}

fn doc(comment: &str, indent: &str) -> String {
    format!("{indent}/** {} */\n", comment.trim().replace("*/", "* /"))
}
