//! Holds the raw layer to the C header. With `ZKILN_REFRESH=1` it rewrites the raw layer instead.
#![allow(clippy::format_push_string)]

mod parse;
mod translate;

use parse::Item;
use std::{env, fs, path::Path, process::Command};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

fn output_of(command: &mut Command) -> String {
    let output = command.current_dir(CRATE).output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {complaint}");
    String::from_utf8(output.stdout).unwrap()
}

fn header() -> Vec<Item> {
    let flags = ["-E", "-dD", "-D__attribute__(x)=", "../../include/zkiln.h"];
    parse::parse(&output_of(Command::new("cc").args(flags)))
}

#[test]
fn the_declarations_are_those_of_the_header() {
    let items = header();
    let files =
        [("src/sys.rs", translate::raw_layer(&items)), ("src/enums.rs", translate::enums(&items))];
    for (file, expected) in files {
        let path = Path::new(CRATE).join(file);
        if env::var_os("ZKILN_REFRESH").is_some() {
            fs::write(&path, &expected).unwrap();
        }
        let found = fs::read_to_string(path).unwrap();
        let difference = found.lines().zip(expected.lines()).find(|(a, b)| a != b);
        assert!(
            found == expected,
            "{file} and the header differ: {difference:?}. Run this test with ZKILN_REFRESH=1."
        );
    }
}

/// Each size, alignment, offset and constant, as an expression in C and one in Rust.
fn facts(items: &[Item]) -> Vec<(String, String)> {
    let mut facts = Vec::new();
    for item in items {
        if let Item::Struct(name, _) | Item::Enum(Some(name), _) = item {
            facts.push((format!("sizeof({name})"), format!("size_of::<{name}>()")));
            facts.push((format!("_Alignof({name})"), format!("align_of::<{name}>()")));
        }
        if let Item::Enum(_, constants) = item {
            facts.extend(constants.iter().map(|c| (c.0.clone(), c.0.clone())));
        }
        if let Item::Struct(name, members) = item {
            for member in members.iter().map(|member| &member.name) {
                facts.push((
                    format!("offsetof({name}, {member})"),
                    format!("{{ let s: {name} = zeroed(); at(&s.{member}) - at(&s) }}"),
                ));
                facts.push((
                    format!("sizeof((({name} *)0)->{member})"),
                    format!("size_of_val(&zeroed::<{name}>().{member})"),
                ));
            }
        }
    }
    facts
}

/// The lines that a program prints.
fn run(compiler: &mut Command, file: &str, source: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
    let program = path.with_extension("");
    fs::write(&path, source).unwrap();
    output_of(compiler.arg(path).arg("-o").arg(&program));
    output_of(&mut Command::new(program))
}

/// This does not rest on the translation of types: each compiler gives its own numbers.
#[test]
fn both_compilers_lay_them_out_alike() {
    let facts = facts(&header());
    let mut c = String::from("#include <stddef.h>\n#include <stdio.h>\n#include <zkiln.h>\n");
    let mut rust = fs::read_to_string(Path::new(CRATE).join("src/sys.rs")).unwrap();
    c += "int main(void) {\n";
    rust += "fn at<T>(place: &T) -> usize { place as *const T as usize }\n";
    rust += "fn main() { use std::mem::*; for fact in unsafe { [\n";
    for (in_c, in_rust) in &facts {
        c += &format!("printf(\"%zu\\n\", (size_t){in_c});\n");
        rust += &format!("{in_rust} as usize,\n");
    }
    c += "}";
    rust += "] } { println!(\"{}\", fact) } }";

    let c = run(Command::new("cc").arg("-I../../include"), "in_c.c", &c);
    let rust = run(&mut Command::new("rustc"), "in_rust.rs", &rust);
    assert_eq!([c.lines().count(), rust.lines().count()], [facts.len(); 2]);
    for ((c, rust), fact) in c.lines().zip(rust.lines()).zip(&facts) {
        assert_eq!(c, rust, "{}", fact.0);
    }
}

#[test]
fn the_versions_agree() {
    assert_eq!(zkiln::version(), env!("CARGO_PKG_VERSION"));
}
