//! The state of a login: the question being asked, what it is for, and the wrong secrets so far.

use super::Prompt;
use crate::accounts::Application;
use crate::model::{Name, Password, PlainText};

const MOST_WRONG_SECRETS: u8 = 3;

/// Its questions come before any other prompt.
pub(super) struct LoginDialogue {
    asking: Option<Box<Dialog>>,
    /// The command that a guest was offered an account for.
    postponed: Option<PlainText>,
    wrong_secrets: u8,
}

impl LoginDialogue {
    pub(super) fn at_the_name_prompt() -> Self {
        Self { asking: Some(Box::new(Dialog::Name)), postponed: None, wrong_secrets: 0 }
    }

    pub(super) fn question(&self) -> Option<&Dialog> {
        self.asking.as_deref()
    }

    pub(super) fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    pub(super) fn ask(&mut self, dialog: Dialog) {
        self.asking = Some(Box::new(dialog));
    }

    /// Asks for a name, and keeps `command` until the dialogue has finished.
    pub(super) fn ask_name_for(&mut self, command: PlainText) {
        self.postponed = Some(command);
        self.ask(Dialog::Name);
    }

    /// To the name prompt if that is where the dialogue began, else to whatever it interrupted.
    pub(super) fn go_back(&mut self, is_logged_in: bool) {
        let began_at_name = !is_logged_in || self.postponed.is_some();
        self.asking = began_at_name.then(|| Box::new(Dialog::Name));
    }

    /// Returns the command that was waiting for it.
    pub(super) fn finish(&mut self) -> Option<PlainText> {
        self.asking = None;
        self.postponed.take()
    }

    /// Returns whether that was one too many. The count lasts as long as the connection.
    pub(super) fn count_wrong_secret(&mut self) -> bool {
        self.wrong_secrets += 1;
        self.wrong_secrets >= MOST_WRONG_SECRETS
    }
}

/// A question that reads no commands, except that the name prompt knows a few.
#[derive(Clone)]
pub(super) enum Dialog {
    Name,
    Password(Name),
    /// With a name, for a new account; without, for a change of password.
    NewPassword(Option<Name>),
    RepeatPassword(Option<Name>, Password),
    SignupCode {
        application: Application,
        by_script: bool,
    },
    SignupAnswer {
        application: Application,
        question: PlainText,
    },
    OldPassword,
    AdminKey,
}

impl Dialog {
    pub(super) fn prompt(&self) -> Prompt {
        match self {
            Self::Name => Prompt::Name,
            Self::Password(_) => Prompt::Password,
            Self::NewPassword(_) => Prompt::NewPassword,
            Self::RepeatPassword(..) => Prompt::RepeatPassword,
            Self::SignupCode { .. } => Prompt::SignupCode,
            Self::SignupAnswer { question, .. } => Prompt::SignupAnswer(question.clone()),
            Self::OldPassword => Prompt::OldPassword,
            Self::AdminKey => Prompt::AdminKey,
        }
    }

    /// A script that logs in with one line never gets telnet bytes.
    pub(super) fn conceals(&self) -> bool {
        self.prompt().is_secret() && !matches!(self, Self::SignupCode { by_script: true, .. })
    }
}
