//! A host's room: opens it on a relay or in the app itself, keeps it open, and shows the way in.

use std::net::Ipv4Addr;
use std::rc::Rc;
use std::time::Duration;

use relay::protocol::{FromHost, Hello, Reason, ToHost, encode};
use relay::{Code, DeviceId, Heard};
use serde::Serialize;
use serde::de::DeserializeOwned;
use slint::{Timer, TimerMode};

use super::guests::Guests;
use super::invitation::{Invitation, Kept, Place, USUAL_PORT};
use super::poster::{left_to_right, typed};
use super::trouble::{Trouble, dial, passes};
use super::{Dialect, Poster};
use crate::platform::{Line, Server};
use crate::shell::{Handle, Shell, index, model, place_of};
use crate::storage::Stored;
use crate::ui::{InviteAdapter, LineWords, Notices};

/// How often a device that serves looks at which networks it is on.
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);

/// A game's room, as it takes guests.
pub(crate) trait Host: Sized + 'static {
    const DIALECT: Dialect;
    /// Where the invitation is kept. It holds a secret, so its name keeps it out of backups.
    const INVITATION: &'static str;
    /// What a guest may ask.
    type Ask: DeserializeOwned;

    fn hosting(&mut self) -> &mut Hosting<Self>;

    /// A guest's message, which is neither repeated nor overtaken. [`Self::attend`] follows.
    fn hear(&mut self, guest: DeviceId, ask: Self::Ask);

    /// Something has happened in the room, and the guests may have to be told.
    fn attend(&mut self);
}

/// The part of a [`Host`] that the shell looks after.
pub(crate) struct Hosting<H> {
    shell: Rc<Shell>,
    host: Handle<H>,
    kept: Stored<Kept>,
    /// The window's invitation is this room's.
    is_attached: bool,
    places: Vec<Place>,
    link: Option<Link>,
    /// A room that has been ended, until the relay has told the guests.
    parting: Option<Link>,
    trouble: Option<Trouble>,
    guests: Guests,
}

struct Link {
    invitation: Invitation,
    place: Place,
    port: u16,
    line: Box<dyn Line>,
    _server: Option<Box<dyn Server>>,
    _look: Timer,
    /// Its poster has been good, and will be again when the line is back.
    was_open: bool,
}

impl<H: Host> Hosting<H> {
    pub(crate) fn new(shell: &Rc<Shell>, host: &Handle<H>) -> Self {
        Self {
            shell: Rc::clone(shell),
            host: host.clone(),
            kept: Stored::new(shell.store(), H::INVITATION),
            is_attached: false,
            places: Vec::new(),
            link: None,
            parting: None,
            trouble: None,
            guests: Guests::new(0),
        }
    }

    /// Takes the window's invitation, and opens the room again if it was open when Parlor last was here.
    /// An old one is opened only if guests `are_expected` in a game.
    pub(crate) fn attach(&mut self, are_expected: bool) {
        if std::mem::replace(&mut self.is_attached, true) {
            return;
        }
        let (adapter, this) =
            (self.shell.global::<InviteAdapter>(), self.host.then(H::attend).part(H::hosting));
        adapter.on_invite(this.call(Self::invite));
        adapter.on_choose_place(this.call1(|hosting, at| hosting.move_to(index(at))));
        adapter.on_stop(this.clone().call(move |hosting| match hosting.guests.all().count() {
            1.. => {
                hosting.shell.ask(
                    hosting.shell.global::<LineWords>().invoke_ask_stop(),
                    this.call(Self::stop),
                )
            }
            0 => hosting.stop(),
        }));
        match self
            .kept
            .reload()
            .invitation
            .filter(|kept| are_expected || kept.is_fresh(&self.shell))
        {
            Some(invitation) => self.open(invitation),
            None => self.show(),
        }
    }

    /// Lets go of the network, until the host comes back to this room of the app. The guests wait.
    pub(crate) fn detach(&mut self) {
        if std::mem::take(&mut self.is_attached) {
            self.hang_up(None);
        }
    }

    pub(crate) fn is_inviting(&self) -> bool {
        self.link.is_some()
    }

    pub(crate) fn code(&self) -> Option<Code> {
        self.link.as_ref().map(|link| link.invitation.code)
    }

