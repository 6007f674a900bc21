//! Runs Tickwire, the baseline and each other library in turn, and prints one table.

mod chart;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Another library's harness times these apart. Tickwire's one figure has them all.
const TIMES: [&str; 3] = ["server_ms_per_send_p50", "interest_ms_per_send", "visibility_feed_ms_per_send"];
/// Measured, after 40 that warm up. Some libraries take a second for one.
const SENDS: u32 = 30;
/// The others are built with Cargo's own release profile, so Tickwire goes without its workspace's stronger one.
const USUAL_PROFILE: &str = "--config=profile.release.lto=false --config=profile.release.codegen-units=16";

#[derive(Parser)]
struct Arguments {
    #[arg(default_values = ["plaza", "town", "royale"])]
    scenarios: Vec<String>,
    /// Also draw the table, as SVG
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

struct Library {
    name: &'static str,
    /// From `bench/peers`.
    folder: &'static str,
    /// With `{}` for the scenario.
    command: String,
}

#[derive(Clone, Copy)]
struct Figures {
    bits_per_actor: f64,
    times_the_baseline: f64,
}

/// One library's figures, by scenario.
type Row = (&'static str, Vec<Figures>);

fn libraries() -> [Library; 5] {
    let in_rust = |name, package| Library {
        name,
        folder: ".",
        command: format!("cargo run -q --release --locked -p {package} -- {{}} tuned {SENDS}"),
    };
    [
        Library {
            name: "Tickwire",
            folder: "../..",
            command: format!(
                "cargo run -q --release --locked {USUAL_PROFILE} -p tickwire-bench -- scenario {{}} --json"
            ),
        },
        in_rust("naia 0.25", "peer-naia"),
        Library {
            name: "Colyseus schema 5.0",
            folder: "colyseus",
            command: format!("node --single-threaded bench.mjs {{}} tuned {SENDS}"),
        },
        in_rust("bevy_replicon 0.44", "peer-bevy-replicon"),
        in_rust("lightyear 0.30", "peer-lightyear"),
    ]
}

fn output_of(folder: &str, line: &str) -> Result<Vec<u8>> {
    eprintln!("{line}");
    let words: Vec<_> = line.split(' ').collect();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let output = Command::new(words[0]).args(&words[1..]).current_dir(folder).stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {}", words[0]))?;
    ensure!(output.status.success(), "`{line}` failed");
    Ok(output.stdout)
}

fn milliseconds(report: &Value) -> f64 {
    TIMES.iter().filter_map(|key| report[key].as_f64()).sum()
}

fn bits_per_actor(report: &Value) -> Option<f64> {
    report["bits_per_actor"].as_f64().or_else(|| {
        let bits = report["bytes_per_client_per_second"].as_f64()? * 8.0 / workload::SEND_HZ as f64;
        Some(bits / report["mean_visible"].as_f64()?)
    })
}

/// The baseline runs just before each library, since a machine's speed drifts.
fn measure(library: &Library, scenario: &str) -> Result<Figures> {
    let baseline = output_of(".", &format!("cargo run -q --release --locked -p floor --bin cpu -- {scenario}"))?;
    let baseline: Value = serde_json::from_slice(&baseline)?;
    let report: Value = serde_json::from_slice(&output_of(library.folder, &library.command.replace("{}", scenario))?)?;
    ensure!(report["verified"] == true, "{}'s clients do not have the server's {scenario}", library.name);
    Ok(Figures {
        bits_per_actor: bits_per_actor(&report).context("a report has no bytes")?,
        times_the_baseline: milliseconds(&report) / milliseconds(&baseline),
    })
}

fn rounded(figure: f64) -> String {
    format!("{figure:.*}", usize::from(figure < 10.0))
}

fn main() -> Result<()> {
    let Arguments { scenarios, chart } = Arguments::parse();
    for scenario in &scenarios {
        let names = workload::SCENARIOS.map(|it| it.name);
        ensure!(names.contains(&&**scenario), "there is no scenario {scenario:?}; there are {}", names.join(", "));
    }
    output_of("colyseus", "npm ci --silent")?;
    let mut rows: Vec<Row> = Vec::new();
    for library in libraries() {
        rows.push((library.name, scenarios.iter().map(|it| measure(&library, it)).collect::<Result<_>>()?));
    }
    println!("| Bits per actor; times the baseline | {} |", scenarios.join(" | "));
    println!("|---|{}", "---|".repeat(scenarios.len()));
    for (name, figures) in &rows {
        let cell = |it: &Figures| format!("{}; {}", rounded(it.bits_per_actor), rounded(it.times_the_baseline));
        println!("| {name} | {} |", figures.iter().map(cell).collect::<Vec<_>>().join(" | "));
    }
    if let Some(file) = chart {
        let svg = chart::draw(&scenarios, &rows);
        std::fs::write(&file, svg).with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(())
}
