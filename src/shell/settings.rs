//! The settings that all rooms share: how they are stored, and how they reach the window.

use relay::Address;
use serde::{Deserialize, Serialize};
use slint::ComponentHandle;

use super::{Language, count, index};
use crate::storage::Document;
use crate::ui::{AppWindow, Nav, SettingsAdapter, Theme};

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    /// `None` follows the system.
    pub(super) language: Option<Language>,
    pub(super) sound: bool,
    pub(super) large_text: bool,
    pub(super) reduce_motion: bool,
    /// The desktop window's logical width and height when it was last closed.
    pub(super) window: Option<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) relay: Option<Address>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            sound: true,
            large_text: false,
            reduce_motion: false,
            window: None,
            relay: None,
        }
    }
}

impl Document for Settings {}

impl Settings {
    pub(super) const FILE: &str = "settings.json";

    /// The language behind an entry of the Settings screen's list, which begins with "System".
    pub(super) fn language_at(place: i32) -> Option<Language> {
        Language::ALL.get(index(place - 1)).copied()
    }

    pub(super) fn show(&self, window: &AppWindow, system: Language) {
        let language = self.language.unwrap_or(system);
        // This fails only in a live preview, which bundles no translations and stays in English.
        slint::select_bundled_translation(language.code()).ok();

        window.global::<Nav>().set_language(language.code().into());

        let theme = window.global::<Theme>();
        theme.set_rtl(language == Language::Hebrew);
        theme.set_large_text(self.large_text);
        theme.set_reduce_motion(self.reduce_motion);

        let adapter = window.global::<SettingsAdapter>();
        let chosen = Language::ALL.iter().position(|&known| Some(known) == self.language);
        adapter.set_language(chosen.map_or(0, |at| count(at) + 1));
        adapter.set_sound(self.sound);
        adapter.set_relay(self.relay.as_ref().map(Address::to_string).unwrap_or_default().into());
    }
}