    /// Those who are connected.
    pub(crate) fn guests(&self) -> impl Iterator<Item = DeviceId> {
        self.guests.all()
    }

    pub(crate) fn has(&self, guest: DeviceId) -> bool {
        self.guests.has(guest)
    }

    /// Sends a whole view to each of these guests who does not have it: what `all` get, and its `own`.
    pub(crate) fn tell(
        &mut self,
        all: &impl Serialize,
        own: impl IntoIterator<Item = (DeviceId, impl Serialize)>,
    ) {
        if let Some((text, link)) = self.guests.tell(all, own).zip(self.link.as_ref()) {
            link.line.send(text);
        }
    }

    pub(crate) fn dismiss(&mut self, guest: DeviceId, reason: Reason) {
        self.guests.forget(guest);
        self.link
            .iter()
            .for_each(|link| link.line.send(encode(&FromHost::Dismiss { guest, reason })));
    }

    pub(crate) fn poster(&self) -> Option<Poster> {
        let Link { invitation, place, port, .. } =
            self.link.as_ref().filter(|link| link.was_open)?;
        Some(Poster { address: place.address(*port), code: invitation.code })
    }

    fn show(&self) {
        let (adapter, poster) = (self.shell.global::<InviteAdapter>(), self.poster());
        let problem = self.trouble.as_ref().map(|trouble| trouble.words(&self.shell));
        let name = |place: &Place| match place {
            Place::Relay(address) => left_to_right(&typed(address.to_string())),
            Place::Here(ip) => ip.to_string().into(),
        };
        adapter.set_invited(self.is_inviting());
        adapter.set_places(model(self.places.iter().map(name)));
        adapter.set_place(
            self.link.as_ref().map_or(-1, |link| place_of(&self.places, link.place.clone())),
        );
        adapter.set_problem(problem.clone().unwrap_or_default());
        Poster::show(poster.as_ref(), &self.shell);
        let line = problem.filter(|_| poster.is_some());
        self.shell.global::<Notices>().set_line(line.unwrap_or_default());
    }

    /// With the code that another window has, or that was closed for being idle, if there is one.
    fn invite(&mut self) {
        let kept = self.kept.reload().invitation.filter(|kept| kept.is_fresh(&self.shell));
        self.open(kept.unwrap_or_else(|| Invitation::new(&self.shell)));
        self.shell.platform().keep_awake(self.is_inviting());
        if self.places == [Place::Here(Ipv4Addr::LOCALHOST)] {
            self.shell.toast(self.shell.global::<LineWords>().invoke_no_network());
        }
    }

    fn move_to(&mut self, at: usize) {
        let Some(place) = self.places.get(at).cloned() else { return };
        match &mut self.link {
            // The app's own relay listens at all of the device's addresses.
            Some(link) if link.place.ip().is_some() && place.ip().is_some() => {
                (link.invitation.here, link.place) = (place.ip(), place);
                let invitation = link.invitation;
                self.keep(Some(invitation));
                self.show();
            }
            Some(link) if link.place != place => {
                let invitation = Invitation { here: place.ip(), ..link.invitation };
                self.open(invitation);
            }
            _ => {}
        }
    }

    fn open(&mut self, invitation: Invitation) {
        (self.link, self.parting, self.places) = (None, None, Place::all(&self.shell));
        self.guests = Guests::new(self.shell.seed());
        match self.connect(invitation) {
            Ok(link) => {
                self.keep(Some(link.invitation));
                (self.link, self.trouble) = (Some(link), None);
                self.show();
            }
            Err(trouble) => self.hang_up(Some(trouble)),
        }
    }

