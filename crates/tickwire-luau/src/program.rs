//! A game's modules: finding them by what each requires, compiling them, and packing them to be sent.

use crate::vm::{CompiledModules, Outcome, Wanted, compile};
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use tickwire_core::scripting::{MAX_SOURCE_BYTES, Side};

pub const SHARED_MODULE: &str = "game.luau";
pub const SERVER_MODULE: &str = "server.luau";
pub const CLIENT_MODULE: &str = "client.luau";
pub const LIBRARY: &str = "@tickwire";

const MOST_MODULE_BYTES: usize = 1 << 20;
const MOST_BYTES: usize = 8 << 20;
const MOST_MODULES: usize = 4_096;
const LONGEST_NAME: usize = 200;

/// Gives a file's text by its path in the game's folder, or `None` if there is no such file. A binary one is in base64.
pub type ModuleReader<'a> = &'a mut dyn FnMut(&str) -> Outcome<Option<String>>;

/// Recordings hold this in postcard's form, so it never changes.
#[derive(Serialize, Deserialize)]
struct Source {
    entry: String,
    modules: BTreeMap<String, String>,
}

pub struct Program {
    /// The shared module that returns the game.
    pub entry: String,
    pub compiled: Arc<CompiledModules>,
    #[cfg_attr(not(feature = "full-physics"), expect(dead_code))]
    models: BTreeMap<String, String>,
    server_source: Vec<u8>,
    client_source: Vec<u8>,
    pub client_hash: u64,
}

fn is_model(name: &str) -> bool {
    name.ends_with(".gltf") || is_binary(name)
}

pub fn is_binary(name: &str) -> bool {
    name.ends_with(".glb")
}

/// Says so if a file of this many bytes is too long.
pub fn check_length(name: &str, bytes: usize) -> Outcome<()> {
    if is_model(name) && bytes > MAX_SOURCE_BYTES {
        Err(format!(
            "{name} is over the 2 MiB that clients can be sent; export it without textures, normals or UVs"
        ))
    } else if !is_model(name) && bytes > MOST_MODULE_BYTES {
        Err(format!("{name} is over 1 MiB; split it"))
    } else {
        Ok(())
    }
}

/// The files that have been found so far.
struct Finder<'a> {
    read: ModuleReader<'a>,
    texts: BTreeMap<String, String>,
    bytes: usize,
}

impl Finder<'_> {
    fn has(&mut self, name: &str) -> Outcome<bool> {
        if self.texts.contains_key(name) {
            return Ok(true);
        }
        let Some(text) = (self.read)(name)? else { return Ok(false) };
        self.bytes += text.len();
        check_length(name, text.len())?;
        if self.bytes > MOST_BYTES || self.texts.len() == MOST_MODULES {
            return Err(format!("with {name}, the game is over 8 MiB or {MOST_MODULES} modules"));
        }
        self.texts.insert(name.into(), text.strip_prefix('\u{feff}').unwrap_or(&text).into());
        Ok(true)
    }

    /// As Luau does: a path starts from the module's folder, and an `init` module stands for its own folder.
    fn resolve(&mut self, from: &str, path: &str, wanted: Wanted) -> Outcome<String> {
        let verb = if wanted == Wanted::Module { "require" } else { "load" };
        if path == LIBRARY {
            return Ok(path.into());
        }
        let mut parts: Vec<_> = from.split('/').collect();
        let is_init = parts.pop().is_some_and(|file| file.starts_with("init.lua"));
        let rest = if let Some(rest) = path.strip_prefix("@self/").filter(|_| is_init) {
            rest
        } else if path.starts_with("./") || path.starts_with("../") {
            parts.truncate(parts.len().saturating_sub(is_init.into()));
            path
        } else {
            return Err(format!(
                "cannot {verb} {path:?}; a path begins with \"./\" or \"../\", or is \"{LIBRARY}\""
            ));
        };
        let outside = || format!("cannot {verb} {path:?}, which is outside the game's folder");
        for part in rest.split('/') {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop().ok_or_else(outside)?,
                _ if part.contains(['\\', ':']) || part.contains(char::is_control) => return Err(outside()),
                _ => parts.push(part),
            }
        }
        let stem = parts.join("/");
        if wanted == Wanted::Model {
            let is_there = is_model(&stem) && stem.len() <= LONGEST_NAME && self.has(&stem)?;
            return is_there
                .then_some(stem)
                .ok_or_else(|| format!("there is no .glb or .gltf file {path:?}"));
        }
        if !stem.is_empty() && stem.len() <= LONGEST_NAME {
            for name in [".luau", ".lua", "/init.luau", "/init.lua"].map(|ending| format!("{stem}{ending}")) {
                if self.has(&name)? {
                    return Ok(name);
                }
            }
        }
        Err(format!("cannot require {path:?}: there is no {stem}.luau; write the path with no extension"))
    }
}

