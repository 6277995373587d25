//! Logistic regression with an L2 penalty.

/// How strongly the weights are pulled towards zero.
const PENALTY: f64 = 0.5;
const ROUNDS: usize = 300;

pub struct Row {
    /// The features, after a 1 for the bias.
    pub values: Vec<f64>,
    pub is_right: bool,
    pub weight: f64,
}

pub fn chance(weights: &[f64], values: &[f64]) -> f64 {
    sigmoid(weights.iter().zip(values).map(|(weight, value)| weight * value).sum())
}

fn sigmoid(sum: f64) -> f64 {
    1.0 / (1.0 + (-sum).exp())
}

/// The bias and the weights, by Newton steps on one of them at a time.
pub fn fit(rows: &[Row], columns: usize) -> Vec<f64> {
    let (mut weights, mut sums) = (vec![0.0; columns], vec![0.0; rows.len()]);
    for column in (0..columns).cycle().take(ROUNDS * columns) {
        let penalty = if column == 0 { 1e-6 } else { PENALTY };
        let (mut slope, mut curve) = (penalty * weights[column], penalty);
        for (row, sum) in rows.iter().zip(&sums).filter(|(row, _)| row.values[column] != 0.0) {
            let (chance, value) = (sigmoid(*sum), row.values[column]);
            slope += row.weight * (chance - f64::from(row.is_right)) * value;
            curve += row.weight * chance * (1.0 - chance) * value * value;
        }
        let step = (slope / curve).clamp(-1.0, 1.0);
        weights[column] -= step;
        sums.iter_mut().zip(rows).for_each(|(sum, row)| *sum -= step * row.values[column]);
    }
    weights
}
