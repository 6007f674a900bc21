//! A small program on the interface.

pub use std::ffi::{CStr, CString};
pub use std::ptr::{null, null_mut};
pub use tickwire_c::{TickwireEventKind as Kind, TickwireResult as Result, *};

pub const KINDS: &CStr = c"tests/game";

pub fn last_error() -> String {
    unsafe { CStr::from_ptr(tickwire_last_error()) }.to_str().unwrap().into()
}

#[track_caller]
pub fn ok(result: Result) {
    assert_eq!(result, Result::Ok, "{}", last_error());
}

#[track_caller]
pub fn fails(result: Result, expected: Result, words: &str) {
    assert!(result == expected && last_error().contains(words), "{result:?}: {}", last_error());
}

pub fn text_value(text: &str) -> Vec<u8> {
    let mut bytes = [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

pub fn host_options(game: Option<&CStr>) -> TickwireHostOptions {
    let size = size_of::<TickwireHostOptions>() as u32;
    TickwireHostOptions { size, bots: 0, game: game.map_or(null(), CStr::as_ptr), listen: null() }
}

pub fn connect_options(address: &CStr) -> TickwireConnectOptions {
    TickwireConnectOptions {
        size: size_of::<TickwireConnectOptions>() as u32,
        address: address.as_ptr(),
        fingerprint: null(),
        token: null(),
        match_request: null(),
        simulated_link: null(),
    }
}

#[derive(Debug)]
pub struct Heard {
    pub event: TickwireEvent,
    pub value: Vec<u8>,
    pub text: String,
}

pub struct Player {
    pub client: *mut TickwireClient,
    pub heard: Vec<Heard>,
    pub seconds: f64,
}

impl Drop for Player {
    fn drop(&mut self) {
        tickwire_free(self.client);
    }
}

impl Player {
    fn made_by(make: impl FnOnce(*mut *mut TickwireClient) -> Result) -> Self {
        let mut client = null_mut();
        ok(make(&mut client));
        // Any start will do, such as Unix's.
        Self { client, heard: Vec::new(), seconds: 1.8e9 }
    }

    pub fn host(options: TickwireHostOptions) -> Self {
        Self::made_by(|client| unsafe { tickwire_host(&options, client) })
    }

    pub fn connect(address: &str, fingerprint: &str, token: &CStr) -> Self {
        let address = CString::new(address).unwrap();
        let fingerprint = CString::new(fingerprint).unwrap();
        let options = TickwireConnectOptions {
            fingerprint: fingerprint.as_ptr(),
            token: token.as_ptr(),
            ..connect_options(&address)
        };
        Self::made_by(|client| unsafe { tickwire_connect(&options, client) })
    }

    pub fn in_kinds() -> Self {
        let mut player = Self::host(host_options(Some(KINDS)));
        player.play(1.0);
        player
    }

    pub fn frame(&mut self) {
        self.seconds += 1.0 / 60.0;
        ok(tickwire_update(self.client, self.seconds));
        let mut event = TickwireEvent { size: size_of::<TickwireEvent>() as u32, ..Default::default() };
        while unsafe { tickwire_next_event(self.client, &mut event) } == Result::Ok {
            let mut value = vec![0; event.value_size as usize];
            if !value.is_empty() {
                ok(unsafe {
                    tickwire_event_value(self.client, event.r#type, value.as_mut_ptr().cast(), value.len())
                });
            }
            self.heard.push(Heard { event, value, text: self.text(TickwireText::Event).unwrap() });
        }
    }

    pub fn play(&mut self, seconds: f64) {
        for _ in 0..(seconds * 60.0) as u32 {
            self.frame();
        }
    }

    pub fn heard(&self, kind: Kind) -> Vec<&Heard> {
        self.heard.iter().filter(|heard| heard.event.kind == kind).collect()
    }

    pub fn name(&self, name: &CStr) -> u32 {
        let mut number = 0;
        ok(unsafe { tickwire_type(self.client, name.as_ptr(), null(), &mut number) });
        number
    }

    pub fn status(&self) -> TickwireStatus {
        let mut status = TickwireStatus { size: size_of::<TickwireStatus>() as u32, ..Default::default() };
        ok(unsafe { tickwire_status(self.client, &mut status) });
        status
    }

    pub fn text(&self, which: TickwireText) -> Option<String> {
        let mut size = 0;
        if unsafe { tickwire_text(self.client, which as u32, null_mut(), 0, &mut size) } != Result::TooSmall {
            return None;
        }
        let mut text = vec![1u8; size];
        ok(unsafe { tickwire_text(self.client, which as u32, text.as_mut_ptr().cast(), size, null_mut()) });
        Some(CStr::from_bytes_with_nul(&text).unwrap().to_str().unwrap().into())
    }

    pub fn read<T: bytemuck::Pod>(&self, entity: u64, name: &CStr) -> Option<T> {
        let mut value = T::zeroed();
        let buffer = (&raw mut value).cast();
        let result = unsafe {
            tickwire_read(self.client, entity, self.name(name), buffer, size_of::<T>(), null_mut())
        };
        assert!(result as i32 >= 0, "{}", last_error());
        (result == Result::Ok).then_some(value)
    }

    pub fn read_all<T: bytemuck::Pod>(&self, name: &CStr) -> Vec<(u64, T)> {
        let mut entities = [0; 64];
        let mut values = [T::zeroed(); 64];
        let mut count = 0;
        let buffer = values.as_mut_ptr().cast();
        let number = self.name(name);
        ok(unsafe {
            tickwire_read_all(
                self.client,
                number,
                entities.as_mut_ptr(),
                buffer,
                size_of::<T>(),
                64,
                &mut count,
            )
        });
        entities.into_iter().zip(values).take(count).collect()
    }

    pub fn send(&self, name: &CStr, value: &[u8]) -> Result {
        unsafe { tickwire_send(self.client, self.name(name), value.as_ptr().cast(), value.len()) }
    }
}
