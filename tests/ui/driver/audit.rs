//! Checks a screen at every size, in every language: each control is labelled, large enough and in reach.

use i_slint_backend_testing::ElementHandle;
use parlor::internal::Language;
use parlor::internal::Program;

use super::find::is_control;
use super::{Area, Parlor, SIZES, camera, label_of};

const TOUCH_TARGET: f32 = 48.0;
/// Allows for rounding in layouts.
const SLACK: f32 = 0.6;

impl Parlor {
    /// A stop on a tour: audits the screen, or photographs it when the camera is on. The game's clocks
    /// stand still meanwhile. What is wrong is reported by [`Parlor::end_tour`].
    pub fn stop(&mut self, name: &str) {
        if camera::is_on() {
            return self.photograph(name);
        }
        let size = self.size;
        self.wait(700);
        self.app().set_foreground(false);
        let looks = Language::ALL.map(|language| (language, false));
        for (language, large_text) in looks.into_iter().chain([(Language::Russian, true)]) {
            self.app().set_language(Some(language));
            self.app().set_large_text(large_text);
            for size in SIZES {
                self.resize(size);
                // In one step, for speed: things that travel reach their new places.
                i_slint_backend_testing::mock_elapsed_time(std::time::Duration::from_secs(2));
                let large = if large_text { ", large text" } else { "" };
                let place = format!("{name} at {}×{} in {language:?}{large}", size.0, size.1);
                let faults = self.audit().into_iter().map(|fault| format!("{place}: {fault}"));
                self.faults.extend(faults.collect::<Vec<_>>());
            }
        }
        self.app().set_language(None);
        self.app().set_large_text(false);
        self.resize(size);
        self.app().set_foreground(true);
        self.wait(700);
    }

    /// Fails if any stop found a fault.
    #[track_caller]
    pub fn end_tour(self) {
        assert!(
            self.faults.is_empty(),
            "{} faults:\n{}",
            self.faults.len(),
            self.faults.join("\n")
        );
    }

    /// What is wrong with the screen as it is now.
    pub fn audit(&self) -> Vec<String> {
        let screen = self.safe_area();
        let scrollers = self.scrollers();
        let controls_in = |scroller: &ElementHandle| {
            scroller.query_descendants().match_predicate(is_control).find_all()
        };
        let scrolling: Vec<Area> =
            scrollers.iter().flat_map(controls_in).map(|c| Area::of(&c)).collect();
        let mut fixed = self.controls();
        fixed.retain(|control| !scrolling.contains(&Area::of(control)));
        let mut faults = check(&fixed, screen);
        faults.extend(self.cramped_texts());

        for scroller in &scrollers {
            let view = Area::of(scroller);
            if !encloses(screen, view) || view.bottom - view.top < 20.0 {
                faults.push(format!("a scrolling area is off screen or squeezed shut: {view:?}"));
            }
            let column = Area { top: f32::MIN, bottom: f32::MAX, ..view };
            self.scroll_through(scroller, |_| {
                faults.extend(check(&controls_in(scroller), column));
                faults.extend(self.cramped_texts());
                for panel in self.all("Panel") {
                    let spills =
                        |control: &ElementHandle| !encloses(Area::of(&panel), Area::of(control));
                    let holds_scroller = panel
                        .query_descendants()
                        .match_inherits("Flickable")
                        .find_first()
                        .is_some();
                    let spilt =
                        controls_in(&panel).into_iter().filter(|c| spills(c) && !holds_scroller);
                    faults.extend(spilt.map(|control| {
                        format!("{:?} spills out of its panel", label_of(&control))
                    }));
                }
                None::<()>
            });
        }
        faults.sort();
        faults.dedup();
        faults
    }
}

fn check(controls: &[ElementHandle], bounds: Area) -> Vec<String> {
    let id = |control: &ElementHandle| control.accessible_id().unwrap_or_default();
    let mut faults = Vec::new();
    for (index, control) in controls.iter().enumerate() {
        let (label, area, size) = (label_of(control), Area::of(control), control.size());
        if label.trim().is_empty() {
            faults.push(format!("a {:?} has no label", control.type_name()));
        }
        if !encloses(bounds, area) {
            faults.push(format!("{label:?} is cut off"));
        }
        // The cards of a hand overlap by nature.
        if id(control) == "hand-card" {
            continue;
        }
        if size.width.min(size.height) < TOUCH_TARGET - SLACK {
            faults.push(format!("{label:?} is only {:.0}×{:.0}", size.width, size.height));
        }
        // An overlay is a button that lies on a larger one on purpose.
        let covered = |other: &&ElementHandle| overlap(area, Area::of(other));
        if let Some(other) =
            controls[..index].iter().find(covered).filter(|_| id(control) != "overlay")
        {
            faults.push(format!("{label:?} overlaps {:?}", label_of(other)));
        }
    }
    faults
}

fn encloses(outer: Area, inner: Area) -> bool {
    inner.left >= outer.left - SLACK
        && inner.right <= outer.right + SLACK
        && inner.top >= outer.top - SLACK
        && inner.bottom <= outer.bottom + SLACK
}

fn overlap(a: Area, b: Area) -> bool {
    a.right.min(b.right) - a.left.max(b.left) > SLACK
        && a.bottom.min(b.bottom) - a.top.max(b.top) > SLACK
}
