//! The end of the conversation with a bot, which is kept as evidence in case something goes wrong.

use std::collections::VecDeque;

use crate::process::printable;

const EXCHANGES_KEPT: usize = 6;
const LINE_BYTES_KEPT: usize = 300;

#[derive(Clone)]
struct Exchange {
    /// From 1.
    number: usize,
    command: Vec<u8>,
    reply: Vec<u8>,
}

#[derive(Default)]
pub struct Conversation {
    /// How many commands got an error as their reply.
    pub refusals: usize,
    /// This is often the cause of all that went wrong later.
    first_refused: Option<Exchange>,
    last: VecDeque<Exchange>,
}

impl Conversation {
    pub fn add(&mut self, command: &[u8], reply: &[u8], is_refused: bool) {
        let number = self.last.back().map_or(1, |last| last.number + 1);
        let exchange = Exchange { number, command: shortened(command), reply: shortened(reply) };
        if is_refused {
            self.refusals += 1;
            self.first_refused.get_or_insert_with(|| exchange.clone());
        }
        if self.last.len() == EXCHANGES_KEPT {
            self.last.pop_front();
        }
        self.last.push_back(exchange);
    }

    /// The commands and replies as in a transcript, with a remark wherever some are left out.
    pub fn lines(&self) -> Vec<String> {
        let (mut lines, mut shown) = (Vec::new(), 0);
        let is_earlier = |refused: &&Exchange| refused.number < self.last[0].number;
        for exchange in self.first_refused.iter().filter(is_earlier).chain(&self.last) {
            if let skipped @ 1.. = exchange.number - shown - 1 {
                lines.push(format!("({skipped} left out)"));
            }
            lines.push(format!("> {}", printable(&exchange.command)));
            lines.push(printable(&exchange.reply));
            shown = exchange.number;
        }
        lines
    }
}

fn shortened(line: &[u8]) -> Vec<u8> {
    match line.trim_ascii_end() {
        long if long.len() > LINE_BYTES_KEPT => [&long[..LINE_BYTES_KEPT], b" ..."].concat(),
        short => short.to_vec(),
    }
}
