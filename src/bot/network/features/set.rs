//! Structs of features, which are also lists of names and values.

pub trait FeatureSet {
    const COUNT: usize;

    /// Fills the first `COUNT` places of `values`.
    fn write(&self, values: &mut [f32]);

    /// Appends the names of its features, given its own.
    fn list_names(name: &str, names: &mut Vec<String>);

    fn names() -> Vec<String> {
        let mut names = Vec::new();
        Self::list_names("", &mut names);
        names
    }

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

    fn list_names(name: &str, names: &mut Vec<String>) {
        names.push(name.trim_start_matches('.').into());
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
            fn write(&self, mut values: &mut [f32]) {
                $(
                    self.$field.write(values);
                    values = &mut values[<$type>::COUNT..];
                )+
                let _rest = values;
            }

            fn list_names(name: &str, names: &mut Vec<String>) {
                $(<$type>::list_names(&format!("{name}.{}", stringify!($field)), names);)+
            }
        }
    };
}
pub(super) use features;

/// Scales a measure up to `most`, leaving more room for its small values.
pub fn root(value: f32, most: f32) -> f32 {
    (value.max(0.0) / most).sqrt()
}

/// Keeps the best few of what it is offered, best first.
pub fn keep_best<T: Copy>(best: &mut [T], mut offer: T, is_better: impl Fn(T, T) -> bool) {
    for kept in best {
        if is_better(offer, *kept) {
            std::mem::swap(kept, &mut offer);
        }
    }
}
