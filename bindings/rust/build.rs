//! Links libzkiln: the one in `ZKILN_LIB_DIR`, or else the one that pkg-config knows.

use std::{env, path::PathBuf, process::Command};

fn installed_folder() -> PathBuf {
    let found = Command::new("pkg-config").args(["--variable=libdir", "zkiln"]).output();
    match found {
        Ok(found) if found.status.success() => String::from_utf8_lossy(&found.stdout).trim().into(),
        _ => panic!(
            "pkg-config does not find zkiln. Install it with `make install`, add the folder of \
             zkiln.pc to PKG_CONFIG_PATH, or set ZKILN_LIB_DIR to the folder of the library."
        ),
    }
}

fn main() {
    let folder = env::var_os("ZKILN_LIB_DIR").map_or_else(installed_folder, PathBuf::from);
    // The archive needs no search path at run time, so it comes first.
    let (kind, file) = [("static", "libzkiln.a"), ("dylib", "libzkiln.so")]
        .into_iter()
        .find(|(_, file)| folder.join(file).exists())
        .unwrap_or_else(|| panic!("{} holds no libzkiln", folder.display()));

    println!("cargo:rerun-if-env-changed=ZKILN_LIB_DIR");
    println!("cargo:rerun-if-env-changed=PKG_CONFIG_PATH");
    println!("cargo:rerun-if-changed={}", folder.join(file).display());
    println!("cargo:rustc-link-search=native={}", folder.display());
    println!("cargo:rustc-link-lib={kind}=zkiln");
}
