//! From a login that has been accepted to the menu, or to the game that was waiting.

use super::{Event, Handled, Info, Interface, Login, Session, commands};
use crate::hall::{Arrival, Credentials, Visit};
use crate::model::{LoginToken, Refusal};

impl Session {
    pub(super) async fn play_as_guest(&mut self) -> Handled {
        self.login.finish();
        if self.visit.is_some() {
            return self.reply(Info::WentBack);
        }
        let visit = self.hall.enter_as_guest(&self.mailbox);
        let token = self.remember(&visit).await;
        let name = visit.name.clone();
        self.token = token.clone().map(Box::new);
        self.visit = Some(visit);
        self.wants_menu = true;
        self.reply(Event::LoggedIn { name, kind: self.as_guest(), color: self.color, token })
    }

    pub(super) async fn enter(&mut self, credentials: &Credentials, kind: Login) -> Handled {
        let arrival = self.hall.enter(credentials, &self.mailbox).await?;
        tracing::info!(name = ?arrival.visit.name, "logged in");
        self.has_typed_password = true;
        let token = self.remember(&arrival.visit).await;
        self.arrive(arrival, kind, token).await
    }

    /// This is a new session, so it has no admin rights, whatever the earlier one had.
    pub(super) async fn resume(&mut self, token: LoginToken) -> Handled {
        if self.is_logged_in() {
            return Err(Refusal::AlreadyLoggedIn);
        }
        let arrival = self.hall.come_back(&token, &self.mailbox).await?;
        tracing::info!(name = ?arrival.visit.name, "came back");
        let kind = if arrival.visit.is_guest { self.as_guest() } else { Login::Back };
        self.arrive(arrival, kind, Some(token)).await?;
        self.return_to_the_last_place().await;
        Ok(())
    }

    fn as_guest(&self) -> Login {
        Login::Guest { may_sign_up: self.hall.players.may_sign_up() }
    }

    async fn remember(&self, visit: &Visit) -> Option<LoginToken> {
        match self.interface {
            Interface::Page => self.hall.players.remember_browser(visit).await,
            Interface::Lines => None,
        }
    }

    async fn arrive(
        &mut self,
        arrival: Arrival,
        kind: Login,
        token: Option<LoginToken>,
    ) -> Handled {
        let Arrival { visit, color, lost_while_away } = arrival;
        self.token = token.clone().map(Box::new);
        (self.overview, self.ended) = (None, None);
        self.emit(Event::LoggedIn { name: visit.name.clone(), kind, color, token });
        self.short_menu = self.hall.players.wants_short_menu(&visit);
        if !visit.is_guest {
            // The login stands even if this cannot be read, and `attempt` reads it again.
            self.attempts = self.hall.attempts_of(visit.id).await.unwrap_or_default();
        }
        if let Some(guest) = self.visit.replace(visit) {
            if self.hall.players.casual(&guest).is_some() {
                self.emit(Info::GuestGameDropped);
                self.wants_menu = true;
            }
            self.hall.leave(&guest).await;
        }
        let postponed = self.login.finish();
        self.color = color;
        if lost_while_away {
            self.emit(Info::LostWhileAway(self.hall.config.limits.resume));
        }
        self.update_contest();
        self.recap_casual_game();

        match postponed.as_ref().and_then(|line| commands::parse(line.as_str())) {
            Some((command, arguments)) => Box::pin(self.run(command, arguments)).await,
            None => {
                self.wants_menu = true;
                Ok(())
            }
        }
    }
}
