//! Tickwire's benchmarks. `docs/benchmarks.md` defines each figure.

mod bottleneck;
mod csharp;
mod cubes;
mod luau;
mod rewind;
mod rich;
mod rig;
mod rigid;
mod scenario;
mod seek;
mod trace;
mod transport;
mod workload;

use clap::{Parser, Subcommand};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::{alloc::System, path::PathBuf, process::ExitCode};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Measures the public server and client, with no sockets and no byte budget.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    benchmark: Benchmark,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Benchmark {
    /// A seeded crowd
    Scenario {
        #[arg(value_parser = workload::SCENARIOS.map(|scenario| scenario.name))]
        name: String,
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Datagrams lost in a million, each way
        #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=500_000))]
        loss_ppm: u32,
        /// Threads for the server. With more than one, its time is real time rather than CPU time
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=256))]
        threads: u32,
        /// Fewer clients than the scenario has. One alone shows a client's time with the cache to itself
        #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
        clients: Option<u32>,
    },
    /// Recorded rigid bodies: a CSV file of frame,id,x,y,z,vx,vy,vz,qx,qy,qz,qw
    Trace { file: PathBuf },
    /// The cost of a rewound cast among 1,000 targets and among 10,000, at one density
    Rewind,
    /// The bandwidth of the `cubes` sample while bots knock its pile about
    Cubes,
    /// A Luau system that moves 10,000 entities, beside the same loop over plain tables, and in Rust
    Luau,
    /// A tick of 64 players among rigid bodies, beside plain rapier, and a client's rollback
    Rigid,
    /// The bytes of an edit to a collection, the cost of still props, and the delay behind a long value
    Rich,
    /// The CPU that a server's datagrams take over QUIC, and through a plain UDP loop, on loopback
    Transport {
        #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=2_000))]
        clients: u32,
    },
    /// The queue that a QUIC connection builds in a router whose link narrows, and how soon it recovers
    Bottleneck {
        /// What the link carries while it is narrow
        #[arg(long, default_value_t = 25_000, value_parser = clap::value_parser!(u32).range(2_000..))]
        bytes_per_second: u32,
    },
    /// Seeks at random in a recording of a sample
    Seek { file: PathBuf },
    /// A C# client's frame with 1,000 entities, beside a Rust client's. `bench/csharp/run` builds the program
    Csharp { program: PathBuf },
    #[command(hide = true)]
    TransportClients { address: String, count: u32, fingerprint: Option<String> },
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let figures = match arguments.benchmark {
        Benchmark::Scenario { name, seed, loss_ppm, threads, clients } => {
            Ok(scenario::run(&name, seed, loss_ppm, threads, clients))
        }
        Benchmark::Transport { clients } => transport::run(clients).map_err(|error| error.to_string()),
        Benchmark::TransportClients { address, count, fingerprint } => {
            match transport::clients(&address, count, fingerprint.as_deref()) {
                Ok(()) => return ExitCode::SUCCESS,
                Err(error) => Err(error.to_string()),
            }
        }
        Benchmark::Bottleneck { bytes_per_second } => {
            bottleneck::run(bytes_per_second).map_err(|error| error.to_string())
        }
        Benchmark::Csharp { program } => csharp::run(&program).map_err(|error| error.to_string()),
        Benchmark::Seek { file } => seek::run(&file).map_err(|error| format!("{}: {error}", file.display())),
        Benchmark::Rewind => Ok(rewind::run()),
        Benchmark::Luau => luau::run().map_err(|error| error.to_string()),
        Benchmark::Rich => rich::run().map_err(|error| error.to_string()),
        Benchmark::Rigid => Ok(rigid::run()),
        Benchmark::Cubes => Ok(cubes::run()),
        Benchmark::Trace { file } => {
            trace::run(&file).map_err(|error| format!("{}: {error}", file.display()))
        }
    };
    let figures = match figures {
        Ok(figures) => figures,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    };
    match figures.as_object().filter(|_| !arguments.json) {
        Some(rows) => rows.iter().for_each(|(key, value)| println!("{key:<32}{value}")),
        None => println!("{figures}"),
    }
    ExitCode::from(u8::from(figures["verified"] != true))
}
