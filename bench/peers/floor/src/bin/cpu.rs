//! Server time per send of a loop written for this one workload: quantise, code each actor once
//! per baseline age, find each client's actors in a grid, append their bits. No acknowledgements,
//! entering or leaving, budgets or packets: a general library does all this and more.
use floor::*;
use workload::*;

const AGES: [usize; 3] = [2, 3, 4];
const CELL: f32 = 100.0;

fn cpu_ms() -> f64 {
    let mut t = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut t) };
    t.tv_sec as f64 * 1e3 + t.tv_nsec as f64 / 1e6
}

/// Exp-Golomb bits and their count; the rare code past 56 bits is cut short, which costs the same.
fn code(r: Lanes) -> (u64, u32) {
    let (bits, n) = r.iter().fold((0u64, 0), |(bits, n), &v| {
        let v = zigzag(v) + 1;
        let len = 2 * v.ilog2() + 1;
        (bits.wrapping_shl(len) | v as u64, n + len)
    });
    (bits & ((1 << 56) - 1), n.min(56))
}

fn main() {
    let name = std::env::args().nth(1).expect("a scenario");
    let s = SCENARIOS.iter().find(|s| s.name == name).expect("a known scenario");
    let mut crowd = Crowd::new(s, 1);
    let mut history = vec![vec![[0; 9]; s.actors]; 8];
    let mut codes = vec![vec![(0u64, 0u32); s.actors]; AGES.len()];
    let side = (s.side / CELL) as usize + 1;
    let (mut starts, mut sorted) = (vec![0usize; side * side + 2], vec![(0f32, 0f32, 0u32); s.actors]);
    let (mut out, mut seen) = (vec![0u8; s.actors * 8 + 16], vec![0u32; s.actors + 1]);
    let (mut times, mut visible) = (vec![], 0);
    for t in 8..148 {
        crowd.step();
        let start = cpu_ms();
        history[t % 8].iter_mut().zip(&crowd.actors).for_each(|(lanes, a)| *lanes = quantise(a));
        for (codes, age) in codes.iter_mut().zip(AGES) {
            let (now, base, before) = (&history[t % 8], &history[(t - age) % 8], &history[(t - age - 1) % 8]);
            for e in 0..s.actors {
                codes[e] = if now[e] == base[e] {
                    (0, 0)
                } else {
                    code(residuals(&now[e], &base[e], &before[e], age as i32, Predictor::Rate))
                };
            }
        }
        let at = |v: f32| ((v / CELL).max(0.0) as usize).min(side - 1);
        let cell = |a: &Actor| at(a.position[2]) * side + at(a.position[0]);
        starts.fill(0);
        crowd.actors.iter().for_each(|a| starts[cell(a) + 2] += 1);
        (1..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
        for (e, a) in crowd.actors.iter().enumerate() {
            sorted[starts[cell(a) + 1]] = (a.position[0], a.position[2], e as u32);
            starts[cell(a) + 1] += 1;
        }
        visible = 0;
        for client in 0..s.clients {
            let ([x, _, z], r, mut n) = (crowd.actors[client].position, s.radius.unwrap_or(s.side * 2.0), 0);
            for row in at(z - r)..=at(z + r) {
                for &(ex, ez, e) in &sorted[starts[row * side + at(x - r)]..starts[row * side + at(x + r) + 1]] {
                    seen[n] = e;
                    n += ((ex - x) * (ex - x) + (ez - z) * (ez - z) <= r * r) as usize;
                }
            }
            let (mut pending, mut filled, mut end) = (0u64, 0, 0);
            for &e in &seen[..n] {
                let (bits, len) = codes[client % AGES.len()][e as usize];
                pending |= bits << filled;
                out[end..end + 8].copy_from_slice(&pending.to_le_bytes());
                filled += len;
                (end, pending, filled) = (end + (filled / 8) as usize, pending >> (filled & !7), filled & 7);
            }
            std::hint::black_box(&out[..end]);
            visible += n;
        }
        times.push(cpu_ms() - start);
    }
    let times = &mut times[40..];
    times.sort_by(f64::total_cmp);
    println!(
        r#"{{"peer":"floor","scenario":"{name}","server_ms_per_send_p50":{:.3},"mean_visible":{}}}"#,
        times[times.len() / 2],
        visible / s.clients
    );
}
