//! The header as JavaScript sees it: each type's kind and wasm32 layout, and what a pointer means.

use crate::header::{Header, Item, Member};
use crate::shell::Outcome;

/// Pointers whose shape only their comments tell: the name, and the numbers in one element.
const WIDTHS: &[(&str, u32)] =
    &[("corners", 4), ("matrices", 16), ("pairs", 2), ("points", 3), ("rotation", 4)];
/// Flags that neither their names nor the starts of their comments mark.
const FLAGS: &[&str] =
    &["bond_pieces", "enabled", "inverted", "pinned", "row_major", "row_vectors"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Scalar,
    Enum,
    Handle,
    Struct,
    Hook,
}

/// How a field or a parameter travels. `bindings/js/src/schema.ts` describes each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Value,
    Pointer,
    Array,
    Count,
    Zero,
    Out,
    Edit,
    Each,
    Room,
    List,
    Capacity,
    Listed,
}

pub struct Slot<'a> {
    pub member: &'a Member,
    pub form: Form,
    /// A type of the header's, or one of the binding's scalars.
    pub kind: &'a str,
    /// The numbers in a fixed array, or in one element of a longer one.
    pub length: Option<u32>,
    /// For a field.
    pub offset: u32,
    /// For an array in a struct, the offset and the type of its count.
    pub count: Option<(u32, &'a str)>,
}

pub struct Abi(pub Header);

impl Abi {
    pub fn find_struct(&self, name: &str) -> Option<&Item> {
        self.0.structs.iter().find(|item| item.name == name)
    }

    pub fn find_function(&self, name: &str) -> Option<&Item> {
        self.0.functions.iter().find(|item| item.name == name)
    }

    pub fn kind_of(&self, name: &str) -> Kind {
        if self.0.aliases.iter().any(|alias| alias.name == name) {
            Kind::Enum
        } else if self.0.hooks.iter().any(|hook| hook.name == name) {
            Kind::Hook
        } else if self.find_struct(name).is_none() {
            Kind::Scalar
        } else if self.find_function(&format!("{}_destroy", snake(name))).is_some() {
            Kind::Handle
        } else {
            Kind::Struct
        }
    }

    /// An enum's constants, named without its prefix.
    pub fn constants_of(&self, alias: &str) -> Vec<(String, &str)> {
        let prefix = snake(alias).to_uppercase() + "_";
        let strip = |name: &str| Some(camel(&name.strip_prefix(&prefix)?.to_lowercase()));
        self.0.constants.iter().filter_map(|(name, value)| Some((strip(name)?, &**value))).collect()
    }

    /// Each field's offset, and the struct's size and alignment.
    pub fn layout(&self, item: &Item) -> (Vec<u32>, u32, u32) {
        let (mut offsets, mut end, mut widest) = (Vec::new(), 0u32, 1);
        for field in &item.members {
            let (size, alignment) = match (self.find_struct(&field.base), &*field.base) {
                _ if field.is_pointer => (4, 4),
                (Some(inner), _) => {
                    let (_, size, alignment) = self.layout(inner);
                    (size, alignment)
                }
                (None, "double" | "uint64_t") => (8, 8),
                (None, "uint8_t") => (1, 1),
                (None, _) => (4, 4),
            };
            let offset = end.next_multiple_of(alignment);
            offsets.push(offset);
            (end, widest) = (offset + size * field.length.unwrap_or(1), widest.max(alignment));
        }
        (offsets, end.next_multiple_of(widest), widest)
    }

