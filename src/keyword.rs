//! Enums that are words on the wire.

/// An enum with one word for each variant.
#[allow(missing_docs)]
pub trait Keyword: Copy + 'static {
    const ALL: &[Self];

    fn word(self) -> &'static str;

    /// The variant with this word, in any ASCII case.
    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.word().eq_ignore_ascii_case(word))
    }

    /// All the words, for a message: "a, b or c".
    fn choices() -> String {
        one_of(Self::ALL.iter().map(|variant| variant.word()))
    }
}

/// Joins words as "a, b or c".
pub fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    match words.into_iter().collect::<Vec<_>>().as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        words => words.concat(),
    }
}

impl Keyword for bool {
    const ALL: &[Self] = &[true, false];

    fn word(self) -> &'static str {
        if self { "on" } else { "off" }
    }
}

/// Makes an enum's JSON Schema a plain list of its words.
#[cfg(feature = "dev")]
pub fn as_words<K: Keyword>(schema: &mut schemars::Schema) {
    let words: Vec<_> = K::ALL.iter().map(|variant| variant.word()).collect();
    *schema = schemars::json_schema!({"type": "string", "enum": words});
}

/// Declares an enum together with its words, so that the two cannot drift apart.
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        #[cfg_attr(feature = "dev", derive(schemars::JsonSchema))]
        #[cfg_attr(feature = "dev", schemars(inline, transform = $crate::keyword::as_words::<$name>))]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Every value, in the order of their declaration.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }

        impl $crate::keyword::Keyword for $name {
            const ALL: &[Self] = $name::ALL;

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        /// Reads the word that it prints as, in either letter case.
        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(word: &str) -> $crate::error::Result<Self> {
                $crate::error::parse_keyword(&stringify!($name).to_lowercase(), word)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad($crate::keyword::Keyword::word(*self))
            }
        }
    };
}
pub(crate) use keywords;