impl Program {
    /// Takes in the entry, the two sides' modules if it is a folder's, the `extra` ones, and all that those require.
    pub fn build(entry: &str, extra: &[&str], read: ModuleReader<'_>) -> Outcome<Self> {
        let mut finder = Finder { read, texts: BTreeMap::new(), bytes: 0 };
        let mut waiting = Vec::new();
        for &name in [entry].iter().chain(extra) {
            if !finder.has(name)? {
                return Err(format!("there is no {name}"));
            }
            waiting.push(String::from(name));
        }
        for name in [SERVER_MODULE, CLIENT_MODULE] {
            if entry == SHARED_MODULE && finder.has(name)? {
                waiting.push(name.into());
            }
        }
        let mut compiled = CompiledModules::new();
        while let Some(name) = waiting.pop() {
            if name != LIBRARY && !is_model(&name) && !compiled.contains_key(&name) {
                let text = finder.texts[&name].clone();
                let module = compile(&name, &text, &mut |path, wanted| finder.resolve(&name, path, wanted))?;
                waiting.extend(module.requires.iter().cloned());
                compiled.insert(name, module);
            }
        }

        let models =
            finder.texts.iter().filter(|it| is_model(it.0)).map(|it| (it.0.clone(), it.1.clone())).collect();
        let mut source = Source { entry: entry.into(), modules: finder.texts };
        let server_source = source.to_bytes();
        let sent = modules_to_send(entry, &compiled)?;
        source.modules.retain(|name, _| sent.contains(&**name));
        let client_source = source.to_bytes();
        if client_source.len() > MAX_SOURCE_BYTES {
            return Err("the modules and models that clients are sent come to over 2 MiB".into());
        }
        let client_hash = SipHasher13::new().hash(&client_source).max(1);
        Ok(Self {
            entry: source.entry,
            compiled: Arc::new(compiled),
            models,
            server_source,
            client_source,
            client_hash,
        })
    }

    /// From a server or a recording, and not to be trusted.
    pub fn from_bytes(bytes: &[u8]) -> Outcome<Self> {
        let Source { entry, mut modules } =
            postcard::from_bytes(bytes).map_err(|_| "the game's source cannot be read".to_string())?;
        if entry.len() > LONGEST_NAME || entry.contains(char::is_control) {
            return Err("the game's source cannot be read".into());
        }
        Self::build(&entry, &[], &mut |name| Ok(modules.remove(name)))
    }

    /// A model that some module names.
    #[cfg(feature = "full-physics")]
    pub fn file(&self, name: &str) -> Outcome<Vec<u8>> {
        use base64::prelude::*;
        let text = self
            .models
            .get(name)
            .ok_or("call it as `rigid.gltf(\"./level.glb\")`, with the path in quotes")?;
        if !is_binary(name) {
            return Ok(text.clone().into_bytes());
        }
        BASE64_STANDARD.decode(text).map_err(|error| format!("{name} cannot be read: {error}"))
    }

    pub fn source(&self, side: Side) -> &[u8] {
        match side {
            Side::Server => &self.server_source,
            Side::Client => &self.client_source,
        }
    }

    /// That side's own module, if the game has one.
    pub fn module_of(&self, side: Side) -> Option<&'static str> {
        let name = if side == Side::Server { SERVER_MODULE } else { CLIENT_MODULE };
        (self.entry == SHARED_MODULE && self.compiled.contains_key(name)).then_some(name)
    }
}

impl Source {
    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("postcard writes any text")
    }
}

/// `server.luau`, `combat.server.luau`, and whatever is in a folder named `server`.
fn is_the_servers(module: &str) -> bool {
    let module = module.to_lowercase();
    let path = module.rsplit_once('.').map_or(&*module, |(path, _extension)| path);
    path.split('/').any(|part| part == "server" || part.ends_with(".server"))
}

fn modules_to_send<'a>(entry: &'a str, compiled: &'a CompiledModules) -> Outcome<BTreeSet<&'a str>> {
    let mut sent = BTreeSet::new();
    let mut waiting = vec![entry];
    if entry == SHARED_MODULE {
        waiting.push(CLIENT_MODULE);
    }
    while let Some(name) = waiting.pop() {
        let is_new = sent.insert(name);
        let Some(module) = compiled.get(name).filter(|_| is_new) else { continue };
        for required in &module.requires {
            if is_the_servers(required) {
                return Err(format!(
                    "{name} is sent to clients, so it cannot require {required}, which is the server's"
                ));
            }
            waiting.push(required);
        }
    }
    Ok(sent)
}
