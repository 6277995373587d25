//! What Claude Code sends to a hook.

use std::io::Read;
use std::path::PathBuf;

use serde::Deserialize;
use serde::de::{Deserializer, Visitor};

#[derive(Deserialize)]
pub struct Event {
    pub hook_event_name: String,
    /// The shell's folder, which follows a `cd`.
    pub cwd: Option<Text>,
    #[serde(default)]
    pub tool_name: String,
    #[serde(default)]
    pub tool_input: Input,
    /// How long the tool ran. Older clients do not say.
    pub duration_ms: Option<f64>,
}

#[derive(Default, Deserialize)]
pub struct Input {
    pub file_path: Option<Text>,
    pub new_string: Option<Text>,
    pub command: Option<Text>,
}

impl Event {
    pub fn from_stdin() -> Option<Self> {
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes).ok()?;
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).ok()
    }
}

/// A JavaScript string, which unlike a `String` may hold half of a surrogate pair.
pub struct Text(pub String);

impl Text {
    pub fn path(&self) -> PathBuf {
        PathBuf::from(&self.0)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Lossy;
        impl Visitor<'_> for Lossy {
            type Value = Text;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a string")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Text, E> {
                Ok(Text(String::from_utf8_lossy(bytes).into_owned()))
            }
        }
        deserializer.deserialize_bytes(Lossy)
    }
}
