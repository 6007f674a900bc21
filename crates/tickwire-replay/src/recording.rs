//! Opening a recording, to replay or to watch.

use crate::file::{Block, BlockReader, Content, Header};
use crate::state::{Catalogue, StateReader};
use crate::{Replay, ReplayError, Viewer};
use std::io::{Read, Seek};
use tickwire_core::recording::{Playback, with_setup};
use tickwire_core::setting_keys::setting_entries;
use tickwire_core::{Game, Settings};

/// A recording whose header has been read.
///
/// ```
/// # fn check(game: &tickwire::Game) -> Result<(), Box<dyn std::error::Error>> {
/// use tickwire::replay::Recording;
///
/// let recording = Recording::open(std::fs::File::open("match.tickwire")?)?;
/// println!("{}", recording.replay(game)?.finish()?);
/// # Ok(())
/// # }
/// ```
pub struct Recording<R> {
    blocks: BlockReader<R>,
    header: Header,
    settings: Settings,
    source: Vec<u8>,
    /// Format 1 has none.
    catalogue: Option<Vec<u8>>,
    stops_at_damage: bool,
}

impl<R: Read> Recording<R> {
    /// Reads the header. The rest is read as it is played.
    pub fn open(input: R) -> Result<Self, ReplayError> {
        let mut blocks = BlockReader::new(input)?;
        let header = blocks.next_bare()?.ok_or(ReplayError::NoHeader)?;
        let (header, source) = postcard::take_from_bytes::<Header>(&header).map_err(|_| blocks.corrupt())?;
        let mut settings = Settings::default();
        // A setting that is newer than the recording keeps its default.
        for entry in setting_entries(&mut settings) {
            header.settings.iter().filter(|it| it.0 == entry.key).for_each(|it| entry.value.set(it.1));
        }
        settings.check().map_err(|_| blocks.corrupt())?;
        let catalogue = match (blocks.version > 1).then(|| blocks.next()).transpose()? {
            None => None,
            Some(Block::Holding(Content::Catalogue, bytes)) => Some(bytes),
            Some(Block::Cut) => return Err(ReplayError::NoHeader),
            Some(_) => return Err(blocks.corrupt()),
        };
        Ok(Self { blocks, header, settings, source: source.to_vec(), catalogue, stops_at_damage: false })
    }

    /// The name of the game that it is of.
    pub fn game(&self) -> &str {
        &self.header.game
    }

    /// The settings that the server ran with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The source of the game's script. A Rust game has none.
    #[doc(hidden)]
    pub fn source(&self) -> &[u8] {
        &self.source
    }

    /// Starts the game afresh, with the recorded settings. Its declarations must be those recorded; its
    /// systems may have changed.
    pub fn replay(self, game: &Game) -> Result<Replay<R>, ReplayError> {
        let Self { blocks, header, settings, source, catalogue, stops_at_damage } = self;
        if catalogue.is_some_and(|catalogue| catalogue.first() == Some(&0)) {
            return Err(ReplayError::OnlyForWatching);
        }
        let name = game.name().into();
        let game = with_setup(game.clone(), header.setup()).configure(|ours| *ours = settings);
        if let Some(difference) = Playback::difference(&game, &header.manifest, header.fingerprint)? {
            return Err(ReplayError::OtherGame(difference.replace(char::is_control, " ")));
        }
        let playback = Playback::new(&game, header.id_key, &source)?;
        Ok(Replay::new(name, blocks, playback, stops_at_damage))
    }

    /// The same, but whatever is then done with it ends at any damage, rather than failing with [`ReplayError::Corrupt`].
    pub fn stop_at_damage(self) -> Self {
        Self { stops_at_damage: true, ..self }
    }

    /// Its states, with no game.
    #[doc(hidden)]
    pub fn states(self) -> Result<StateReader<R>, ReplayError> {
        let catalogue = Catalogue::from_bytes(&self.catalogue.ok_or(ReplayError::NoState)?);
        let catalogue = catalogue.map_err(|_| self.blocks.corrupt())?;
        Ok(StateReader::new(self.blocks, catalogue, self.stops_at_damage))
    }
}

impl<R: Read + Seek> Recording<R> {
    /// Opens it for looking at, at its first state. None of the game's systems run, and its types may have changed.
    pub fn watch(self, game: &Game) -> Result<Viewer<R>, ReplayError> {
        if game.name() != self.game() {
            return Err(ReplayError::OtherGame(format!("it is of {:?}, not {:?}", self.game(), game.name())));
        }

        let game = with_setup(game.clone(), self.header.setup()).configure(|settings| {
            *settings = self.settings.clone();
            settings.replication.state_rate = settings.world.tick_rate;
            settings.replication.bytes_per_second = 0;
        });
        Viewer::new(self.states()?, game)
    }
}
