//! The decoder against what real clients send, and against anything at all.

use std::sync::Arc;

use bytes::BytesMut;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tokio_util::codec::Decoder;

use super::{Budget, Item, TelnetDecoder};
use crate::accounts::Accounts;
use crate::config::{Config, Limits};
use crate::hall::{Dealer, Hall};
use crate::model::{GameKind, MAX_LINE_BYTES, Money, Outcome, PlainText, Rejection};
use crate::render::Renderer;
use crate::session::{Event, Info, Input, Session};

fn decode<'a>(packets: impl IntoIterator<Item = &'a [u8]>) -> Vec<Item> {
    let (mut decoder, mut buffer, mut items) =
        (TelnetDecoder::default(), BytesMut::new(), Vec::new());
    for packet in packets {
        buffer.extend_from_slice(packet);
        items.extend(std::iter::from_fn(|| decoder.decode(&mut buffer).unwrap()));
        assert!(buffer.is_empty(), "the decoder leaves nothing to pile up");
    }
    items.extend(decoder.decode_eof(&mut buffer).unwrap());
    items
}

fn line(text: &str) -> Item {
    Item::Input(Input::Line(PlainText::new(text)))
}

#[test]
fn what_clients_send_becomes_the_line_that_was_meant() {
    let same_as_help: [&[u8]; 17] = [
        b"help\n",
        b"help\r\n",
        b"help\r\0",
        b"help\r",
        b"help",
        b" \thelp \n",
        b"\xef\xbb\xbfhelp\r\n",
        b"helx\x08p\n",
        b"helx\x7fp\n",
        b"\x08\x08hel\xc3\xab\x7fp\n",
        b"hel\xeb\x7fp\n",
        b"junk\x15help\n",
        b"he\x1b[A\x1bOD\x1b[3~lp\n",
        b"he\x1b]0;title\x07lp\x1b\n",
        b"he\x00\x01\xff\xf1\xff\xf2lp\n",
        b"\xff\xfa\x1f\x00\xff\xff\xf0\x18\xff\xf0help\n",
        b"\xff\xfc\x01\xff\xfe\x01help\n",
    ];
    for bytes in same_as_help {
        assert_eq!(decode([bytes]), [line("help")], "{}", bytes.escape_ascii());
    }
}

#[test]
fn options_are_refused_and_ctrl_c_is_answered_every_time() {
    let (wont, dont) = (Item::Reply([0xff, 0xfc, 3]), Item::Reply([0xff, 0xfe, 0x1f]));
    assert_eq!(decode([&b"he\xff\xfd\x03l\xff\xfb\x1fp\r\n"[..]]), [wont, dont, line("help")]);
    for key in [0xf4, 0xed, 0xf3] {
        let pressed = [b'x', 0xff, key, 0xff, 0xfd, 6];
        let answer = Item::Interrupted([0xff, 0xfc, 6]);
        assert_eq!(decode([&pressed[..], &pressed, b"4\n"]), [answer.clone(), answer, line("4")]);
    }
}

#[test]
fn ctrl_d_quits_only_on_an_empty_line() {
    let quit = Item::Input(Input::Quit);
    assert_eq!(decode([&b"4\x04\xff\xec\n\x04\xff\xec"[..]]), [line("4"), quit.clone(), quit]);
}

#[test]
fn latin_1_is_marked_and_keeps_its_line_end() {
    assert_eq!(decode([&b"zo\xe9\nzo\xff\n"[..]]), [line("zo\u{fffd}"), line("zo\u{fffd}")]);
}

#[test]
fn a_line_over_the_limit_is_refused_once() {
    let longest = "x".repeat(MAX_LINE_BYTES);
    let stream = format!("{longest}\n{longest}y\r\n{}\n4", longest.repeat(3));
    let refused = Item::Input(Input::TooLong);
    assert_eq!(decode([stream.as_bytes()]), [line(&longest), refused.clone(), refused, line("4")]);
}

