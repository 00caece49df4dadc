//! Writes a game in each format of replay.

use minewire::Layout;

#[derive(Clone, Copy, PartialEq)]
pub enum Mouse {
    Move,
    LeftDown,
    LeftUp,
    RightDown,
    RightUp,
    MiddleDown,
    MiddleUp,
}

/// A time in ms, what the mouse did, and the pixel at which it did it.
pub type Event = (u32, Mouse, (i16, i16));

pub struct Recorder {
    pub layout: Layout,
    pub events: Vec<Event>,
    pub won: bool,
    pub mode: u8,
}

pub const SECRET: &[u8] = b"secret-token";

fn be<const N: usize>(number: usize) -> [u8; N] {
    *(number as u64).to_be_bytes().last_chunk().unwrap()
}

impl Recorder {
    /// Each file, with the name of its format.
    pub fn all(&self) -> Vec<(&'static str, Vec<u8>)> {
        let evf = (0..=4).map(|version| ("evf", self.evf(version)));
        let rmv = [1, 2].map(|version| ("rmv", self.rmv(version)));
        let mvf = [b'5', b'7'].map(|year| ("mvf", self.mvf(year)));
        let others = [("avf", self.avf()), ("mvf", self.old_mvf()), ("rawvf", self.rawvf().into())];
        evf.chain(rmv).chain(mvf).chain(others).collect()
    }

    fn board(&self, origin: usize) -> Vec<u8> {
        let layout = &self.layout;
        let mines = layout.mined().into_iter().flat_map(|(x, y)| [x + origin, y + origin]);
        let head = [layout.width(), layout.height(), layout.mines() >> 8, layout.mines()];
        head.into_iter().chain(mines).map(|number| number as u8).collect()
    }

    fn last_ms(&self) -> usize {
        self.events.last().unwrap().0 as usize
    }

    pub fn avf(&self) -> Vec<u8> {
        let board = self.board(1);
        let mut file = vec![52, 9, 9, 9, 9, 6, board[0] - 1, board[1] - 1, board[2], board[3]];
        file.extend(board[4..].chunks(2).flat_map(|xy| [xy[1], xy[0]]));
        let summary = format!("[3|W8H8M2|1.1.2020|HS|B{}T9,99]", self.layout.bbbv());
        file.extend([b'[', 7, 7, 127, summary.len() as u8]);
        file.extend([summary.as_bytes(), &[4, 3, 7, 9, 4]].concat());
        for &(ms, mouse, (x, y)) in &self.events {
            let (seconds, [x, y]) = (be::<2>(1 + ms as usize / 1000), [x, y].map(i16::to_be_bytes));
            let code = [1, 3, 5, 9, 17, 33, 65][mouse as usize];
            file.extend([
                code,
                x[0],
                seconds[1],
                x[1],
                (ms % 1000 / 10) as u8,
                y[0],
                seconds[0],
                y[1],
            ]);
        }
        [&file[..], &[1, 0, 0, 0, 0, 0, 0, 0], b"12345cs=", &[b'x'; 17]].concat()
    }

    pub fn evf(&self, version: u8) -> Vec<u8> {
        let (layout, board) = (&self.layout, self.board(0));
        let mut file = vec![version, u8::from(self.won) << 7];
        file.extend((version >= 3).then_some(0));
        file.extend([board[1], board[0], board[2], board[3], 16, 0, self.mode]);
        file.extend(be::<2>(layout.bbbv()));
        if version < 4 {
            file.extend(be::<3>(self.last_ms()));
            file.extend([SECRET, &[0]].concat().repeat(if version < 2 { 7 } else { 8 }));
        } else {
            file.extend(
                [
                    &be::<4>(self.last_ms())[..],
                    b"XX",
                    &[1; 16],
                    b"a\0b\0c\0d\0",
                    &be::<2>(SECRET.len()),
                    SECRET,
                ]
                .concat(),
            );
        }
        let mut bitmap = vec![0; (layout.width() * layout.height()).div_ceil(8)];
        for at in layout.mined().into_iter().map(|(x, y)| y * layout.width() + x) {
            bitmap[at / 8] |= 0x80 >> (at % 8);
        }
        file.extend(bitmap);
        if version < 4 {
            for &(ms, mouse, (x, y)) in &self.events {
                file.extend(
                    [
                        &[mouse as u8 + 1][..],
                        &be::<3>(ms as usize),
                        &x.to_be_bytes(),
                        &y.to_be_bytes(),
                    ]
                    .concat(),
                );
            }
            return [file, vec![0; 33]].concat();
        }
        // A metric with a number and a text, and a cell's new look.
        file.extend(
            [&b"\0\x01pluck\0\xc8\0\x27\x10"[..], &[9; 8], b"\xc9\0\x27\x10text\0\x64\0\x01\x01"]
                .concat(),
        );
        let (mut now, mut at) = (0, (0, 0));
        for &(ms, mouse, (x, y)) in &self.events {
            let pause = (ms - now) as usize;
            file.extend(
                [
                    &[255][..],
                    &be::<2>(pause - pause % 100),
                    &[mouse as u8 + 1, (pause % 100) as u8],
                ]
                .concat(),
            );
            file.extend([x - at.0, y - at.1].into_iter().flat_map(i16::to_be_bytes));
            (now, at) = (ms, (x, y));
        }
        [&file[..], &[0, 0, 2, 7, 7]].concat()
    }

