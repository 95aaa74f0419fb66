//! The Join page: from an address and a code to a ticket for whichever game is played there.

use std::cell::RefCell;
use std::rc::Rc;

use relay::protocol::{Hello, ToGuest};
use relay::{Address, Code, Heard, Token};
use slint::SharedString;

use super::Ticket;
use super::poster::{left_to_right, typed};
use super::trouble::{Trouble, dial};
use super::visit::Wallet;
use crate::platform::Line;
use crate::shell::{Door, Handle, Shell};
use crate::storage::Stored;
use crate::ui::{JoinAdapter, Screen};

pub(crate) struct Joining {
    this: Handle<Self>,
    shell: Rc<Shell>,
    doors: &'static [Door],
    wallet: Stored<Wallet>,
    call: Option<(Address, Code, Token, Box<dyn Line>)>,
    /// The ticket that the shell is about to take, before any that another window has stored since.
    fresh: Option<Ticket>,
}

impl Joining {
    /// Once it has a ticket, it asks for the Join screen to be resumed.
    pub(crate) fn connect(shell: &Rc<Shell>, doors: &'static [Door]) -> Rc<RefCell<Self>> {
        Handle::own(|this: Handle<Self>| {
            shell.global::<JoinAdapter>().on_join(this.call(|joining| {
                let trouble = joining.call().err();
                joining.show_call(trouble);
            }));
            Self {
                this,
                shell: Rc::clone(shell),
                doors,
                wallet: Wallet::of(shell),
                call: None,
                fresh: None,
            }
        })
    }

    /// The room to go back to, and the screen of its game.
    pub(crate) fn ticket(&mut self) -> Option<(Screen, Ticket)> {
        let ticket = self.fresh.take().or_else(|| self.wallet.reload().ticket)?;
        Some((self.door(&ticket.game)?.screen, ticket))
    }

    pub(crate) fn show(&mut self) {
        let (page, Wallet { ticket, address }) =
            (self.shell.global::<JoinAdapter>(), self.wallet.reload());
        page.set_last_code(
            ticket.map(|ticket| left_to_right(&format!("{:#}", ticket.code))).unwrap_or_default(),
        );
        let address =
            address.or_else(|| self.shell.relay()).map(|address| typed(address.to_string()));
        page.set_address(address.unwrap_or_default().into());
        page.set_code(SharedString::new());
        self.show_call(None);
    }

    pub(crate) fn hang_up(&mut self) {
        self.call = None;
    }

    fn door(&self, game: &str) -> Option<&'static Door> {
        self.doors.iter().find(|door| door.dialect.is_some_and(|dialect| dialect.game == game))
    }

    fn show_call(&mut self, trouble: Option<Trouble>) {
        self.call.take_if(|_| trouble.is_some());
        let page = self.shell.global::<JoinAdapter>();
        page.set_calling(self.call.is_some());
        page.set_problem(trouble.map(|trouble| trouble.words(&self.shell)).unwrap_or_default());
    }

    /// The whole link from a QR code may stand for the address and the code.
    fn call(&mut self) -> Result<(), Trouble> {
        let page = self.shell.global::<JoinAdapter>();
        let (link, typed) = (page.get_address(), page.get_code());
        let address: Address = link.parse().map_err(|_| Trouble::BadAddress)?;
        let linked = link.split_once('#').filter(|_| typed.trim().is_empty());
        let code = linked
            .map_or(typed.as_str(), |(_, code)| code)
            .parse()
            .map_err(|_| Trouble::BadCode)?;
        // The same room, be it at another address, knows this device by the token that it had.
        let kept = self.wallet.reload().ticket.filter(|ticket| ticket.code == code);
        let token =
            kept.map_or_else(|| Token::random(&mut self.shell.secret_rng()), |ticket| ticket.token);
        let line = dial(
            &self.shell,
            &address,
            code,
            &Hello::guest(token, None),
            self.this.call1(Self::hear),
        )?;
        self.call = Some((address, code, token, line));
        Ok(())
    }

    fn hear(&mut self, heard: Heard) {
        match self.admit(heard) {
            Ok(ticket) => {
                let kept = ticket.clone();
                self.wallet.change(move |wallet| {
                    *wallet =
                        Wallet { address: Some(kept.address.clone()), ticket: Some(kept.clone()) };
                });
                self.fresh = Some(ticket);
                self.shell.navigate(|nav| nav.invoke_resume(Screen::Join));
            }
            Err(trouble) => self.show_call(Some(trouble)),
        }
    }

    fn admit(&mut self, heard: Heard) -> Result<Ticket, Trouble> {
        let (address, code, token, _) = self.call.take().ok_or(Trouble::Lost)?;
        let text = match heard {
            Heard::Text(text) => text,
            Heard::Down(cause) => return Err(Trouble::Unreachable(address, cause)),
        };
        match serde_json::from_str(&text) {
            Ok(ToGuest::Joined { host, about }) => {
                self.door(&about.game)
                    .and_then(|door| door.dialect)
                    .ok_or(Trouble::OldGuest)?
                    .fits(&about)?;
                Ok(Ticket { address, code, token, host, game: about.game })
            }
            Ok(ToGuest::Refused(refusal)) => Err(Trouble::Refused(refusal)),
            _ => Err(Trouble::garbled()),
        }
    }
}