#[test]
fn other_protocols_are_known_by_their_opening_only() {
    let long_request = format!("POST /{} HTTP/1.1\r\n", "a".repeat(2000));
    for (bytes, protocol) in [
        (&b"GET / HTTP/1.1\r\n"[..], Rejection::Http),
        (b"CONNECT host:443 HTTP/1.1\r\n", Rejection::Http),
        (long_request.as_bytes(), Rejection::Http),
        (b"\x16\x03\x01\x02\x00", Rejection::Tls),
    ] {
        assert_eq!(decode([bytes])[0], Item::OtherProtocol(protocol));
    }
    assert_eq!(decode([&b"SS"[..], b"H-2.0-"])[0], Item::Ssh);
    assert_eq!(decode([&b"\nSSH-2.0-x\n"[..]]), [line(""), line("SSH-2.0-x")]);
    assert_eq!(decode([&b"\nGET / HTTP/1.1\n"[..]]), [line(""), line("GET / HTTP/1.1")]);
}

#[test]
fn descriptors_are_never_overspent() {
    let limits = Limits::default();
    assert_eq!(Budget::new(&limits, true, 64), Budget { players: 20, web: 8, refusing: 4 });
    assert_eq!(
        Budget::new(&limits, true, u64::MAX),
        Budget { players: 10_000, web: 2000, refusing: 128 }
    );
}

/// Bytes that mean something to the decoder, among those that do not.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    let special =
        prop::sample::select(&b"\r\n\0\x04\x08\x1b[\xff\xff\xfd\xfb\xfa\xf0\xf4\x06\xc3\xab"[..]);
    prop::collection::vec(prop_oneof![special, any::<u8>()], 0..40)
}

/// Mostly lines that lead somewhere, so that the noise meets every prompt.
fn script() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let words = "|1|2|3|4|5|7|7|7|6|50|h|l|x|all|10,50|.5|-1|1e9|refill|forfeit|review|top me|stats|\
        who 9|join|say hi|password|admin|bob|secret1|create bob secret1|mode json|mode text|color on";
    let known = prop::sample::select(words.split('|').map(Vec::from).collect::<Vec<_>>());
    prop::collection::vec(prop_oneof![6 => known, 1 => noise()], 0..120)
}

async fn play_and_audit(lines: &[Vec<u8>]) {
    let folder = tempfile::tempdir().unwrap();
    let config = Config::from_toml("accounts.hash_memory_kib = 8").unwrap().data(folder.path());
    let hall = Hall::open(config, Dealer::Seeded(3)).unwrap();
    let accounts = Arc::new(Accounts::new(hall.clone()).unwrap());
    let mut session = Session::new(
        hall.clone(),
        accounts,
        crate::session::Peer::LOCAL,
        crate::session::Interface::Lines,
        Arc::default(),
    );
    let (mut renderer, starting) = (Renderer::default(), Money::from_cents(10_000));
    let (mut bank, mut wager) = (starting, None);
    for item in decode([&lines.join(&b'\n')[..]]) {
        let Item::Input(input) = item else { continue };
        let events = session.handle(input).await;
        for event in &events {
            match event {
                Event::LoggedIn { .. } | Event::Info(Info::Refilled(_)) => bank = starting,
                Event::WagerPlaced(placed) => wager = Some(*placed),
                Event::GameOver { game: GameKind::Chance, outcome, .. } => {
                    let wager = wager.take().unwrap();
                    bank = if *outcome == Outcome::Won { bank + wager } else { bank - wager };
                }
                Event::Balance(shown) | Event::Statistics { bank: shown, .. } => {
                    assert_eq!(*shown, bank)
                }
                _ => {}
            }
            assert!(bank >= Money::ZERO);
        }
        let ends = |event: &&Event| matches!(event, Event::Prompt(_) | Event::Closed(_));
        assert!(events.iter().filter(ends).count() == 1 && events.last().filter(ends).is_some());
        if renderer.render(events, false).closes {
            break;
        }
    }
    hall.close().await;
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4000),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_cuts_in_a_stream_change_nothing(packets in prop::collection::vec(noise(), 0..20)) {
        let whole = packets.concat();
        let items = decode([&whole[..]]);
        prop_assert_eq!(&decode(packets.iter().map(Vec::as_slice)), &items);
        prop_assert_eq!(&decode(whole.chunks(1)), &items);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_bytes_at_any_prompt_panic_the_session_or_break_a_bank(lines in script()) {
        tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(play_and_audit(&lines));
    }
}
