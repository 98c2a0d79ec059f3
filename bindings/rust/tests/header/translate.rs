//! Writes the header's declarations as Rust.

use crate::parse::{Item, Variable};

const ORIGIN: &str = "// tests/header translates this from zkiln.h. Do not edit it.\n";

/// The text of src/sys.rs.
pub fn raw_layer(items: &[Item]) -> String {
    let mut types = format!("{ORIGIN}\nuse std::os::raw::{{c_char, c_int, c_void}};\n");
    let mut functions = String::new();
    for item in items {
        match item {
            Item::Enum(name, constants) => {
                types += "\n";
                if let Some(name) = name {
                    types += &format!("pub type {name} = u32;\n");
                }
                let kind = name.as_deref().unwrap_or("u32");
                for (constant, value) in constants {
                    types += &format!("pub const {constant}: {kind} = {value};\n");
                }
            }
            Item::Opaque(name) => types += &format!("\n#[repr(C)]\npub struct {name}([u8; 0]);\n"),
            Item::Struct(name, members) => {
                types += "\n#[repr(C)]\n#[derive(Clone, Copy, Debug)]\n";
                types += &format!("pub struct {name} {{\n");
                for Variable { name, kind } in members {
                    types += &format!("    pub {name}: {kind},\n");
                }
                types += "}\n";
            }
            Item::Callback(name, signature) => {
                types +=
                    &format!("\npub type {name} = Option<unsafe extern \"C\" fn{signature}>;\n")
            }
            Item::Function(name, signature) => {
                functions += &format!("    pub fn {name}{signature};\n")
            }
        }
    }
    format!("{types}\nextern \"C\" {{\n{functions}}}\n")
}

/// `BLS12_377_FR` becomes `Bls12_377Fr`: an underscore stays only between digits.
fn camel_case(name: &str) -> String {
    let mut result = String::new();
    for word in name.split('_') {
        if result.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            result.push('_');
        }
        result += &(word[..1].to_uppercase() + &word[1..].to_lowercase());
    }
    result
}

/// The text of src/enums.rs. A variant drops the words that start every constant of its enum.
pub fn enums(items: &[Item]) -> String {
    let mut text = ORIGIN.to_string();
    for item in items {
        if let Item::Enum(Some(name), constants) = item {
            let first = &constants[0].0;
            let mut ends = first.rmatch_indices('_').map(|(index, _)| index + 1);
            let is_common = |&end: &usize| constants.iter().all(|c| c.0.starts_with(&first[..end]));
            let prefix = ends.find(is_common).expect(name);

            let rust_name = camel_case(&name["zkiln_".len()..]);
            text += &format!("\nc_enum! {{\n    {rust_name} = {name}:\n");
            for (constant, _) in constants {
                text += &format!("    {} = {constant},\n", camel_case(&constant[prefix..]));
            }
            text += "}\n";
        }
    }
    text
}
