//! `arena --report`: a match as one web page, with no script and nothing to fetch.

use crate::chart;
use crate::verdict::{self, Weight};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use tickwire_arena::{Account, Example, Explanation, Report, Stretch, by_cause, by_type, kind_of};
use tickwire_core::{Share, Timing};

/// A field has a row of its own if it is one part in this many of all the bits.
const LEAST_LISTED: u64 = 200;

pub fn render(report: &Report) -> String {
    let explanation = &report.explanation.clone().unwrap_or_default();
    let verdict = verdict::of(report, explanation);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (report.game) ": arena report" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (report.game) }
                p.quiet { (report.per_bot.len()) " bots for " (report.seconds) " s in Tickwire's arena. Digest " code { (report.digest) } }
                section.verdict.(class(verdict.weight)) {
                    strong { (verdict.headline) }
                    ul { @for (weight, words) in &verdict.findings { li.(class(*weight)) { (prose(words)) } } }
                }
                h2 { "Over time" }
                (charts(&explanation.timeline))
                h2 { "Rollbacks by cause" }
                (rollbacks(explanation))
                h2 { "Bandwidth" }
                (bandwidth("Server to clients", &explanation.profile.down, report))
                p.quiet { "The server counted " (explanation.bytes_sent) " bytes sent. That is all of the match, with joining and with what the link then lost, so it is more than a client receives in steady play. The transport's own headers are not included." }
                (bandwidth("Clients to server", &explanation.profile.up, report))
                h2 { "Shots that disagreed" }
                (disputes(report, explanation))
                h2 { "Server time" }
                (times(&explanation.profile.times, report.seconds))
                h2 { "Bots" }
                (bots(report))
            }
        }
    };
    page.into_string()
}

fn class(weight: Weight) -> &'static str {
    ["wrong", "noticed", "fine"][weight as usize]
}

/// Sets what stands between backticks as code.
fn prose(words: &str) -> Markup {
    html! { @for (index, piece) in words.split('`').enumerate() { @if index % 2 == 1 { code { (piece) } } @else { (piece) } } }
}

fn percent(part: f64, whole: f64) -> Markup {
    let share = format!("{:.1}%", part * 100.0 / whole.max(1e-12));
    html! { td.number { (share) } td.bar { div style={ "width:" (share) } {} } }
}

fn charts(timeline: &[Stretch]) -> Markup {
    let line = |title, value: fn(&Stretch) -> f64| {
        chart::line(title, &timeline.iter().map(|it| (it.end, value(it))).collect::<Vec<_>>())
    };
    html! {
        div.charts {
            (line("Bytes a second that each client received", |it| it.bytes_per_client_per_second))
            (line("Rollbacks a second", |it| it.rollbacks_per_second))
            (line("Late inputs a second", |it| it.late_inputs_per_second))
            (line("Starved frames, %", |it| it.starved * 100.0))
            (line("Players", |it| it.players))
            (line("Server ms a tick, explaining included", |it| it.tick_ms))
        }
    }
}

