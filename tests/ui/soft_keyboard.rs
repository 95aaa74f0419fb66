//! The window under the soft keyboards that Android reports, the odd ones included.

use parlor::internal::Program;
use slint::{ComponentHandle, LogicalPosition, LogicalSize};

use crate::driver::{Area, PHONE, Parlor, label_of};

fn report_keyboard(app: &Parlor, (x, y): (f32, f32), (width, height): (f32, f32)) {
    let (origin, size) = (LogicalPosition::new(x, y), LogicalSize::new(width, height));
    app.app().window().window().set_virtual_keyboard(origin, size, i_slint_core::InternalToken);
    app.wait(20);
}

fn tile(app: &Parlor, game: &str) -> Area {
    Area::of(app.controls().iter().find(|control| label_of(control) == game).expect(game))
}

#[test]
fn a_keyboard_does_not_turn_a_portrait_layout() {
    let app = Parlor::start(PHONE);
    app.set_keyboard(300.0);
    let (first, last) = (tile(&app, "Dreidel"), tile(&app, "Quiz Board"));
    assert_eq!(first.left, last.left);
    assert!(last.bottom <= f32::from(PHONE.1) - 300.0, "{last:?} is under the keyboard");
}

#[test]
fn a_navigation_bar_at_the_side_is_no_keyboard() {
    let mut app = Parlor::start(PHONE);
    app.rotate();
    let before = tile(&app, "Durak");
    report_keyboard(&app, (f32::from(PHONE.1) - 48.0, 0.0), (48.0, PHONE.0.into()));
    assert_eq!(tile(&app, "Durak"), before);
}

#[test]
fn a_keyboard_is_avoided_in_the_lower_half_of_a_split_screen() {
    let app = Parlor::start(PHONE);
    let (width, height) = (f32::from(PHONE.0), f32::from(PHONE.1));
    report_keyboard(&app, (0.0, 2.0 * height - 200.0), (width, 200.0));
    assert!(tile(&app, "Quiz Board").bottom <= height - 200.0);
}
