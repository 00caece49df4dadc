//! Ridge regression, a row at a time.

/// The normal equations: for each term, its products with the terms up to it, and with the target.
pub struct LeastSquares {
    products: Vec<Vec<f64>>,
    targets: Vec<f64>,
}

impl LeastSquares {
    pub fn new(terms: usize) -> Self {
        Self {
            products: (1..=terms).map(|length| vec![0.0; length]).collect(),
            targets: vec![0.0; terms],
        }
    }

    pub fn add(&mut self, row: &[f32], target: f32) {
        let row: Vec<f64> = row.iter().map(|&term| term.into()).collect();
        for (index, &term) in row.iter().enumerate().filter(|&(_, &term)| term != 0.0) {
            add_scaled(&mut self.products[index], &row, term);
            self.targets[index] += term * f64::from(target);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.products
            .iter_mut()
            .zip(&other.products)
            .for_each(|(ours, theirs)| add_scaled(ours, theirs, 1.0));
        add_scaled(&mut self.targets, &other.targets, 1.0);
    }

    /// The weights with the least squared error plus `ridge` times their squares, by Cholesky's method.
    pub fn solve(&self, ridge: f64) -> Vec<f64> {
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let (mut lower, mut weights) = (Vec::<Vec<f64>>::new(), Vec::new());
        for (products, target) in self.products.iter().zip(&self.targets) {
            let mut row = Vec::new();
            for (earlier, product) in lower.iter().zip(products) {
                row.push((product - dot(&row, earlier)) / earlier[row.len()]);
            }
            let diagonal = (products[row.len()] + ridge - dot(&row, &row)).sqrt();
            weights.push((target - dot(&row, &weights)) / diagonal);
            row.push(diagonal);
            lower.push(row);
        }
        for (index, row) in lower.iter().enumerate().rev() {
            weights[index] /= row[index];
            let weight = weights[index];
            add_scaled(&mut weights[..index], row, -weight);
        }
        weights
    }
}

fn add_scaled(sums: &mut [f64], terms: &[f64], scale: f64) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term * scale);
}

#[test]
fn it_recovers_a_linear_rule() {
    let mut fit = LeastSquares::new(3);
    for row @ [a, b, c] in [[1.0, 0.0, 2.0], [1.0, 3.0, 1.0], [1.0, -1.0, 0.0], [0.0, 2.0, 5.0]] {
        fit.add(&row, 2.0 * a - 3.0 * b + 0.5 * c);
    }
    assert!(
        fit.solve(0.0)
            .iter()
            .zip([2.0, -3.0, 0.5])
            .all(|(found, rule)| (found - rule).abs() < 1e-9)
    );
}
