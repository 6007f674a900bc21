//! Bits per moving actor per send that the workload needs, by baseline age and predictor.
use floor::*;
use std::collections::HashMap;
use workload::*;

fn entropy(counts: &HashMap<(usize, u32, u32), f64>) -> f64 {
    let mut totals = HashMap::<_, f64>::new();
    counts.iter().for_each(|(&(lane, context, _), n)| *totals.entry((lane, context)).or_default() += n);
    counts.iter().map(|(&(lane, context, _), n)| -n * (n / totals[&(lane, context)]).log2()).sum()
}

fn main() {
    let mut crowd = Crowd::new(&SCENARIOS[0], 1);
    let frames: Vec<Vec<Lanes>> = (0..440)
        .map(|_| {
            crowd.step();
            crowd.actors.iter().map(quantise).collect()
        })
        .collect();
    println!("age predictor  exp-golomb  order-0  with-context");
    for age in [1, 2, 3, 5] {
        for predictor in [Predictor::Hold, Predictor::Linear, Predictor::Rate] {
            let (mut golomb, mut n, mut plain, mut modelled) = (0.0, 0.0, HashMap::new(), HashMap::new());
            for t in 40..frames.len() {
                for (e, now) in frames[t].iter().enumerate() {
                    let r =
                        residuals(now, &frames[t - age][e], &frames[t - age - 1][e], age as i32, predictor).map(zigzag);
                    let size = |lane: usize| (32 - r[lane].leading_zeros()).min(6);
                    for (lane, residual) in r.iter().enumerate() {
                        golomb += (2 * (residual + 1).ilog2() + 1) as f64;
                        let context = if lane < 2 { 0 } else { size(lane - 1) * 8 + size(lane - 2) };
                        *plain.entry((lane, 0, r[lane])).or_default() += 1.0;
                        *modelled.entry((lane, context, r[lane])).or_default() += 1.0;
                    }
                    n += 1.0;
                }
            }
            println!(
                "{age:3} {:9} {:11.1} {:8.1} {:13.1}",
                format!("{predictor:?}"),
                golomb / n,
                entropy(&plain) / n,
                entropy(&modelled) / n
            );
        }
    }
}
