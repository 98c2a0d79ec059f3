//! Reads the declarations of the C header. It panics on any that it does not understand.

/// A member or a parameter, with its type in Rust.
pub struct Variable {
    pub name: String,
    pub kind: String,
}

pub enum Item {
    /// Constants. Those of a macro or an anonymous enum have no type's name.
    Enum(Option<String>, Vec<(String, String)>),
    Opaque(String),
    Struct(String, Vec<Variable>),
    /// A name, and a signature in Rust from the parameters on.
    Callback(String, String),
    Function(String, String),
}

fn rust_type(c: &str) -> String {
    let c = c.trim();
    if let Some(target) = c.strip_suffix('*').map(str::trim) {
        let constant = match target.contains('*') {
            true => target.strip_suffix("const"),
            false => target.strip_prefix("const "),
        };
        return match constant {
            Some(target) => format!("*const {}", rust_type(target)),
            None => format!("*mut {}", rust_type(target)),
        };
    }
    match c {
        "void" | "char" | "int" => format!("c_{c}"),
        "uint8_t" | "uint32_t" | "uint64_t" => format!("u{}", &c[4..c.len() - 2]),
        "uintptr_t" => "usize".into(),
        _ if c.starts_with("zkiln_") => c.into(),
        _ => panic!("unknown type `{c}`"),
    }
}

/// Splits `const char *name` before the name.
fn type_and_name(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_at(text.rfind([' ', '*']).expect(text) + 1)
}

fn variable(text: &str) -> Variable {
    let (kind, name) = type_and_name(text);
    let (name, kind) = match name.trim_end_matches(']').split_once('[') {
        Some((name, length)) => (name, format!("[{}; {length}]", rust_type(kind))),
        None => (name, rust_type(kind)),
    };
    let name = name.into();
    Variable { name, kind }
}

fn list(text: &str, separator: char) -> impl Iterator<Item = &str> {
    text.split(separator).map(str::trim).filter(|part| !["", "void"].contains(part))
}

fn signature(result: &str, parameters: &str) -> String {
    let parameters: Vec<_> = list(parameters.trim_end_matches(')'), ',')
        .map(variable)
        .map(|Variable { name, kind }| format!("{name}: {kind}"))
        .collect();
    match result.trim() {
        "void" => format!("({})", parameters.join(", ")),
        _ => format!("({}) -> {}", parameters.join(", "), rust_type(result)),
    }
}

fn item(text: &str) -> Item {
    if let Some((head, rest)) = text.split_once('{') {
        let (body, name) = rest.split_once('}').expect(text);
        let name = name.trim().to_string();
        if head.starts_with("typedef struct") {
            return Item::Struct(name, list(body, ';').map(variable).collect());
        }
        let constants = list(body, ',').map(|constant| {
            let (name, value) = constant.split_once(" = ").expect(text);
            (name.into(), value.into())
        });
        Item::Enum((!name.is_empty()).then_some(name), constants.collect())
    } else if text.starts_with("typedef struct") {
        Item::Opaque(type_and_name(text).1.into())
    } else if let Some(callback) = text.strip_prefix("typedef ") {
        let (result, rest) = callback.split_once("(*").expect(text);
        let (name, parameters) = rest.split_once(")(").expect(text);
        Item::Callback(name.into(), signature(result, parameters))
    } else {
        let (head, parameters) = text.split_once('(').expect(text);
        let (result, name) = type_and_name(head);
        Item::Function(name.into(), signature(result, parameters))
    }
}

/// Takes the output of `cc -E -dD`, and skips what came from the system's headers.
pub fn parse(preprocessed: &str) -> Vec<Item> {
    let (mut items, mut pending, mut ours) = (Vec::new(), String::new(), false);
    for line in preprocessed.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["#", _, file, ..] => ours = file.contains("include/zkiln"),
            _ if !ours => {}
            ["#define", name, value] if value.parse::<u32>().is_ok() => {
                items.push(Item::Enum(None, vec![(name.into(), value.into())]))
            }
            ["#define", ..] => {}
            ref words => pending += &(words.join(" ") + " "),
        }
        let balanced = pending.matches('{').count() == pending.matches('}').count();
        if let Some(text) = pending.trim().strip_suffix(';').filter(|_| balanced) {
            items.push(item(text.trim()));
            pending.clear();
        }
    }
    assert_eq!(pending.trim(), "");
    items
}
