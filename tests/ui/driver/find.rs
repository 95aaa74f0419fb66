//! Finding what is on the screen, scrolling where a person would.

use i_slint_backend_testing::{AccessibleRole, ElementHandle, ElementQuery};
use slint::LogicalPosition;
use slint::platform::WindowEvent;

use super::Parlor;

/// A rectangle in the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    pub fn of(element: &ElementHandle) -> Self {
        let (at, size) = (element.absolute_position(), element.size());
        Self { left: at.x, top: at.y, right: at.x + size.width, bottom: at.y + size.height }
    }

    pub fn centre(self) -> LogicalPosition {
        LogicalPosition::new(self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub fn holds(self, point: LogicalPosition) -> bool {
        (self.left..=self.right).contains(&point.x) && (self.top..=self.bottom).contains(&point.y)
    }
}

/// An element's accessible label, without the marks that only steer the direction of text.
pub fn label_of(element: &ElementHandle) -> String {
    let label = element.accessible_label().unwrap_or_default();
    label.replace(['\u{2066}', '\u{2067}', '\u{2068}', '\u{2069}', '\u{200e}', '\u{200f}'], "")
}

pub(super) fn is_control(element: &ElementHandle) -> bool {
    use AccessibleRole::*;
    matches!(
        element.accessible_role(),
        Some(Button | Checkbox | Switch | RadioButton | TextInput | Slider | Tab)
    )
}

impl Parlor {
    pub(super) fn safe_area(&self) -> Area {
        let [top, bottom, left, right] = self.insets;
        let (width, height) = (f32::from(self.size.0), f32::from(self.size.1));
        Area { left, top, right: width - right, bottom: height - bottom }
    }

    /// Everything in the top sheet, or in the window when no sheet is open.
    pub(super) fn top_layer(&self) -> ElementQuery {
        let everything = || ElementQuery::from_root(self.window());
        let sheet = everything().match_inherits("Sheet").find_all().pop();
        sheet.map_or_else(everything, |sheet| sheet.query_descendants())
    }

    /// The controls in sight, enabled or not.
    pub fn controls(&self) -> Vec<ElementHandle> {
        self.top_layer().match_predicate(is_control).find_all()
    }

    /// Whether an enabled control with this label is in sight.
    pub fn can_tap(&self, label: &str) -> bool {
        self.controls()
            .iter()
            .any(|c| c.accessible_enabled() != Some(false) && label_of(c) == label)
    }

    /// Every label in sight, but not what is only said to a screen reader.
    pub fn texts(&self) -> Vec<String> {
        ElementQuery::from_root(self.window())
            .match_predicate(|element| !is_announcement(element))
            .find_all()
            .iter()
            .map(label_of)
            .filter(|label| !label.is_empty())
            .collect()
    }

    /// Whether some label in sight contains `text`.
    pub fn sees(&self, text: &str) -> bool {
        self.texts().iter().any(|label| label.contains(text))
    }

    /// The components of this type that are in sight, for what a screen reader is spared.
    pub fn all(&self, component: &str) -> Vec<ElementHandle> {
        self.top_layer().match_inherits(component).find_all()
    }

    /// What a screen reader was told last.
    pub fn announcement(&self) -> String {
        let all = ElementQuery::from_root(self.window());
        label_of(&all.match_predicate(is_announcement).find_first().unwrap())
    }

    /// The enabled control whose label fits, scrolled into reach.
    #[track_caller]
    pub(super) fn control(&self, wanted: &str, fits: impl Fn(&str) -> bool) -> ElementHandle {
        let found = self.search(|app| {
            app.controls().into_iter().find(|control| {
                control.accessible_enabled() != Some(false)
                    && fits(&label_of(control))
                    && app.window_onto(control).holds(Area::of(control).centre())
            })
        });
        found.unwrap_or_else(|| panic!("no control {wanted:?} among {:#?}", self.texts()))
    }

    pub(super) fn scrollers(&self) -> Vec<ElementHandle> {
        self.top_layer().match_inherits("Flickable").find_all()
    }

    /// The part of the window through which `element` is seen.
    fn window_onto(&self, element: &ElementHandle) -> Area {
        let (label, area) = (label_of(element), Area::of(element));
        let holds_it = |scroller: &&ElementHandle| {
            let inside = scroller.query_descendants().match_predicate(is_control).find_all();
            inside.iter().any(|other| Area::of(other) == area && label_of(other) == label)
        };
        self.scrollers().iter().rfind(holds_it).map_or(self.safe_area(), Area::of)
    }

    /// Tries `look` on the screen as it is, then at every position of everything that scrolls.
    pub(super) fn search<T>(&self, mut look: impl FnMut(&Self) -> Option<T>) -> Option<T> {
        look(self).or_else(|| {
            self.scrollers().iter().find_map(|scroller| self.scroll_through(scroller, &mut look))
        })
    }

    /// Tries `look` at each position of `scroller`, from the top. If it finds nothing, goes back there.
    pub(super) fn scroll_through<T>(
        &self,
        scroller: &ElementHandle,
        mut look: impl FnMut(&Self) -> Option<T>,
    ) -> Option<T> {
        const FAR: f32 = 1e6;
        const MOST_STEPS: usize = 60;
        let wheel = |delta_y: f32| {
            let content = || scroller.query_descendants().find_first().map(|e| Area::of(&e));
            let before = content();
            let position = Area::of(scroller).centre();
            self.send(WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y });
            self.send(WindowEvent::PointerExited);
            self.finish_scrolling();
            content() != before
        };
        wheel(FAR);
        for _ in 0..MOST_STEPS {
            if let Some(found) = look(self) {
                return Some(found);
            }
            if !wheel(-0.7 * scroller.size().height) {
                break;
            }
        }
        wheel(FAR);
        None
    }

    /// Runs Slint's clock, but not the device's, past the wheel's animation.
    fn finish_scrolling(&self) {
        let clock = self.device.clock.get();
        if super::camera::is_on() {
            self.wait(250);
        } else {
            i_slint_backend_testing::mock_elapsed_time(std::time::Duration::from_millis(250));
        }
        self.device.clock.set(clock);
    }
}

fn is_announcement(element: &ElementHandle) -> bool {
    element.accessible_id().is_some_and(|id| id == "announcement")
}
