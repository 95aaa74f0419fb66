//! Finds text that has no room: shortened, cut off, or broken inside a word.
//!
//! That depends on the machine's fonts, so the tours look for it only when `PARLOR_AUDIT_TEXT` is set.

use std::ops::ControlFlow;

use i_slint_core::item_tree::ItemRc;
use i_slint_core::items::{ComplexText, TextWrap};
use i_slint_core::window::WindowInner;
use slint::ComponentHandle;

use super::Parlor;

const SLACK: f32 = 2.0;

impl Parlor {
    /// The texts in sight that do not fit their boxes.
    pub(super) fn cramped_texts(&self) -> Vec<String> {
        let mut cramped = Vec::new();
        if std::env::var_os("PARLOR_AUDIT_TEXT").is_some() {
            let window = WindowInner::from_pub(self.window().window());
            ItemRc::new_root(window.component()).visit_descendants(|item| {
                cramped.extend(fault(item, window));
                ControlFlow::<()>::Continue(())
            });
        }
        cramped
    }
}

fn fault(item: &ItemRc, window: &WindowInner) -> Option<String> {
    let text = item.downcast::<ComplexText>().filter(|_| item.is_visible())?;
    let (text, adapter, room) = (text.as_pin_ref(), window.window_adapter(), item.geometry().size);
    let (renderer, wraps) = (adapter.renderer(), text.wrap() != TextWrap::NoWrap);
    let needs = renderer.text_size(text, item, wraps.then(|| text.width()), text.wrap());
    let longest_word = renderer.text_content_widths(text, item).map_or(0.0, |at| at.min.get());
    let what = match wraps {
        false if needs.width > room.width + SLACK => "is shortened",
        true if longest_word > room.width + SLACK => "has a broken word",
        true if needs.height > room.height + text.font_size().get() / 2.0 => "loses a line",
        _ => return None,
    };
    Some(format!("{:?} {what}", text.text()))
}
