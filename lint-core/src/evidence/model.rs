//! A logistic model over a rule's named features. `just fit` writes its weights.

/// The value of each named feature of one candidate.
pub type Features = Vec<(&'static str, f32)>;

/// The weights of one rule.
#[derive(Debug)]
pub struct Model {
    /// A candidate with at least this chance is a finding, and any other is a doubt.
    pub threshold: f64,
    bias: f32,
    weights: Vec<(&'static str, f32)>,
}

impl Model {
    /// Reads lines of a name and a number: `threshold`, `bias`, and each feature. `#` starts a comment line.
    pub fn parse(weights: &'static str) -> Self {
        let rows = || {
            weights
                .lines()
                .filter(|line| !line.starts_with('#'))
                .filter_map(|line| line.split_once(' '))
        };
        let number = |text: &str| text.trim().parse::<f64>().expect("a weight is a number");
        let named = |name| {
            rows().find(|row| row.0 == name).map(|row| number(row.1)).expect("a row of the weights")
        };
        let weights = rows().map(|(name, weight)| (name, number(weight) as f32)).collect();
        Self { threshold: named("threshold"), bias: named("bias") as f32, weights }
    }

    /// The chance, from 0 to just under 1, that an owner would agree with the candidate.
    pub fn chance(&self, features: &Features) -> f32 {
        let weight = |name| self.weights.iter().find(|row| row.0 == name).map_or(0.0, |row| row.1);
        let sum: f32 = features.iter().map(|&(name, value)| weight(name) * value).sum();
        (1.0 / (1.0 + (-self.bias - sum).exp())).min(0.999)
    }
}

/// 1 or 0, for a feature that is either there or not.
pub fn flag(is_there: bool) -> f32 {
    f32::from(u8::from(is_there))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weighs_features_by_name() {
        let model =
            Model::parse("# Two features.\nthreshold 0.6\nbias   -1\nfor    2\nagainst -0.5\n");
        assert_eq!(model.threshold, 0.6);
        assert_eq!(model.chance(&vec![("against", 2.0), ("for", 1.0)]), 0.5);
        assert!(model.chance(&vec![("for", 100.0)]) < 1.0);
    }
}
