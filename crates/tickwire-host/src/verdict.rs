//! A match in plain words.

use tickwire_arena::{Explanation, Interpolation, Report, Shots, by_cause, by_type};

/// Shares above which a player would notice.
const NOTICED_ROLLBACKS: f64 = 0.05;
const NOTICED_STARVING: f64 = 0.02;
const NOTICED_LATENESS: f64 = 0.02;
const NOTICED_MISPREDICTED_SHOTS: f64 = 0.01;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Wrong,
    Noticed,
    Fine,
}

pub struct Verdict {
    pub weight: Weight,
    pub headline: &'static str,
    /// The gravest first.
    pub findings: Vec<(Weight, String)>,
}

fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn noticed_if(is_noticed: bool) -> Weight {
    if is_noticed { Weight::Noticed } else { Weight::Fine }
}

fn prediction(report: &Report, explanation: &Explanation) -> Option<(Weight, String)> {
    let (checks, rollbacks) = (report.prediction.checks, report.prediction.rollbacks);
    let Some((count, commonest)) = by_cause(&explanation.rollbacks).first().map(|it| (it.0, it.1[0].cause()))
    else {
        return (checks > 0).then(|| (Weight::Fine, format!("All {checks} predictions were right.")));
    };
    let wrong = share(rollbacks, checks);
    let words = format!(
        "{:.1}% of predictions were wrong. In {count} of those {rollbacks}, {commonest}.",
        wrong * 100.0
    );
    let is_bug = explanation
        .rollbacks
        .iter()
        .any(|group| matches!(group.cause(), tickwire_core::Cause::NotDeterministic { .. }));
    Some((if is_bug { Weight::Wrong } else { noticed_if(wrong > NOTICED_ROLLBACKS) }, words))
}

fn convergence(report: &Report) -> (Weight, String) {
    let mut strays = report.per_bot.iter().filter_map(|bot| Some((bot.bot, bot.disagreement.as_ref()?)));
    let away = report.per_bot.iter().filter(|bot| bot.status != "connected").count();
    match strays.next() {
        Some((bot, how)) => {
            let count = 1 + strays.count();
            (
                Weight::Wrong,
                format!("{count} of the bots never came to the server's state. For bot {bot}, {how}."),
            )
        }
        None if away > 0 => (
            Weight::Fine,
            format!("Every bot ended with the server's state, apart from {away} that had left."),
        ),
        None => (Weight::Fine, "Every bot ended with the server's state.".into()),
    }
}

fn deliveries(report: &Report) -> Option<(Weight, String)> {
    let doubled = report.effects.duplicated + report.messages.duplicated;
    let lost = report.effects.lost;
    let words = format!("{doubled} effects and messages were delivered twice, and {lost} effects never.");
    (doubled + lost > 0).then_some((Weight::Wrong, words))
}

fn lateness(report: &Report) -> Option<(Weight, String)> {
    let late = share(report.inputs.late, report.inputs.sent);
    let words = format!("{:.1}% of inputs came too late, and the server guessed them.", late * 100.0);
    (late > 0.0).then_some((noticed_if(late > NOTICED_LATENESS), words))
}

fn interpolation(report: &Report) -> Option<(Weight, String)> {
    let Interpolation { samples, starved, delay_ms, .. } = report.interpolation;
    let starved = share(starved, samples);
    let words = format!(
        "Others were shown {delay_ms:.0} ms behind the link, and ran out of states in {:.1}% of frames.",
        starved * 100.0
    );
    (samples > 0).then_some((noticed_if(starved > NOTICED_STARVING), words))
}

fn delay(report: &Report) -> Option<(Weight, String)> {
    (report.delay.inputs > 0).then(|| (Weight::Fine, format!("The netcode added {}.", report.delay)))
}

fn shots(report: &Report) -> Option<(Weight, String)> {
    let Shots { total, confirmed, fired, agreed, mispredicted, .. } = report.shots;
    let mut words = format!("The server agreed with the shooter's screen on {confirmed} of {total} shots.");
    if mispredicted > 0 {
        words +=
            &format!(" For {mispredicted} of them, the shooter's own position or input was mispredicted.");
    }
    let is_disputed = agreed < fired || confirmed < agreed;
    let is_noticed = is_disputed || share(mispredicted, total) > NOTICED_MISPREDICTED_SHOTS;
    (total > 0).then_some((noticed_if(is_noticed), words))
}

fn bandwidth(report: &Report, explanation: &Explanation) -> Option<(Weight, String)> {
    let (bits, fields) = by_type(&explanation.profile.down).into_iter().next()?;
    let words = format!(
        "After its first two seconds, each client received {:.0} bytes a second. The largest part of all \
         that was sent, {:.0}%, was `{}`.",
        report.bytes_per_client_per_second,
        share(bits, explanation.bytes_sent * 8) * 100.0,
        fields[0].name
    );
    Some((Weight::Fine, words))
}

pub fn of(report: &Report, explanation: &Explanation) -> Verdict {
    let determinism = report.determinism.as_ref().map(|check| {
        let weight = if check.fault.is_some() { Weight::Wrong } else { Weight::Fine };
        (weight, format!("The determinism check: {check}."))
    });
    let findings = [
        Some(convergence(report)),
        determinism,
        deliveries(report),
        prediction(report, explanation),
        lateness(report),
        interpolation(report),
        delay(report),
        shots(report),
        bandwidth(report, explanation),
    ];
    let mut findings: Vec<_> = findings.into_iter().flatten().collect();
    findings.extend(report.mistakes.iter().map(|mistake| (Weight::Wrong, format!("A mistake: {mistake}."))));
    findings.sort_by_key(|finding| finding.0);
    let weight = findings[0].0;
    let headline = match weight {
        Weight::Wrong => "Something is wrong.",
        Weight::Noticed => "It works, but players would notice glitches.",
        Weight::Fine => "It plays well.",
    };
    Verdict { weight, headline, findings }
}
