//! Reads `challenge.toml`, and refuses settings that contradict each other.

use super::settings::Settings;
use super::toml_file::{self, TomlDocument};
use crate::error::{Error, excerpt, unknown};
use crate::table::Options;

impl Settings {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let document = TomlDocument::new(text);
        let mut own = document.table()?;
        let option_keys = toml_file::keys::<Options>();
        let keys = [toml_file::keys::<Self>(), option_keys].concat();
        document.check_keys(&own, &keys)?;
        let records = own
            .get("records")
            .and_then(|records| records.get_ref().as_table());
        for (peer, record) in records.into_iter().flatten() {
            let (name, record) = (excerpt(peer.get_ref()), record.get_ref());
            // TOML files a key under the last heading, where it would pass as a language.
            let message = if keys.contains(&name.as_str()) {
                format!("`{name}` must come before [records]")
            } else if record.is_integer() || record.is_float() {
                continue;
            } else {
                format!("a record is a number of bytes, without quotes, such as `{name} = 2`")
            };
            return Err(document.error_at(peer.span().start, message));
        }
        // serde's `flatten` would lose the lines.
        let options = option_keys.iter().filter_map(|key| own.remove_entry(*key));
        let settings = Self {
            options: document.read(options.collect())?,
            ..document.read(own)?
        };
        settings
            .contradiction()
            .map_or(Ok(settings), |message| Err(Error::new(message)))
    }

    fn contradiction(&self) -> Option<String> {
        if let Some(message) = self.options.contradiction() {
            return Some(message.to_owned());
        }
        let peers: Vec<&str> = self.records.keys().map(String::as_str).collect();
        let is_size = |bytes: f64| bytes.is_finite() && bytes >= 0.0;
        if let Some((peer, _)) = self.records.iter().find(|(_, bytes)| !is_size(**bytes)) {
            return Some(format!("the record of {peer} is not a number of bytes"));
        }
        let missing = self
            .loose
            .iter()
            .find(|peer| !self.records.contains_key(*peer))?;
        Some(format!(
            "in `loose`: {}",
            unknown("record", missing, &peers)
        ))
    }
}
