//! A writer of JSON objects that keeps their keys in order.

use serde::Serialize;

/// Writes the fields of an object that already has one. Boards go straight from the game's bytes to
/// the output, and whatever could need escaping goes through `serde_json`.
pub struct Json<'a>(pub &'a mut Vec<u8>);

impl Json<'_> {
    #[inline(always)]
    pub fn raw(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    pub fn key(&mut self, key: &str) {
        self.raw(",\"");
        self.raw(key);
        self.raw("\":");
    }

    pub fn value(&mut self, value: impl Serialize) {
        serde_json::to_writer(&mut *self.0, &value).expect("plain values always fit in a Vec");
    }

    #[inline(always)]
    pub fn field(&mut self, key: &str, value: impl Serialize) {
        self.key(key);
        self.value(value);
    }

    /// Most counts are small, and quicker to write out than to hand to a formatter.
    #[inline(always)]
    pub fn count(&mut self, key: &str, count: usize) {
        self.key(key);
        let digit = |unit: usize| b'0' + (count / unit % 10) as u8;
        match count {
            0..10 => self.0.push(digit(1)),
            10..100 => self.0.extend_from_slice(&[digit(10), digit(1)]),
            100..1000 => self.0.extend_from_slice(&[digit(100), digit(10), digit(1)]),
            _ => self.value(count),
        }
    }

    #[inline(always)]
    pub fn optional(&mut self, key: &str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            self.field(key, value);
        }
    }

    /// A field whose value is one of our own words, and needs no escaping.
    #[inline(always)]
    pub fn word(&mut self, key: &str, word: &'static str) {
        self.key(key);
        ["\"", word, "\""].into_iter().for_each(|text| self.raw(text));
    }

    /// Opens an object with its first field. The caller closes it.
    pub fn begin(&mut self, key: &str, value: impl Serialize) {
        ["{\"", key, "\":"].into_iter().for_each(|text| self.raw(text));
        self.value(value);
    }

    pub fn list<T>(
        &mut self,
        key: &str,
        items: impl Iterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        self.key(key);
        self.array(items, write);
    }

    pub fn array<T>(&mut self, items: impl Iterator<Item = T>, write: impl Fn(&mut Self, T)) {
        self.raw("[");
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.raw(",");
            }
            write(self, item);
        }
        self.raw("]");
    }
}
