//! Describes the header to `tests/promises/host_safety`, so that no export can escape that test.

use crate::header::{Header, Member};

/// Each function becomes a struct of its arguments, and a call that takes that struct.
pub fn write(header: &Header) -> String {
    let (mut code, mut types) = (String::new(), String::new());
    for alias in &header.aliases {
        types += &format!("{{\"{0}\", CHOICE, sizeof({0}), NULL, 0, NULL}},\n", alias.name);
    }
    for hook in &header.hooks {
        types += &format!("{{\"{0}\", HOOK, sizeof({0}), NULL, 0, NULL}},\n", hook.name);
    }
    for item in &header.structs {
        let (name, count) = (&item.name, item.members.len());
        let kind = if count == 1 && item.members[0].name == "id" { "HANDLE" } else { "STRUCT" };
        code += &members(header, name, &item.members);
        types += &format!("{{\"{name}\", {kind}, sizeof({name}), of_{name}, {count}, NULL}},\n");
    }
    // The others take nothing that could be refused.
    for function in header.functions.iter().filter(|it| it.returns == "KerfStatus") {
        let (name, count) = (format!("{}_arguments", function.name), function.members.len());
        let fields: String = function.members.iter().map(|it| it.declaration() + "; ").collect();
        let list: Vec<_> = function.members.iter().map(|it| format!("a->{}", it.name)).collect();
        let call = format!("{}({})", function.name, list.join(", "));
        code += &format!("typedef struct {{ {fields}}} {name};\n");
        code += &format!(
            "static KerfStatus call_{name}(void *p) {{ {name} *a = p; return {call}; }}\n"
        );
        code += &members(header, &name, &function.members);
        let entry = format!("STRUCT, sizeof({name}), of_{name}, {count}, call_{name}");
        types += &format!("{{\"{}\", {entry}}},\n", function.name);
    }
    format!("{code}static const Type HEADER_TYPES[] = {{\n{types}}};\n")
}

fn members(header: &Header, owner: &str, members: &[Member]) -> String {
    let row = |member: &Member| {
        let Member { name, base, is_pointer, is_const, length, comment } = member;
        let of_type = header.structs.iter().find(|item| item.name == *base);
        let comments = [comment].into_iter().chain(of_type.map(|item| &item.comment));
        let may_be_null = name == "user" || comments.into_iter().any(|text| text.contains("null"));
        let (offset, length) = (format!("offsetof({owner}, {name})"), length.unwrap_or(1));
        format!(
            "{{\"{name}\", \"{base}\", {offset}, {length}, {is_pointer}, {is_const}, {may_be_null}}},\n"
        )
    };
    format!(
        "static const Member of_{owner}[] = {{\n{}}};\n",
        members.iter().map(row).collect::<String>()
    )
}
