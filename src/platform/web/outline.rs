//! What is on the screen, as a list of labelled places. Slint has no accessibility tree in a browser,
//! and no public way to read its own, so this walks the items.

use std::collections::HashMap;

use i_slint_core::accessibility::AccessibleStringProperty as Property;
use i_slint_core::accessibility::{
    AccessibilityAction, find_text_input_with_rc, nearest_accessible_item,
};
use i_slint_core::item_tree::{ItemRc, ItemWeak};
use i_slint_core::items::{AccessibleRole, Clip, FocusReason};
use i_slint_core::lengths::LogicalRect;
use i_slint_core::window::WindowInner;
use serde::Serialize;

/// One control, text or picture. web/page/outline.js says what the fields mean.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Part {
    key: String,
    role: String,
    id: String,
    label: String,
    description: String,
    value: String,
    live: String,
    checked: bool,
    disabled: bool,
    focused: bool,
    in_sight: bool,
    area: [f32; 4],
}

/// The parts that the user can reach now, in reading order.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) parts: Vec<Part>,
    /// Whether a sheet is open. What lies behind it is left out, apart from the announcements.
    pub(super) has_sheet: bool,
    items: HashMap<String, ItemWeak>,
}

impl Outline {
    pub(super) fn of(window: &slint::Window) -> Self {
        let (mut outline, inner) = (Self::default(), WindowInner::from_pub(window));
        let root = ItemRc::new_root(inner.component());
        let focus = inner.focus_item.borrow().upgrade().map(nearest_accessible_item);
        outline.add_children(&root, root.geometry(), focus.as_ref());
        outline
    }

    /// Does what a tap on a part would do.
    pub(super) fn activate(&self, key: &str, window: &slint::Window) {
        let Some(item) = self.items.get(key).and_then(ItemWeak::upgrade) else { return };
        let is_field = item.accessible_role() == AccessibleRole::TextInput;
        match find_text_input_with_rc(&item).filter(|_| is_field) {
            Some((input, _)) => {
                WindowInner::from_pub(window).set_focus_item(
                    &input,
                    true,
                    FocusReason::Programmatic,
                );
            }
            None => item.accessible_action(&AccessibilityAction::Default),
        }
    }

    /// `sight` is the part of the window through which the children are seen.
    fn add_children(&mut self, parent: &ItemRc, sight: LogicalRect, focus: Option<&ItemRc>) {
        let children = std::iter::successors(parent.first_child(), ItemRc::next_sibling);
        for item in children.filter(|item| !is_hidden(item)) {
            if item.is_accessible() {
                self.add(&item, sight, focus);
            }
            let clips = item.borrow().as_ref().clips_children();
            let narrowed = clips.then(|| area(&item).intersection(&sight).unwrap_or_default());
            self.add_children(&item, narrowed.unwrap_or(sight), focus);
        }
    }

    fn add(&mut self, item: &ItemRc, sight: LogicalRect, focus: Option<&ItemRc>) {
        let text = |property| {
            item.accessible_string_property(property).map(String::from).unwrap_or_default()
        };
        let (whole, id) = (area(item), text(Property::Id));
        if id == "sheet" {
            self.has_sheet = true;
            self.parts.retain(|part| part.id == "announcement");
        }
        let seen = whole.intersection(&sight);
        let LogicalRect { origin, size } = seen.unwrap_or(whole);
        let key = format!("part-{:p}", item.borrow().as_ptr());
        self.items.insert(key.clone(), item.downgrade());
        self.parts.push(Part {
            key,
            role: item.accessible_role().to_string(),
            id,
            label: text(Property::Label),
            description: text(Property::Description),
            value: text(Property::Value),
            live: text(Property::LiveRegion),
            checked: text(Property::Checked) == "true",
            disabled: text(Property::Enabled) == "false",
            focused: focus == Some(item),
            in_sight: seen.is_some(),
            area: [origin.x, origin.y, size.width, size.height].map(f32::round),
        });
    }
}

/// `visible: false` compiles to such a clip.
fn is_hidden(item: &ItemRc) -> bool {
    let clip = item.downcast::<Clip>();
    clip.is_some_and(|clip| clip.as_pin_ref().is_visibility_clip() && clip.as_pin_ref().clip())
}

/// An item's place in the window. One that is turned keeps its centre, and is taken as upright.
fn area(item: &ItemRc) -> LogicalRect {
    let own = item.geometry();
    own.translate(item.map_to_window(own.center()) - own.center())
}