    fn connect(&self, invitation: Invitation) -> Result<Link, Trouble> {
        let place = invitation.place(&self.places).ok_or(Trouble::NoRelay)?;
        let wanted = invitation.port.unwrap_or(USUAL_PORT);
        let server = place.ip().map(|_| self.shell.platform().network().serve(wanted));
        let server = server.transpose().map_err(|error| Trouble::CannotServe(error.to_string()))?;
        let served = server.as_ref().map(|server| server.port());
        let port = served.unwrap_or(wanted);
        let own = place.ip().map(|_| Place::Here(Ipv4Addr::LOCALHOST));
        let (address, hello) = (
            own.as_ref().unwrap_or(&place).address(port),
            Hello::host(invitation.token, H::DIALECT.into()),
        );
        let line = dial(&self.shell, &address, invitation.code, &hello, self.host.call1(hear))?;
        let invitation = Invitation {
            here: place.ip(),
            port: invitation.port.or(served),
            used: self.shell.date(),
            ..invitation
        };
        let look = Timer::default();
        let follow = |host: &mut H| _ = host.hosting().follow_network().then(|| host.attend());
        look.start(TimerMode::Repeated, BETWEEN_LOOKS, self.host.call(follow));
        Ok(Link { invitation, place, port, line, _server: server, _look: look, was_open: false })
    }

    /// Gives out the address that the device has now, if it has joined or changed a network, and says so.
    fn follow_network(&mut self) -> bool {
        let places = Place::all(&self.shell);
        let has_changed = places != self.places;
        if let Some(link) = self.link.as_mut().filter(|_| has_changed) {
            if let Some(place) = link
                .invitation
                .place(&places)
                .filter(|place| place.ip().and(link.place.ip()).is_some())
            {
                link.place = place;
            }
            self.places = places;
            self.show();
        }
        has_changed
    }

    fn stop(&mut self) {
        self.parting = self.link.take().filter(|link| link.was_open && self.trouble.is_none());
        self.parting.iter().for_each(|link| link.line.send(encode(&FromHost::Close)));
        self.keep(None);
        self.hang_up(None);
    }

    fn hang_up(&mut self, trouble: Option<Trouble>) {
        (self.link, self.trouble) = (None, trouble);
        self.places.clear();
        self.guests.forget_all();
        self.show();
    }

    fn keep(&self, invitation: Option<Invitation>) {
        self.kept.change(move |kept| kept.invitation = invitation);
    }

    /// Follows the relay's news, and gives what a guest has asked.
    fn take(&mut self, heard: Heard) -> Option<(DeviceId, H::Ask)> {
        let (message, cause) = match &heard {
            Heard::Text(text) => (Some(serde_json::from_str(text).ok()?), ""),
            Heard::Down(cause) => (None, cause.as_str()),
        };
        let Some(link) = &mut self.link else {
            self.parting.take_if(|_| matches!(message, None | Some(ToHost::Refused(_))));
            return None;
        };
        match message {
            Some(ToHost::Said { guest, body }) => {
                return Some((guest, self.guests.read(guest, body)?));
            }
            Some(ToHost::Came(guest)) => self.guests.welcome(guest),
            Some(ToHost::Went(guest)) => self.guests.forget(guest),
            Some(ToHost::Opened { guests }) => {
                (link.was_open, self.trouble) = (true, None);
                guests.into_iter().for_each(|guest| self.guests.welcome(guest));
                self.show();
            }
            Some(ToHost::Refused(refusal)) if refusal.reason == Reason::CodeTaken => {
                let code = Code::random(&mut self.shell.secret_rng());
                let invitation = Invitation { code, ..link.invitation };
                self.open(invitation);
            }
            Some(ToHost::Refused(refusal)) if !(link.was_open && passes(refusal.reason)) => {
                self.shell.toast(Trouble::Refused(refusal).words(&self.shell));
                self.hang_up(Some(Trouble::Refused(refusal)));
            }
            Some(ToHost::Refused(_)) | None => self.lose(cause),
        }
        None
    }

    fn lose(&mut self, cause: &str) {
        let Some(link) = &self.link else { return };
        let address = link.place.address(link.port);
        let trouble = Some(match self.shell.platform().network().site() {
            _ if link.was_open => Trouble::Lost,
            Some(site) if site == address => Trouble::NoRelay,
            _ => Trouble::Unreachable(address, cause.to_owned()),
        });
        self.guests.forget_all();
        if std::mem::replace(&mut self.trouble, trouble) != self.trouble {
            self.show();
        }
    }
}

fn hear<H: Host>(host: &mut H, heard: Heard) {
    if let Some((guest, ask)) = host.hosting().take(heard) {
        host.hear(guest, ask);
    }
    host.attend();
}
