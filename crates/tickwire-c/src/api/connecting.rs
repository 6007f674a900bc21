//! Making a client, moving it, and freeing it.

use crate::error::TickwireResult::{BadArgument, Failed};
use crate::error::{Outcome, TickwireResult, guard};
use crate::handles::{self, TickwireClient, with_session};
use crate::logs::Logs;
use crate::memory::{self, Output};
use crate::peer::Peer;
use crate::session::{Greeting, Session};
use std::ffi::c_char;
use tickwire::Game;
use tickwire::arena::Link;
use tickwire::matches::MatchRequest;
use tickwire::net::{self, Connector, ListenOptions, Listener, Trust};
use tickwire_arena::Practice;

const MOST_BOTS: u32 = 255;

/// Where to connect. All but `address` may be null or empty.
#[repr(C)]
pub struct TickwireConnectOptions {
    /// The size of this struct.
    pub size: u32,
    /// Such as "play.example.com:4000".
    pub address: *const c_char,
    /// That of a self-signed server's certificate. With none, the system must trust the certificate.
    pub fingerprint: *const c_char,
    /// What the game's admission function sees.
    pub token: *const c_char,
    /// Which match, as JSON: {"code":"ABC234"}, {"ticket":"..."} or {"lobby":true}, say. With none it is a quick match.
    pub match_request: *const c_char,
    /// A bad link to try the game on: "lan", "wifi", "mobile" or "awful".
    pub simulated_link: *const c_char,
}

/// What to host.
#[repr(C)]
pub struct TickwireHostOptions {
    /// The size of this struct.
    pub size: u32,
    /// How many bots join too, up to 255.
    pub bots: u32,
    /// The folder or file of a Luau game. Null for the Rust game that this copy of the library was built around.
    pub game: *const c_char,
    /// Where other players may join, such as "0.0.0.0:4000". Null to play alone.
    pub listen: *const c_char,
}

fn checked_request(json: &str) -> Outcome<&str> {
    let parsed = serde_json::from_str::<MatchRequest>(json);
    parsed.map(|_| json).map_err(|error| BadArgument.because(format_args!("`match_request`: {error}")))
}

fn connector(fingerprint: Option<&str>, link: Option<&str>) -> Outcome<Connector> {
    let pin = fingerprint.map(|text| text.trim().parse()).transpose();
    let pin = pin.map_err(|error| BadArgument.because(format_args!("`fingerprint`: {error}")))?;
    let link = link.unwrap_or("perfect");
    let unknown =
        || BadArgument.because(format_args!("`simulated_link` is one of {:?}, not {link:?}", Link::PRESETS));
    let link = Link::preset(link).ok_or_else(unknown)?;
    let connector = Connector::new(pin.map_or(Trust::SystemRoots, Trust::Pin));
    Ok(connector.map_err(|error| Failed.because(error))?.over(link))
}

fn game_to_host(path: Option<&str>) -> Outcome<Game> {
    match path {
        #[cfg(feature = "luau")]
        Some(path) => tickwire::luau::load(path).map_err(|error| Failed.because(error)),
        #[cfg(not(feature = "luau"))]
        Some(_) => Err(Failed.because("this library was built without the `luau` feature of tickwire-c")),
        None => crate::built_in::game()
            .ok_or_else(|| BadArgument.because("`game` is null, and this library has none")),
    }
}

/// Begins to join a server over QUIC, and returns at once. A CONNECTED or a DISCONNECTED event follows.
///
/// The stock library runs a Luau server's code, so join only servers that you trust.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_connect(
    options: *const TickwireConnectOptions,
    client: *mut *mut TickwireClient,
) -> TickwireResult {
    guard(|| unsafe {
        let client = Output::new(client, "client")?;
        client.set(std::ptr::null_mut());
        let options = memory::read_struct(options, "options")?;
        let address = memory::text(options.address, "address")?.into();
        let request = memory::optional_text(options.match_request, "match_request")?;
        let greeting = Greeting {
            token: memory::optional_text(options.token, "token")?.unwrap_or_default().into(),
            request: request.map(checked_request).transpose()?.unwrap_or_default().into(),
        };
        let fingerprint = memory::optional_text(options.fingerprint, "fingerprint")?;
        let connector =
            connector(fingerprint, memory::optional_text(options.simulated_link, "simulated_link")?)?;
        let peer = Peer::Remote { connector, address };
        client.set(handles::open(Session::new(crate::built_in::game(), peer, greeting, Logs::new())?));
        Ok(())
    })
}

/// Starts a server in this process, and joins it. It runs within this client's updates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_host(
    options: *const TickwireHostOptions,
    client: *mut *mut TickwireClient,
) -> TickwireResult {
    guard(|| unsafe {
        let client = Output::new(client, "client")?;
        client.set(std::ptr::null_mut());
        let options = memory::read_struct(options, "options")?;
        if options.bots > MOST_BOTS {
            return Err(
                BadArgument.because(format_args!("`bots` is at most {MOST_BOTS}, not {}", options.bots))
            );
        }
        let logs = Logs::new();
        let _collecting = logs.collect();
        let game = game_to_host(memory::optional_text(options.game, "game")?)?;
        let listen = memory::optional_text(options.listen, "listen")?;
        let listener = listen.map(|address| Listener::bind(address, ListenOptions::default())).transpose();
        let practice = Practice::new(&game, options.bots as usize, net::entropy());
        let peer = Peer::Hosted {
            listener: listener.map_err(|error| Failed.because(error))?,
            practice: practice.map_err(|error| Failed.because(error))?.into(),
        };
        client.set(handles::open(Session::new(Some(game), peer, Greeting::default(), logs)?));
        Ok(())
    })
}

/// Asks for another match on the same connection, in the JSON of `match_request`. A MOVING or a MOVE_REFUSED event
/// follows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_move(
    client: *mut TickwireClient,
    match_request: *const c_char,
) -> TickwireResult {
    with_session(client, |session| {
        let request = checked_request(unsafe { memory::text(match_request, "match_request") }?)?;
        session.move_to(request);
        Ok(())
    })
}

/// Leaves, stops any server that it hosts, and frees the client. It waits up to 250 ms for its goodbye to arrive.
#[unsafe(no_mangle)]
pub extern "C" fn tickwire_free(client: *mut TickwireClient) -> TickwireResult {
    guard(|| handles::close(client))
}