    /// The fields that a program sets or reads: not sizes, counts, strides, padding or hooks.
    pub fn fields<'a>(&self, item: &'a Item) -> Outcome<Vec<Slot<'a>>> {
        let (offsets, ..) = self.layout(item);
        let mut slots = Vec::new();
        for (member, &offset) in item.members.iter().zip(&offsets) {
            let name = &*member.name;
            let count_name = match name {
                "matrices" => "joint_count".into(),
                "data" => "size".into(),
                _ => format!("{}_count", name.strip_suffix('s').unwrap_or(name)),
            };
            let count = item.members.iter().position(|other| other.name == count_name);
            let count = count.filter(|_| member.is_pointer);
            let is_hook = self.kind_of(&member.base) == Kind::Hook;
            let is_hidden = name == "struct_size"
                || name.starts_with("reserved")
                || name.ends_with("_stride")
                || member.is_pointer && !member.is_const;
            if is_hook || is_hidden {
                continue;
            }
            let form = match self.kind_of(&member.base) {
                _ if !member.is_pointer || member.base == "char" => Form::Value,
                Kind::Struct if count.is_none() => Form::Pointer,
                _ => Form::Array,
            };
            let length = member.length.or(width(member));
            let count = count.map(|at| Ok::<_, String>((offsets[at], kind(&item.members[at])?)));
            let (kind, count) = (kind(member)?, count.transpose()?);
            slots.push(Slot { member, form, kind, length, offset, count });
        }
        let counts: Vec<_> = slots.iter().filter_map(|slot| Some(slot.count?.0)).collect();
        slots.retain(|slot| !counts.contains(&slot.offset));
        Ok(slots)
    }

    /// A slot for each parameter, by the header's rules for arrays and outputs.
    pub fn parameters<'a>(&self, function: &'a Item) -> Outcome<Vec<Slot<'a>>> {
        let is_count = |it: &Member| it.name == "size" || it.name.ends_with("count");
        let all = &function.members;
        let has = |is_pointer| all.iter().any(|it| is_count(it) && it.is_pointer == is_pointer);
        // `kerf_mesh_create_proxy` has a count of its own, and no array.
        let counts_input = has(false) && all.iter().any(|it| it.is_const);
        let has_capacity = all.iter().any(|it| it.name == "capacity");
        let slot = |(at, member): (usize, &'a Member)| {
            let next = all.get(at + 1);
            let is_counted = next.is_some_and(|it| is_count(it) && !it.is_pointer);
            let is_batched = counts_input && matches!(&*member.name, "meshes" | "transforms");
            let is_list = next.is_some_and(|it| it.name == "capacity");
            let is_each = counts_input
                && (member.name.ends_with('s') || matches!(&*member.name, "back" | "front"));
            let form = match (member.is_pointer, member.is_const) {
                (false, _) if member.name.ends_with("stride") => Form::Zero,
                (false, _) if member.name == "capacity" && has(true) => Form::Capacity,
                (false, _) if member.name == "capacity" => Form::Room,
                (false, _) if is_count(member) && counts_input => Form::Count,
                (false, _) => Form::Value,
                (true, true) if is_counted || is_batched => Form::Array,
                (true, true) => Form::Pointer,
                _ if function.name.ends_with("_set_preset") => Form::Edit,
                _ if is_list && has(true) => Form::List,
                _ if is_count(member) && has_capacity => Form::Listed,
                _ if is_list || is_each => Form::Each,
                _ => Form::Out,
            };
            let is_point = form == Form::Pointer && self.kind_of(&member.base) == Kind::Scalar;
            let length = width(member).or((is_point || member.name == "moments").then_some(3));
            let is_flag = member.name == "broken" && form == Form::Value;
            let kind = if is_flag { "flag" } else { kind(member)? };
            Ok(Slot { member, form, kind, length, offset: 0, count: None })
        };
        all.iter().enumerate().map(slot).collect()
    }
}

fn width(member: &Member) -> Option<u32> {
    let is_numbers = member.is_pointer && !member.base.starts_with("Kerf");
    WIDTHS.iter().find(|(name, _)| is_numbers && *name == member.name).map(|(_, width)| *width)
}

fn kind(member: &Member) -> Outcome<&str> {
    let (name, comment) = (&*member.name, member.comment.trim_start());
    let is_flag = ["is_", "has_"].iter().any(|start| name.starts_with(start))
        || ["1 ", "Default 1. 0 "].iter().any(|start| comment.starts_with(start))
        || FLAGS.contains(&name);
    Ok(match &*member.base {
        "uint32_t" if is_flag => "flag",
        "uint32_t" => "u32",
        "int32_t" => "i32",
        // An instance is a number within its scene, and needs no owner.
        "uint64_t" | "KerfInstance" => "u64",
        "float" => "f32",
        "double" => "f64",
        "void" | "uint8_t" => "u8",
        "char" => "text",
        base if base.starts_with("Kerf") => base,
        base => return Err(format!("kerf.h: {name} is a {base}, which JavaScript does not know")),
    })
}

/// `KerfMeshTree` gives `kerf_mesh_tree`.
pub fn snake(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.push('_');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}

/// `cap_color` gives `capColor`.
pub fn camel(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |whole, word| whole + &word[..1].to_uppercase() + &word[1..])
}
