//! The native libraries, each with the import settings that give it to its platform alone.

use super::meta;
use crate::files;
use crate::library::{Built, universal};
use crate::shell::Outcome;
use std::path::Path;

struct Plugin {
    /// Where it comes from. Several make a universal library.
    platforms: &'static [&'static str],
    path: &'static str,
    /// Unity's names for the player's group and platform.
    player: &'static str,
    /// The system of the editor that loads it too.
    editor: Option<&'static str>,
}

const fn plugin(
    platforms: &'static [&'static str],
    path: &'static str,
    player: &'static str,
    editor: Option<&'static str>,
) -> Plugin {
    Plugin { platforms, path, player, editor }
}

const PLUGINS: [Plugin; 6] = [
    plugin(&["windows-x64"], "Windows/kerf.dll", "Standalone: Win64", Some("Windows")),
    plugin(&["linux-x64"], "Linux/libkerf.so", "Standalone: Linux64", Some("Linux")),
    plugin(
        &["macos-x64", "macos-arm64"],
        "macOS/libkerf.dylib",
        "Standalone: OSXUniversal",
        Some("OSX"),
    ),
    plugin(&["android-arm64"], "Android/libkerf.so", "Android: Android", None),
    plugin(&["ios-arm64"], "iOS/libkerf.a", "iPhone: iOS", None),
    plugin(&["emscripten"], "WebGL/libkerf.a", "WebGL: WebGL", None),
];

pub fn write(builds: &[Built], package: &Path) -> Outcome {
    for plugin in &PLUGINS {
        let find = |name: &&str| builds.iter().find(|built| built.platform.name == *name);
        let found: Vec<_> = plugin.platforms.iter().filter_map(find).collect();
        let is_static = plugin.path.ends_with(".a");
        let file = |built: &&Built| if is_static { Some(built.archive()) } else { built.shared() };
        let Some(paths) = found.iter().map(file).collect::<Option<Vec<_>>>() else {
            println!("Unity's package lacks {}: for that, set ANDROID_NDK_HOME", plugin.path);
            continue;
        };
        let libraries =
            paths.iter().map(|path| files::read_bytes(path)).collect::<Outcome<Vec<_>>>()?;
        let (bytes, cpu) = match &found[..] {
            [] => continue,
            [only] if only.platform.name.ends_with("-x64") => (libraries.concat(), "x86_64"),
            [only] if only.platform.name.ends_with("-arm64") => (libraries.concat(), "ARM64"),
            [_] => (libraries.concat(), "AnyCPU"),
            _ => (universal(&libraries)?, "AnyCPU"),
        };
        let path = format!("Plugins/{}", plugin.path);
        files::write(&package.join(&path), bytes)?;
        meta::write(package, &path, "PluginImporter", &import_settings(plugin, cpu))?;
    }
    Ok(())
}

fn import_settings(plugin: &Plugin, cpu: &str) -> String {
    let entry = |platform: &str, is_enabled: bool, settings: &[String]| {
        let lines: String = settings.iter().map(|line| format!("\n        {line}")).collect();
        let (enabled, lines) =
            (u8::from(is_enabled), if lines.is_empty() { " {}" } else { &lines });
        format!(
            "  - first:\n      {platform}\n    second:\n      enabled: {enabled}\n      settings:{lines}\n"
        )
    };
    let cpu = format!("CPU: {cpu}");
    let system = format!("OS: {}", plugin.editor.unwrap_or("AnyOS"));
    let editor = [cpu.clone(), "DefaultValueInitialized: true".into(), system];
    let mut player = vec![cpu];
    player.extend(plugin.player.starts_with("Android").then(|| "Is16KbAligned: true".into()));
    [
        "  serializedVersion: 2\n  isPreloaded: 0\n  isOverridable: 0\n  platformData:\n".into(),
        entry("Any: ", false, &[]),
        entry("Editor: Editor", plugin.editor.is_some(), &editor),
        entry(plugin.player, true, &player),
    ]
    .concat()
}
