//! Board files.

use minewire::{BoardFile, Error, Format, Layout, Position};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::seeded;

const FORMATS: [Format; 8] = [
    Format::Script,
    Format::Grid,
    Format::Mbf,
    Format::MbfHex,
    Format::Link,
    Format::Mine,
    Format::Rawvf,
    Format::Tatham,
];
const EXAMPLE: &str = ".M../...M";

fn rows(cell: impl Strategy<Value = char> + Clone) -> impl Strategy<Value = String> {
    let board = (1..14_usize).prop_flat_map(move |width| vec(vec(cell.clone(), width), 1..14));
    board.prop_map(|rows| rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/"))
}

fn board(rows: &str) -> BoardFile {
    rows.parse::<Layout>().unwrap().into()
}

fn read(bytes: &[u8], format: Option<Format>) -> Result<BoardFile, Error> {
    format.map_or_else(|| BoardFile::read(bytes), |format| BoardFile::read_as(bytes, format))
}

fn message(bytes: &[u8]) -> String {
    read(bytes, None).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn boards_survive_a_round_trip(rows in rows(select(&['.', '.', 'M'][..])).prop_filter("a safe cell", |rows| rows.contains('.'))) {
        let board = board(&rows);
        for format in [Format::Script, Format::Grid, Format::Mbf, Format::MbfHex, Format::Link, Format::Tatham] {
            let bytes = BoardFile::write(&board, format).unwrap();
            prop_assert_eq!(&read(&bytes, Some(format)).unwrap(), &board);
            prop_assert_eq!(&read(&bytes, None).unwrap(), &board);
        }
        let replay = format!("Width: {}\nBoard:\n{}\nEvents:\n", rows.split('/').next().unwrap().len(), rows.replace('/', "\n").replace('.', "0").replace('M', "*"));
        prop_assert_eq!(read(replay.as_bytes(), None).unwrap(), board);
    }

    #[test]
    fn positions_survive_a_round_trip(rows in rows(select(&['.', 'F', 'M', '0', '1', '8'][..])), mines in 0..999_usize) {
        let position = BoardFile::from(Position::parse(&rows, mines).unwrap());
        for format in [Format::Script, Format::Mine] {
            let bytes = BoardFile::write(&position, format).unwrap();
            prop_assert_eq!(&read(&bytes, Some(format)).unwrap(), &position);
            prop_assert_eq!(&read(&bytes, None).unwrap(), &position);
        }
    }

    #[test]
    fn whatever_damaged_bytes_read_as_can_be_written(
        format in select(&FORMATS[..]),
        edits in vec((0..40_usize, any::<u8>()), 0..4),
        noise in vec(any::<u8>(), 0..30),
    ) {
        let sample = BoardFile::write(&board(EXAMPLE), format);
        let mut damaged = sample.unwrap_or_else(|_| b"2x1x1\n1H\nWidth: 2\nBoard:\n0*".into());
        let length = damaged.len();
        edits.into_iter().for_each(|(at, byte)| damaged[at % length] = byte);
        for (bytes, format) in [&damaged, &noise].into_iter().flat_map(|bytes| [(bytes, None), (bytes, Some(format))]) {
            if let Ok(content) = read(bytes, format) {
                prop_assert_eq!(read(&BoardFile::write(&content, Format::Script).unwrap(), None).unwrap().layout().cloned(), content.layout().cloned());
            }
        }
    }
}

#[test]
fn every_dialect_reads_the_same() {
    let utf16: Vec<_> =
        "\u{feff}.\t*\t.\t.\r\n.\t.\t.\t*".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let dialects: [&[u8]; 19] = [
        b"\x04\x02\x00\x02\x03\x01\x01\x00",
        b"04 02 00 02 01 00 03 01",
        b"0402000201000301\r\n",
        b"https://example.org/board?b=42&m=84#top",
        b"# saved\nLOAD .*../...* view=none\nreveal 0 0\n",
        b"\xef\xbb\xbf.*..\r\n...*\r\n\r\n",
        b".*..\r...*\r",
        b"1*21\n112*",
        b"0100\n0001",
        b"Board 1\n0.0 1.000e+00 0E+00 0\n0 0 0 1",
        b"o x o o\no o o x",
        b"My best board\n\n_M__\n___M",
        b"sep=;\n;;;;\n;\"0\";\"1\";\"0\";\"0\";\n;0;0;0;1;\n;;;;\n",
        b"0, 1, 0, 0\n0, 0, 0, 1",
        b"Player: Jos\xe9\r\nWidth: 4\r\nMines: 2\r\nBoard:\r\n0*00\r\n000*\r\nEvents:\r\n",
        &utf16,
        b"4x2:u41",
        b"Load test\nMap\n# board\n.*..\n...*",
        b". * . .\r. . . *\n",
    ];
    for bytes in dialects {
        assert_eq!(read(bytes, None), Ok(board(EXAMPLE)), "{}", bytes.escape_ascii());
    }
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let cases: [(&[u8], &str); 28] = [
        (b"", "no board"),
        (b".\0*\0\n\0.\0.\0", "UTF-16 needs its byte-order mark"),
        (b"PK\x03\x04", "a zip archive or a workbook"),
        (b"\0\0\x20a.evf\0\0\0\0\x20\x04 and then the rest of the first game", "evfs"),
        (b"9x9n10#12345", "a random seed"),
        (b"9x9:r10,u,0123abcd", "no board yet"),
        (b"5x3:4,0,md64", "3 hex digits, but 5x3 takes 4"),
        (b"5x3:5,0,md644", "the first click"),
        (b",1,*\n,1,1", "zeros or a margin"),
        (b"Infinity,1,0\n0,0,0", "line 1, cell 1: 'Infinity'"),
        (b"..*pq..\n.......", "line 1, cell 5: 'Q'"),
        (b"\x04\x02\x00\x02\x01\x00", "2 mines need 8 bytes"),
        (b"04 02 00 02 01 00 01 00", "mine 2 at (1, 0) is a duplicate"),
        (b"04 02 00 01 04 00", "mine 1: (4, 0) is off the board"),
        (b"b=42&m=8", "m has 1 characters, but 4x2 takes 2"),
        (b"b=42&m=85", "off the board"),
        (b".*..\n...", "line 2 has 3 cells"),
        (b".Q..\n...*", "line 1, cell 2: 'Q'"),
        (b"1*11\n112*", "line 1, cell 3 says 1, but touches 2"),
        (b".,*,,.\n.,.,.,*", "line 1, cell 3 is empty"),
        (b".*\n..\n\n*.\n..", "line 3 is blank"),
        (b"*M\n..", "programs disagree"),
        (b"0,1\n1,0\n0,0", "line 1 could be column labels"),
        (b"01010000", "grid or as mbf-hex"),
        (b"**\n**", "every cell is a mine"),
        (b"4x2x2\n1HHH", "1 of 2 rows"),
        (b"Width: 4\nHeight: 2\nBoard:\n0*00", "line 2 says Height: 2, but the board has 1"),
        (b"load .M\nload M.", "lines 1 and 2"),
    ];
    for (bytes, expected) in cases {
        assert!(message(bytes).contains(expected), "{}: {}", bytes.escape_ascii(), message(bytes));
    }
}

#[test]
fn a_format_refuses_what_it_cannot_hold() {
    let board = |width, height| BoardFile::from(Layout::from_mines(width, height, []).unwrap());
    assert!(
        BoardFile::write(&board(9, 100), Format::Link).is_err()
            && BoardFile::write(&board(100, 9), Format::Link).is_ok()
    );
    assert!(
        BoardFile::write(&board(256, 1), Format::Mbf).is_err()
            && BoardFile::write(&board(255, 254), Format::Mbf).is_ok()
    );
    assert_eq!(read(b"\xff\xfe\0\0", None), Ok(board(255, 254)));
    assert!(BoardFile::write(&board(2, 2), Format::Mine).is_err());
}

#[test]
fn game_ids_and_lost_games_are_read() {
    let script = |bytes: &[u8]| read(bytes, None).unwrap().write(Format::Script).unwrap();
    // From `sgt-mines --generate`.
    let id = "7x5:5,3,m000efdf5e";
    let saved = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nPARAMS  :5:7x5n6\nDESC    :14:5,3,m000efdf5e";
    for text in
        [id, saved, &format!("https://example.org/js/mines.html#{}", id.replace(':', "%3A"))]
    {
        assert_eq!(
            script(text.as_bytes()),
            b"load .....MM/.M...../......./...M.../M..M... start=5,3\n"
        );
    }
    assert_eq!(
        read(id.as_bytes(), None).unwrap().write(Format::Tatham).unwrap(),
        b"7x5n6:5,3,m000efdf5e\n"
    );
    assert_eq!(script(b"4n2:2,2,m462A"), b"load ..MM/..../..../.... start=2,2\n");
    assert_eq!(script(b"3x2x2\nH?1\nM21"), b"analyze position=..1/M21 mines=2\n");
}

#[test]
fn a_tatham_save_has_its_current_size_and_a_link_any_escapes() {
    let save = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nPARAMS  :6:9x9n10\nCPARAMS :5:5x3n2\nDESC    :9:4,0,md644\n";
    for text in [save, "https://example.org/mines.html#5x3%3a4%2c0%2cmd644"] {
        let layout = BoardFile::read(text.as_bytes()).unwrap().layout().unwrap().to_string();
        assert_eq!(layout, ".M.../...../...M.");
    }
}

#[test]
fn a_grid_with_very_many_labelled_rows_is_refused() {
    let grid: String = (0..66_000).map(|row| format!("{} .*\n", row % 10)).collect();
    assert_eq!(
        BoardFile::read(grid.as_bytes()).unwrap_err().code(),
        minewire::ErrorCode::LimitExceeded
    );
}
