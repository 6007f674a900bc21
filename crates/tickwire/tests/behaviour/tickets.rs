//! Who may join a router's matches: tickets, kicks and bans.

use crate::kit::*;
use crate::matches::*;
use std::time::Duration;
use tickwire::matches::{Ban, Ticket};

/// A ticket here is an identity, a code or nothing, and a serial number.
fn with_tickets(game: Game, are_required: bool) -> RoutedMatches {
    let mut matches = routed(game);
    matches.router().check_tickets(are_required, |text| {
        let [identity, code, _] = text.split(' ').collect::<Vec<_>>()[..] else {
            return Err("forged".into());
        };
        let mut ticket = Ticket::new(text, Duration::from_secs(60), identity);
        ticket.request = (!code.is_empty()).then(|| MatchRequest::code(code));
        Ok(ticket)
    });
    matches
}

fn ticket(text: &str) -> MatchRequest {
    MatchRequest::quick().ticket(text)
}

#[test]
fn a_ticket_names_the_player_and_its_match_and_works_once() {
    let mut matches = with_tickets(duels().on_start(|step| step.lock_match(true)), true);
    assert_eq!(refusal(&mut matches, MatchRequest::lobby()), "not admitted: this server needs a ticket");
    assert_eq!(refusal(&mut matches, ticket("scribble")), "not admitted: forged");
    let players =
        ["ann final 1", "bo final 2"].map(|text| join(&mut matches, MatchRequest::create().ticket(text)));
    assert_eq!(players.map(|player| code(&mut matches, player)), ["FINAL", "FINAL"]);
    assert_eq!(
        matches.router().members("final").iter().map(|it| &*it.identity).collect::<Vec<_>>(),
        ["ann", "bo"]
    );
    assert_eq!(refusal(&mut matches, ticket("ann final 1")), "not admitted: the ticket has been used");

    // One that found no place is not used up.
    assert_eq!(refusal(&mut matches, ticket("cy final 3")), "the server is full");
    matches.client(players[0]).move_to(&MatchRequest::create());
    assert!(matches!(news(&mut matches, players[0])[..], [Event::MoveRefused(Reason::Rejected(_))]));
    matches.client(players[0]).move_to(&ticket("ann other 4"));
    matches.advance(1.0);
    let late = join(&mut matches, ticket("cy final 3"));
    assert_eq!([players[0], late].map(|player| code(&mut matches, player)), ["OTHER", "FINAL"]);
    assert!(refusal(&mut matches, ticket("di ../file 5")).contains("a code is from 1 to 64"));
}

#[test]
fn a_ticket_that_names_no_match_leaves_the_choice_to_its_player() {
    let mut matches = with_tickets(duels(), true);
    let player = join(&mut matches, MatchRequest::lobby().ticket("ann  1"));
    matches.client(player).move_to(&MatchRequest::private());
    matches.advance(1.0);
    let own = code(&mut matches, player);
    assert_eq!(matches.router().members(&own)[0].identity, "ann");
    assert_eq!(refusal(&mut routed(duels()), ticket("ann  1")), "not admitted: this server takes no tickets");
}

#[test]
fn a_ban_removes_and_keeps_out_an_identity_however_it_was_given() {
    let (joined, writer) = Log::pair();
    let game =
        duels().on_join(move |_, player| writer.extend([player.identity.clone()])).admit(|applicant| {
            let identity = String::from_utf8_lossy(applicant.token()).into_owned();
            applicant.accept(identity);
        });
    let mut matches = with_tickets(game.clone(), false);
    let by_token = |matches: &mut RoutedMatches| {
        let player = matches.add_client(Client::new(&game).unwrap(), b"eve", &MatchRequest::quick());
        matches.advance(1.0);
        player
    };
    let first = by_token(&mut matches);
    let eve = Ban::Identity("eve".into());
    assert!(
        matches.router().ban(eve.clone(), "cheating")
            && !matches.router().ban(Ban::Identity(String::new()), "")
    );
    let again = by_token(&mut matches);
    assert_eq!(ending(&mut matches, first), Reason::Kicked("banned: cheating".into()));
    assert_eq!(ending(&mut matches, again), Reason::Rejected("banned: cheating".into()));
    assert_eq!(refusal(&mut matches, ticket("eve  1")), "not admitted: banned: cheating");
    assert_eq!(joined.take(), ["eve"]);

    assert!(matches.router().unban(&eve));
    let forgiven = by_token(&mut matches);
    let own = code(&mut matches, forgiven);
    let id = matches.client(forgiven).id().unwrap();
    assert!(matches.router().kick(&own, id, "be nice") && !matches.router().kick(&own, ClientId(99), ""));
    matches.advance(1.0);
    assert_eq!(ending(&mut matches, forgiven), Reason::Kicked("be nice".into()));
}
