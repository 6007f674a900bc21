//! `--record`, and the `replay` command.

use crate::config::Config;
use crate::failure::Failure;
use crate::{arguments, files, output};
use std::{fs::File, io::BufReader, path::Path};
use tickwire_core::setting_keys::{refusal, setting_entries};
use tickwire_core::{Game, Server};
use tickwire_replay::{Ending, Recorder, Recording, ReplayError};

fn unwritten(error: ReplayError) -> Failure {
    Failure::Run(format!("cannot write the recording: {error}"))
}

pub fn record(server: &mut Server, path: Option<&Path>) -> Result<Option<Recorder>, Failure> {
    path.map(|path| Recorder::start(server, files::create_recording(path)?).map_err(unwritten)).transpose()
}

pub fn finish(recorder: Option<Recorder>, server: &mut Server) -> Result<(), Failure> {
    recorder.map_or(Ok(()), |recorder| recorder.finish(server).map_err(unwritten))
}

fn unplayable(path: &Path, error: &ReplayError) -> Failure {
    unreadable("replay", path, error)
}

pub fn unreadable(command: &str, path: &Path, error: &ReplayError) -> Failure {
    let failure = if matches!(error, ReplayError::Io(_) | ReplayError::Game(_)) {
        Failure::Usage
    } else {
        Failure::Run
    };
    failure(format!("cannot {command} {}: {error}", path.display()))
}

/// For what is wrong past the header.
pub fn unreadable_state(command: &str, path: &Path, error: &ReplayError) -> Failure {
    let failure = unreadable(command, path, error);
    if matches!(error, ReplayError::Corrupt(_)) {
        return Failure::Run(format!("{failure}; `--until-damage` takes any states before it"));
    }
    failure
}

pub fn open(command: &str, path: &Path) -> Result<Recording<BufReader<File>>, Failure> {
    let file = File::open(path).map_err(ReplayError::from);
    file.and_then(|file| Recording::open(BufReader::new(file)))
        .map_err(|error| unreadable(command, path, &error))
}

pub fn open_to(command: &str, recorded: &arguments::Recorded) -> Result<Recording<BufReader<File>>, Failure> {
    let recording = open(command, &recorded.file)?;
    Ok(if recorded.until_damage { recording.stop_at_damage() } else { recording })
}

pub fn run(
    game: &Game,
    recording: Recording<BufReader<File>>,
    arguments: &arguments::Replay,
) -> Result<(), Failure> {
    let (arguments::Replay { common, file, until_damage }, mut recorded) =
        (arguments, recording.settings().clone());
    let mut config = Config::load(recorded.clone(), common.config.as_deref(), &common.set)?;
    if let Some((_, entry)) = setting_entries(&mut config.core)
        .iter()
        .zip(setting_entries(&mut recorded))
        .find(|(ours, it)| ours.value.get() != it.value.get())
    {
        let problem =
            format!("was {} in the recorded match, and a replay cannot change it", entry.value.get());
        return Err(refusal(entry.key, problem).into());
    }
    output::start_logs(&config, true);
    let outcome = recording
        .replay(game)
        .and_then(|replay| replay.stop_at_damage().finish())
        .map_err(|error| unplayable(file, &error))?;
    if let Some(byte) = outcome.damaged_at.filter(|_| !until_damage) {
        let advice = match outcome.ticks {
            0 => "no tick before it is good".into(),
            ticks => format!("the {ticks} ticks before it are good, and `--until-damage` replays them"),
        };
        return Err(Failure::Run(format!("{}; {advice}", unplayable(file, &ReplayError::Corrupt(byte)))));
    }
    output::print(&outcome, common.json)?;
    if common.json && outcome.ending == Ending::CutShort {
        eprintln!("{} was cut short; replayed the {} ticks before the cut", file.display(), outcome.ticks);
    }
    outcome
        .first_difference
        .map_or(Ok(()), |tick| Err(Failure::Run(format!("the world first differs at tick {tick}"))))
}
