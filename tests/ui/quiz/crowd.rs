//! A benchmark: how long the host's frames take while 300 phones join and answer. docs/relay.md says how
//! to run it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use relay::protocol::Hello;
use relay::{Address, Heard};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::sleep;

use super::phones::invite;
use super::{answer, game, press};
use crate::driver::{Parlor, TABLET, Way};

const PHONES: u32 = 300;
/// They join within three times this, and answer within it.
const HURRY: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_micros(16_667);

/// Gives its name when it is asked for one, and answers each question once.
async fn phone(way: Way, number: u32, revealed: Arc<AtomicUsize>) {
    let delay = HURRY * number / PHONES;
    sleep(3 * delay).await;
    let hello = Hello::guest(format!("{number:032x}").parse().unwrap(), None);
    let call = way.address.parse::<Address>().unwrap().call(way.code.parse().unwrap(), &hello);
    let ((outgoing, to_send), (hear, mut heard)) =
        (mpsc::unbounded_channel(), mpsc::unbounded_channel());
    tokio::spawn(relay::line::keep(call, to_send, move |news| {
        std::future::ready(_ = hear.send(news))
    }));
    while let Some(Heard::Text(text)) = heard.recv().await {
        let told = serde_json::from_str::<Value>(&text).unwrap()["told"].take();
        let (game, is_silent) =
            (&told["all"]["view"]["game"], told["own"]["pupil"]["ballot"].is_null());
        let ask = if told["own"]["stranger"].is_object() {
            json!({ "enter": { "name": format!("Pupil {number}"), "team": null } })
        } else if game["stage"] == "answering" && is_silent {
            sleep(HURRY + delay).await;
            json!({ "play": { "turn": game["turn"], "deed": { "answer": number % 3 } } })
        } else {
            revealed.fetch_add(usize::from(game["stage"] == "revealed" && !is_silent), Relaxed);
            continue;
        };
        outgoing
            .send(
                json!({ "say": { "view": told["all"]["number"], "count": 1, "ask": ask } })
                    .to_string(),
            )
            .unwrap();
    }
}

fn watch(app: &Parlor, name: &str, time: Duration) {
    let turns = app.turns_of_loop(time);
    let (longest, late) =
        (turns.iter().max().unwrap(), turns.iter().filter(|&&turn| turn > FRAME).count());
    println!(
        "{name}: the longest turn of the event loop took {longest:.1?}, and {late} took over a frame"
    );
}

#[test]
#[ignore = "a benchmark, which needs a display"]
fn a_room_of_300() {
    let app = game(TABLET);
    press(&app, "Cats for 100");
    watch(&app, "a question without phones", 3 * HURRY);
    answer(&app, "yes");
    press(&app, "Continue");
    let (way, revealed) = (invite(&app), Arc::new(AtomicUsize::new(0)));
    app.wait(6000);
    let phones =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    (1..=PHONES)
        .for_each(|number| drop(phones.spawn(phone(way.clone(), number, Arc::clone(&revealed)))));
    watch(&app, "300 join", 5 * HURRY);
    app.expect("Pupils here: 300 of 300");
    app.tap("To the game");
    press(&app, "Dogs for 100");
    watch(&app, "300 answer", 3 * HURRY);
    app.expect("Answered by phone: 150 of 150");
    answer(&app, "yes");
    app.await_others(|_| revealed.load(Relaxed) == PHONES as usize);
}