    pub fn rmv(&self, version: u8) -> Vec<u8> {
        let (left, top) = if version == 1 { (12, 56) } else { (0, 0) };
        let mut events = Vec::new();
        for &(ms, mouse, (x, y)) in &self.events[1..] {
            let pixel = [x + left, y + top].map(i16::to_be_bytes).concat();
            events.extend(
                [&[mouse as u8 + 1][..], &be::<3>(ms as usize), &[0], &pixel, &[18, 0, 0]].concat(),
            );
        }
        events.extend([&[15 + u8::from(self.won)][..], &be::<3>(self.last_ms()), &[0; 5]].concat());
        let (board, player) =
            ([vec![9; 4], self.board(0)].concat(), [&[0, 1, 12], SECRET].concat());
        let properties = [0, 0, self.mode, 3, self.layout.bbbv() as u8, 0, 16];
        let properties = &properties[..if version == 1 { 4 } else { 7 }];
        let lengths = [0, player.len(), board.len(), 0, properties.len()].map(be::<2>).concat();
        let lengths = if version == 1 {
            [&[0; 6][..], &lengths].concat()
        } else {
            [&[0; 6][..], &lengths, &[0; 2]].concat()
        };
        [
            b"*rmv\0",
            &[version][..],
            &lengths,
            &be::<4>(events.len()),
            &[0, 2],
            &player,
            &board,
            properties,
            &events,
            &[7, 7],
        ]
        .concat()
    }

    /// Each event's time and pixel, with whether the left, right and middle buttons are then held.
    fn samples(&self) -> impl Iterator<Item = (u64, [bool; 3], [i16; 2])> {
        self.events.iter().scan([false; 3], |held, &(ms, mouse, (x, y))| {
            if let Some(code) = (mouse as usize).checked_sub(1) {
                held[code / 2] = code % 2 == 0;
            }
            Some((ms.into(), *held, [x, y]))
        })
    }

    pub fn mvf(&self, year: u8) -> Vec<u8> {
        // The digits that key 1234 gives, worked out with Python's `math`.
        const DIGITS: &[u8] = b"159539035578429172656714578808745852964581081938";
        let (is_097, mut file) = (year == b'5', b"\x11Minesweeper Clone".to_vec());
        file.resize(if is_097 { 74 } else { 71 }, year);
        file.extend([1, 1, 7, 215, 0, 0, 0, 4, 1, 0, 0, 0]);
        file.extend(if is_097 {
            [&be::<2>(self.layout.bbbv())[..], &[0; 8]].concat()
        } else {
            vec![]
        });
        file.extend(
            [&[0][..], &self.board(1), b"\x02me", &be::<2>(1234), &be::<3>(self.events.len())]
                .concat(),
        );
        let length = if is_097 { 5 } else { 6 };
        let order =
            (b'0'..=b'9').flat_map(|digit| (0..8 * length).filter(move |&at| DIGITS[at] == digit));
        for (ms, [left, right, middle], pixel) in self.samples() {
            let [x, y] = pixel.map(|at| if is_097 { at as u64 & 511 } else { (at + 32) as u64 });
            let rest = if is_097 {
                x << 12 | (ms % 1000 / 10) << 21 | (ms / 1000) << 28
            } else {
                x << 14 | ms << 25
            };
            let plain =
                u64::from(right) | u64::from(middle) << 1 | u64::from(left) << 2 | y << 3 | rest;
            let stored: u64 =
                order.clone().enumerate().map(|(bit, at)| (plain >> bit & 1) << at).sum();
            file.extend(&stored.to_le_bytes()[..length]);
        }
        [file, vec![b'x'; 32]].concat()
    }

    pub fn old_mvf(&self) -> Vec<u8> {
        let mut file = [self.board(0), vec![0, 0]].concat();
        for (ms, [left, right, middle], pixel) in self.samples() {
            let buttons = u8::from(left) | u8::from(middle) << 1 | u8::from(right) << 2;
            file.extend(
                [
                    &[(ms / 1000) as u8, (ms % 1000 / 10) as u8, buttons][..],
                    &pixel.map(i16::to_be_bytes).concat(),
                    &[0],
                ]
                .concat(),
            );
        }
        let ms = self.last_ms();
        [&file[..], &be::<2>(ms / 1000), &[(ms % 1000 / 10) as u8], &[b' '; 100], &[b'x'; 22]]
            .concat()
    }

    pub fn rawvf(&self) -> String {
        let rows = self.layout.to_string().replace('.', "0").replace('M', "*").replace('/', "\n");
        let mut text = format!("Width: {}\nBoard:\n{rows}\nEvents:\n", self.layout.width());
        for &(ms, mouse, (x, y)) in &self.events {
            let name = ["mv", "lc", "lr", "rc", "rr", "mc", "mr"][mouse as usize];
            text += &format!("number0 1 1\n{:.3} {name} 1 1 ({x} {y})\n", f64::from(ms) / 1000.0);
        }
        text.trim_end().into()
    }
}
