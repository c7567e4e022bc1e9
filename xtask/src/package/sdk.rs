//! The C and C++ SDK. Its first platform lies at the top, and the others under `platforms`.

use super::Package;
use crate::files;
use crate::library::Built;
use crate::platform::System;
use crate::shell::{Outcome, root};
use crate::toolchain::Rust;
use std::path::Path;

pub fn write(package: &Package, folder: &Path) -> Outcome {
    let first = package.builds.first().ok_or("no platform has a toolchain")?.platform;
    package.write_headers(&folder.join("include"))?;
    package.write_licenses(&folder.join("licenses"))?;
    let rust_notices = Rust::USUAL.root()?.join("share/doc/rust/COPYRIGHT-library.html");
    if rust_notices.exists() {
        files::copy(&rust_notices, &folder.join("licenses/rust-standard-library.html"))?;
    }
    files::copy(&root().join("examples"), &folder.join("examples"))?;
    files::copy(&root().join("docs"), &folder.join("docs"))?;
    files::copy(&root().join("CHANGELOG.md"), &folder.join("CHANGELOG.md"))?;

    let fill = |template: &str, values: &[(&str, &str)]| -> Outcome<String> {
        let text = files::read(&root().join("bindings").join(template))?;
        let text = text.replace("@VERSION@", &package.version).replace("@PLATFORM@", first.name);
        Ok(values.iter().fold(text, |text, (name, value)| text.replace(name, value)))
    };
    for name in ["KerfConfig.cmake", "KerfConfigVersion.cmake", "KerfTargets.cmake"] {
        files::write(
            &folder.join("lib/cmake/Kerf").join(name),
            fill(&format!("cmake/{name}"), &[])?,
        )?;
    }
    for built in &package.builds {
        let (prefix, top) = match built.platform == first {
            true => (folder.to_owned(), "${prefix}"),
            false => (folder.join("platforms").join(built.platform.name), "${prefix}/../.."),
        };
        built.install(&prefix)?;
        let values = [("@TOP@", top), ("@SYSTEM_LIBRARIES@", system_libraries(built))];
        files::write(&prefix.join("lib/pkgconfig/kerf.pc"), fill("kerf.pc.in", &values)?)?;
    }
    Ok(())
}

/// What the static library needs. `KerfTargets.cmake` has the same lists.
fn system_libraries(built: &Built) -> &'static str {
    match built.platform.system {
        System::Linux => "-lm -ldl -lpthread",
        System::Android => "-lm -ldl",
        System::Windows => "-lntdll -luserenv -lws2_32 -ldbghelp",
        System::MacOs | System::Ios | System::Emscripten => "",
    }
}
