//! Structs of features, which are also lists of names and values.

pub trait FeatureSet {
    const COUNT: usize;

    /// Fills the first `COUNT` places of `values`.
    fn write(&self, values: &mut [f32]);

    /// The names of its features, given the path to it. The outermost struct's path is empty.
    fn names(path: &str) -> Vec<String>;

    #[inline]
    fn values<const COUNT: usize>(&self) -> [f32; COUNT] {
        let mut values = [0.0; COUNT];
        self.write(&mut values);
        values
    }
}

impl FeatureSet for f32 {
    const COUNT: usize = 1;

    #[inline]
    fn write(&self, values: &mut [f32]) {
        values[0] = self.clamp(0.0, 1.0);
    }

    fn names(path: &str) -> Vec<String> {
        vec![path.trim_start_matches('.').into()]
    }
}

/// Declares a struct whose fields are features, or other such structs. A feature's name is the path
/// to its field, such as `corners.free`.
macro_rules! features {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default)]
        pub struct $name {
            $($(#[$field_meta])* $field: $type,)+
        }

        impl FeatureSet for $name {
            const COUNT: usize = 0 $(+ <$type>::COUNT)+;

            #[inline]
            fn write(&self, values: &mut [f32]) {
                let mut end = 0;
                $(
                    end += <$type>::COUNT;
                    self.$field.write(&mut values[end - <$type>::COUNT..end]);
                )+
            }

            fn names(path: &str) -> Vec<String> {
                [$(<$type>::names(&format!("{path}.{}", stringify!($field)))),+].concat()
            }
        }
    };
}
pub(super) use features;

/// Maps 0 to `most` onto 0 to 1 by a square root, which spreads out the small values.
pub fn root(value: f32, most: f32) -> f32 {
    (value.max(0.0) / most).sqrt()
}

/// Inserts `offer` into `best`, which is sorted best first, and drops the worst.
pub fn keep_best<T: Copy>(best: &mut [T], mut offer: T, is_better: impl Fn(T, T) -> bool) {
    for kept in best {
        if is_better(offer, *kept) {
            std::mem::swap(kept, &mut offer);
        }
    }
}