fn rollbacks(explanation: &Explanation) -> Markup {
    html! {
        @if explanation.rollbacks.is_empty() { p { "There were none." } } @else {
            table {
                tr { th.number { "Count" } th { "Cause" } th { "First to differ" } }
                @for (count, fields) in by_cause(&explanation.rollbacks) {
                    tr {
                        td.number { (count) }
                        td { (prose(&fields[0].cause().to_string())) p.quiet { (prose(fields[0].cause().cure())) } }
                        td.half {
                            @for field in fields {
                                @let path = field.first().difference.path();
                                details {
                                    summary { @if path.is_empty() { "a whole entity of " code { (field.first().difference.components.join(", ")) } } @else { code { (path) } } " × " (field.count) }
                                    @for Example { bot, rollback, .. } in &field.examples { p { "Bot " (bot) ", " (prose(&rollback.to_string())) } }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn bandwidth(title: &str, shares: &[Share], report: &Report) -> Markup {
    let (total, client_seconds) =
        (shares.iter().map(|share| share.bits).sum::<u64>(), report.seconds * report.per_bot.len() as f64);
    let figures = |bits: u64| {
        html! {
            td.number { (format!("{:.0}", bits as f64 / 8.0)) }
            td.number { (format!("{:.1}", bits as f64 / 8.0 / client_seconds)) }
            (percent(bits as f64, total as f64))
        }
    };
    html! {
        table {
            tr { th { (title) } th { "Kind" } th.number { "Bytes" } th.number { "Sent a second, for each bot" } th.number { "Share" } th {} }
            @for (bits, fields) in by_type(shares) {
                tr { td { (fields[0].name) } td.quiet { (kind_of(fields[0])) } (figures(bits)) }
                @let (listed, rest) = fields.split_at(fields.partition_point(|share| share.bits * LEAST_LISTED >= total));
                @for share in listed.iter().filter(|_| fields.len() > 1) {
                    tr.field.quiet {
                        td { @match share.field.as_deref() { Some("") => "its value", Some(field) => code { (field) }, None => "which fields changed" } }
                        td {}
                        (figures(share.bits))
                    }
                }
                @if !listed.is_empty() && !rest.is_empty() {
                    tr.field.quiet { td { "the rest" } td {} (figures(rest.iter().map(|share| share.bits).sum())) }
                }
            }
            tr.total { td { "All" } td {} (figures(total)) }
        }
    }
}

fn disputes(report: &Report, explanation: &Explanation) -> Markup {
    let (shots, point) = (&report.shots, |[x, y, z]: [f32; 3]| format!("({x:.3}, {y:.3}, {z:.3})"));
    let receipt = |account: &Account| {
        html! {
            td {
                "On tick " (account.tick) " it " (account.outcome) "."
                p.quiet { (format!("Moment claimed {:.2}, used {:.2}", account.claimed, account.used)) }
                details {
                    summary { (account.tested.len()) " targets tested" }
                    @for (target, position) in &account.tested { p { code { (target) } " at " (point(*position)) } }
                }
            }
        }
    };
    html! {
        p {
            (shots.total - shots.confirmed) " of " (shots.total) ". For " (shots.mispredicted)
            " of all the shots the server made no such cast, since the shooter's own position or input had been mispredicted."
        }
        @if !explanation.disputes.is_empty() {
            table {
                tr { th { "Shot" } th { "The shooter's receipt" } th { "The server's" } }
                @for dispute in &explanation.disputes {
                    tr {
                        td { "Bot " (dispute.bot) p.quiet { "from " (point(dispute.origin)) br; "along " (point(dispute.direction)) } }
                        (receipt(&dispute.client))
                        (receipt(&dispute.server))
                    }
                }
            }
        }
    }
}

fn times(times: &[Timing], seconds: f64) -> Markup {
    // A server that is not being watched spends nothing on these.
    let times: Vec<_> =
        times.iter().filter(|it| it.is_system || !["explaining", "profiling"].contains(&&*it.name)).collect();
    let total = times.iter().map(|timing| timing.seconds).sum();
    html! {
        table {
            tr { th { "System or stage" } th.number { "ms a second" } th.number { "Share" } th {} }
            @for timing in times {
                tr {
                    td { @if timing.is_system { code { (timing.name) } } @else { (timing.name) } }
                    td.number { (format!("{:.3}", timing.seconds * 1e3 / seconds)) }
                    (percent(timing.seconds, total))
                }
            }
        }
    }
}

fn bots(report: &Report) -> Markup {
    html! {
        details open[report.per_bot.len() <= 16] {
            summary { "What each saw" }
            table {
                tr { @for title in ["Bot", "Entities", "Bytes a second", "Late inputs", "Rollbacks", "Buffer, ms"] { th.number { (title) } } th { "At the end" } }
                @for bot in &report.per_bot {
                    @let figures = &bot.figures;
                    tr {
                        td.number { (bot.bot) }
                        td.number { (bot.entities) }
                        td.number { (figures.bytes_per_client_per_second.round()) }
                        td.number { (figures.inputs.late) }
                        td.number { (figures.prediction.rollbacks) }
                        td.number { (figures.interpolation.delay_ms.round()) }
                        td { (bot.status) @if let Some(how) = &bot.disagreement { "; " (prose(how)) } }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_games_text_stays_text() {
        let game = tickwire_core::Game::new("<b>name").admit(|applicant| applicant.reject("<i>reason"));
        let page = super::render(&tickwire_arena::Arena::new(game).explain().run(0.1).unwrap());
        assert!(page.contains("&lt;b&gt;name") && page.contains("&lt;i&gt;reason"), "{page}");
        assert!(["<b>", "<i>", "NaN"].iter().all(|text| !page.contains(text)), "{page}");
    }
}
