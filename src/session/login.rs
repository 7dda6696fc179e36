//! The name prompt, and the questions of logging in and signing up.

use futures_util::FutureExt;

use super::commands::Handler::{Later, Now};
use super::commands::{self, Command, Right, command};
use super::dialogue::Dialog;
use super::{Handled, Info, Login, Session};
use crate::accounts::Application;
use crate::model::{MAX_ANSWER_CHARS, Name, Password, PlainText, Refusal, split_word};

/// People type a secret after each of these, so such a line is kept out of any history.
#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command("create NAME PASSWORD", Right::Newcomer, "Make an account",
        Later(|session, words| session.create(words.text).boxed())),
    command("connect NAME PASSWORD", Right::Newcomer, "Log in",
        Later(|session, words| session.connect(words.text).boxed())),
    command("password", Right::Account, "Change your password", Now(|session, _| {
        session.require_privacy_for_staff(session.visit()?.id)?;
        session.ask(Dialog::OldPassword)
    })),
    command("admin", Right::Player, "Give the teacher's key", Now(|session, _| {
        session.require_privacy()?;
        session.ask(Dialog::AdminKey)
    })),
];

impl Session {
    pub(super) async fn continue_dialog(&mut self, dialog: Dialog, line: &str) -> Handled {
        match dialog {
            Dialog::Name => self.read_name(line).await,
            _ if line.is_empty() => {
                self.go_back();
                self.reply(Info::WentBack)
            }
            Dialog::SignupAnswer { mut application, .. } => {
                let is_readable = !line.contains(char::REPLACEMENT_CHARACTER);
                if !is_readable || line.chars().count() > MAX_ANSWER_CHARS {
                    return Err(Refusal::BadAnswer);
                }
                application.answer = PlainText::new(line);
                self.open_account(&application).await
            }
            Dialog::Password(name) => self.log_in(&name, line).await,
            Dialog::NewPassword(name) => {
                let password = Password::choose(line).map_err(Refusal::BadPassword)?;
                self.ask(Dialog::RepeatPassword(name, password))
            }
            Dialog::RepeatPassword(name, password) if password != Password::typed(line) => {
                self.ask(Dialog::NewPassword(name))?;
                Err(Refusal::PasswordsDiffer)
            }
            Dialog::RepeatPassword(Some(name), password) => {
                self.begin_sign_up(name, password, false).await
            }
            Dialog::RepeatPassword(None, password) => self.change_password(&password).await,
            Dialog::SignupCode { application, .. } => {
                self.check_signup_code(line)?;
                self.ask_question_or_open(application).await
            }
            Dialog::OldPassword => self.check_old_password(line).await,
            Dialog::AdminKey => self.check_admin_key(line),
        }
    }

    /// `create NAME PASSWORD`, which logs in if that account is there already.
    pub(super) async fn create(&mut self, arguments: &str) -> Handled {
        let (name, password) = split_word(arguments);
        let meant = self.hall.players.name_meant(name);
        if self.hall.players.credentials(&meant).await.is_some() {
            return self.log_in_to_taken_name(&meant, password).await;
        }
        let words = password.split_whitespace().count();
        let password = Password::choose(password).map_err(Refusal::BadPassword);
        match self.new_name(name) {
            Err(Refusal::NameTaken) => {
                self.log_in_to_taken_name(&Name::unchecked(name), password?.reveal()).await
            }
            name => {
                let name = name?;
                let password = password?;
                // `create Ann Lee secret12` may not mean what its writer thinks.
                if words > 1 {
                    self.emit(Info::PasswordHasSpaces { name: name.clone(), words });
                }
                self.begin_sign_up(name, password, true).await
            }
        }
    }

    pub(super) async fn connect(&mut self, arguments: &str) -> Handled {
        let (name, password) = split_word(arguments);
        self.log_in(&self.hall.players.name_meant(name), password).await
    }

    pub(super) fn check_may_send_password(&self, name: &str) -> Handled {
        let account = self.hall.players.find(&self.hall.players.name_meant(name));
        account.map_or(Ok(()), |account| self.require_privacy_for_staff(account))
    }

    /// Asks a guest for a name, and runs `line` once they have an account.
    pub(super) fn offer_account(&mut self, line: String) -> Handled {
        self.login.ask_name_for(PlainText::new(line));
        self.reply(Info::AccountOffer { may_sign_up: self.hall.players.may_sign_up() })
    }

    pub(super) fn ask(&mut self, dialog: Dialog) -> Handled {
        self.login.ask(dialog);
        Ok(())
    }

    pub(super) fn go_back(&mut self) {
        self.login.go_back(self.is_logged_in());
    }

    async fn read_name(&mut self, line: &str) -> Handled {
        if line.is_empty() {
            return self.play_as_guest().await;
        }
        if let Some((command, arguments)) = commands::parse(line)
            && command.works_before_login()
        {
            return Box::pin(self.run(command, arguments)).await;
        }
        // `conect bob hunter22` is a mistyped command, and not a name with spaces.
        let one_line_logins = commands::all().filter(|command| command.right == Right::Newcomer);
        if line.contains(' ')
            && let Some(meant) = commands::nearest(line, one_line_logins)
        {
            return Err(Refusal::UnknownCommand { nearest: Some(meant.name()) });
        }
        let typed = self.hall.players.name_meant(line);
        if let Ok(account) = self.hall.players.find(&typed) {
            self.require_privacy_for_staff(account)?;
            self.emit(Info::NameKnown);
            return self.ask(Dialog::Password(typed));
        }
        let name = self.new_name(line)?;
        self.emit(Info::NameNew { is_encrypted: self.peer.is_encrypted });
        self.ask(Dialog::NewPassword(Some(name)))
    }

    fn new_name(&self, typed: &str) -> Result<Name, Refusal> {
        if !self.hall.players.may_sign_up() {
            return Err(Refusal::SignupsClosed);
        }
        let name = Name::choose(typed).map_err(Refusal::BadName)?;
        self.hall.players.check_name_is_free(&name)?;
        Ok(name)
    }

    /// `by_script` says that the name and password came in one line.
    async fn begin_sign_up(&mut self, name: Name, password: Password, by_script: bool) -> Handled {
        let application = Application { name, password, answer: PlainText::default() };
        if self.hall.config.accounts.signup_code.is_some() {
            return self.ask(Dialog::SignupCode { application, by_script });
        }
        self.ask_question_or_open(application).await
    }

    async fn ask_question_or_open(&mut self, application: Application) -> Handled {
        match self.hall.config.accounts.signup_question.clone() {
            Some(question) => self.ask(Dialog::SignupAnswer { application, question }),
            None => self.open_account(&application).await,
        }
    }

    async fn open_account(&mut self, application: &Application) -> Handled {
        self.go_back();
        match self.accounts.sign_up(application, self.color, self.requester()).await {
            // Another connection got there first, perhaps the same person's.
            Err(Refusal::NameTaken) => {
                self.log_in_to_taken_name(&application.name, application.password.reveal()).await
            }
            credentials => self.enter(&credentials?, Login::New).await,
        }
    }

    async fn log_in_to_taken_name(&mut self, name: &Name, password: &str) -> Handled {
        self.log_in(name, password).await.map_err(|refusal| match refusal {
            Refusal::WrongPassword => Refusal::NameTaken,
            other => other,
        })
    }

    async fn log_in(&mut self, name: &Name, password: &str) -> Handled {
        let credentials = self.check_password(name, password).await?;
        self.go_back();
        self.enter(&credentials, Login::Back).await
    }
}
