//! Which extensions are honoured, which may be passed over, and which must not be.

use super::schema::Root;
use crate::Result;
use crate::error::ensure;
use crate::files::text::quote;

const UNDERSTOOD: [&str; 7] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
];
/// A word in an extension's name that shows it to leave geometry alone.
const COSMETIC: &str = "audio hoverability light lightmap lights material materials \
                        selectability technique techniques texture textures xmp";
/// A word that shows it to move or to replace what the core's accessors hold. Such a file is
/// refused even where it calls the extension optional.
const RESHAPING: &str = "accessor compression displacement linking quantized restart RTC";

fn has_word(extension: &str, words: &str) -> bool {
    extension.split('_').any(|word| words.split(' ').any(|known| known == word))
}

fn reshapes(extension: &str) -> bool {
    // Compressed textures leave geometry alone, and a material's displacement does not.
    has_word(extension, RESHAPING)
        && (!has_word(extension, COSMETIC) || has_word(extension, "displacement"))
}

pub(super) fn is_cosmetic(extension: &str) -> bool {
    has_word(extension, COSMETIC) && !reshapes(extension)
}

/// Refuses a file that would be misread, and gives a warning for each extension that is unknown.
pub(super) fn check(root: &Root) -> Result<Vec<String>> {
    let is_unknown = |name: &&String| !is_cosmetic(name) && !UNDERSTOOD.contains(&name.as_str());
    let required = root.extensions_required.iter().find(is_unknown).map(|name| quote(name));
    ensure!(
        required.is_none(),
        Unsupported,
        "it requires the extension {}, which Kerf does not know",
        required.unwrap_or_default()
    );
    let warning = |name: &String| {
        let quoted = quote(name);
        ensure!(
            !reshapes(name),
            Unsupported,
            "it uses the extension {quoted}, which changes geometry and which Kerf does not know"
        );
        Ok(format!("the optional extension {quoted} was not read"))
    };
    root.extensions_used.iter().filter(is_unknown).map(warning).collect()
}
