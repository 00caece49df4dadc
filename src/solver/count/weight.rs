//! Types for a *weight*, which is a count of layouts: `f64` on small boards, and [`Wide`] on any.
//!
//! Counting only adds and multiplies, and these types never underflow in it, so a weight of zero
//! is exact and serves as a proof.

use std::ops::{Add, Mul};
use std::sync::LazyLock;

/// No count of layouts on this many cells overflows an `f64`.
pub const F64_CELLS: usize = 1000;

/// A probability of exactly 0 or 1 is a proof. No other is ever rounded to them.
pub fn is_proof(probability: f64) -> bool {
    probability == 0.0 || probability == 1.0
}

/// Keeps a probability away from 0 and 1, which mean proved.
pub fn clamp_unproved(probability: f64) -> f64 {
    probability.clamp(1e-12, 1.0 - 1e-12)
}

pub trait Weight:
    Copy + Add<Output = Self> + Mul<Output = Self> + From<f64> + From<Wide> + Into<Wide>
{
    const ZERO: Self;

    fn is_zero(self) -> bool;

    /// `self / whole`, as nearly as an `f64` can say it.
    fn over(self, whole: Self) -> f64;
}

impl Weight for f64 {
    const ZERO: Self = 0.0;

    fn is_zero(self) -> bool {
        self == 0.0
    }

    fn over(self, whole: Self) -> f64 {
        self / whole
    }
}

/// A non-negative number of any size: `mantissa * BASE^exponent`.
#[derive(Clone, Copy, Debug)]
pub struct Wide {
    /// From 1 up to `BASE`, or 0.
    mantissa: f64,
    exponent: i32,
}

const BASE_BITS: i32 = 256;
/// 2 to the power of `BASE_BITS`. An `f64` stores its exponent plus 1023, above 52 bits of fraction.
const BASE: f64 = f64::from_bits((1023 + BASE_BITS as u64) << 52);

impl Wide {
    fn new(mut mantissa: f64, mut exponent: i32) -> Self {
        if mantissa == 0.0 {
            return Self::ZERO;
        }
        while mantissa >= BASE {
            (mantissa, exponent) = (mantissa / BASE, exponent + 1);
        }
        while mantissa < 1.0 {
            (mantissa, exponent) = (mantissa * BASE, exponent - 1);
        }
        Self { mantissa, exponent }
    }

    /// Like `new`, for a sum or a product of two mantissas, which needs at most one step.
    fn carry(mantissa: f64, exponent: i32) -> Self {
        match mantissa >= BASE {
            true => Self { mantissa: mantissa / BASE, exponent: exponent + 1 },
            false => Self { mantissa, exponent },
        }
    }

    /// The base-2 logarithm to within 0.01, without the platform's `log2`, whose last bits vary.
    pub fn rough_log2(self) -> f64 {
        let bits = self.mantissa.to_bits();
        let fraction = f64::from_bits(bits & ((1 << 52) - 1) | 1023 << 52) - 1.0;
        let whole = f64::from(self.exponent) * f64::from(BASE_BITS) + (bits >> 52) as f64 - 1023.0;
        // The last term is a parabola that bends the straight line towards `log2(1 + fraction)`.
        whole + fraction + 0.346 * fraction * (1.0 - fraction)
    }

    pub fn over(self, whole: Self) -> f64 {
        Self::new(self.mantissa / whole.mantissa, self.exponent - whole.exponent).into()
    }
}

impl Weight for Wide {
    /// The lowest exponent, so that in a sum any other number wins.
    const ZERO: Self = Self { mantissa: 0.0, exponent: i32::MIN / 4 };

    fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    fn over(self, whole: Self) -> f64 {
        Wide::over(self, whole)
    }
}

impl From<f64> for Wide {
    fn from(value: f64) -> Self {
        Self::new(value, 0)
    }
}

impl From<Wide> for f64 {
    fn from(wide: Wide) -> Self {
        // After six steps any value has become zero or infinity, so more would change nothing.
        let step = if wide.exponent < 0 { 1.0 / BASE } else { BASE };
        (0..wide.exponent.abs().min(6)).fold(wide.mantissa, |value, _| value * step)
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (large, small) =
            if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        match large.exponent - small.exponent {
            0 => Self::carry(large.mantissa + small.mantissa, large.exponent),
            1 => Self::carry(large.mantissa + small.mantissa / BASE, large.exponent),
            _ => large,
        }
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let exponent = (self.exponent + other.exponent).max(Self::ZERO.exponent);
        Self::carry(self.mantissa * other.mantissa, exponent)
    }
}

/// The ways to put `mines` mines in a group of `cells` cells, as `WAYS[cells][mines]`.
pub static WAYS: [[f64; 9]; 9] = {
    let mut table = [[0.0; 9]; 9];
    let mut cells = 0;
    while cells < 9 {
        table[cells][0] = 1.0;
        let mut mines = 1;
        while mines <= cells {
            table[cells][mines] = table[cells - 1][mines - 1] + table[cells - 1][mines];
            mines += 1;
        }
        cells += 1;
    }
    table
};

/// Up to this many cells, [`choose`] uses a table of factorials. Beyond it, it takes a step a mine.
pub const MOST_FACTORIAL: usize = 4096;

/// The ways to put `mines` mines in `cells` cells.
pub fn choose(cells: usize, mines: usize) -> Wide {
    static FACTORIALS: LazyLock<Vec<Wide>> = LazyLock::new(|| {
        let mut factorials = vec![Wide::from(1.0)];
        for n in 1..=MOST_FACTORIAL {
            factorials.push(factorials[n - 1] * Wide::from(n as f64));
        }
        factorials
    });
    let mines = mines.min(cells - mines);
    match FACTORIALS.get(cells) {
        Some(all) if mines > 1 => {
            let same = FACTORIALS[mines] * FACTORIALS[cells - mines];
            Wide::new(all.mantissa / same.mantissa, all.exponent - same.exponent)
        }
        _ => (0..mines).fold(Wide::from(1.0), |ways, n| {
            ways * Wide::from((cells - n) as f64 / (n + 1) as f64)
        }),
    }
}
