//! One player's connection. It owns all of its state, and takes it along when it ends.

use super::intake::Intake;
use super::link::Link;
use super::mail::Mail;
use super::recipient::Recipient;

pub struct Session {
    pub link: Link,
    pub intake: Intake,
    pub recipient: Recipient,
    pub mail: Mail,
}

pub type Sessions = std::collections::BTreeMap<crate::ClientId, Box<Session>>;
