//! That the parser reads back what the printer writes, and refuses what is malformed.

use super::{high_program, parse_high};
use crate::high::{Op, Type};
use crate::{Block, Value};

const EVERY_IMMEDIATE: &str = r##"func @main -> none {
b0:
    v0 = const[-0] : double
    v1 = const["a\u0022;\ud800"] : string
    v2 = const[$globalObject] : object
    v3 = new_object[{kind=29, capacity=4, hidden=1, "x", cell1=3}] v2, v0, v0, v1 : other
    v4 = new_closure[@"a b"#1] v0, v2 : function
    v5 = load_slot[const scope1.2] v3 : int[-1,7]|undefined|hole
    v6 = kernel[flatten reads] v1 : string
    v7 = is_intact[ArrayHoles] : bool
    v8 = const[1e300] : double
    set["x", true] v3, v8
    branch v7, b1(v0), b2
b1(v9: number) cold:
    v10 = arith[shiftRight] v9, v9 : value
    catch b2, b3
b2:
    routine[@main]
    return
b3:
    v11 = caught : value
    throw v11
    unreachable
}

func @"a b"#1 -> value constructor sloppy rest=0 length=2 hints(number, null|string) {
b0(v0: function, v1: value, v2: undefined|function, v3: int[0,9], v4: array):
    return v4
}
"##;

#[test]
fn prints_what_it_read() {
    let printed = high_program(&parse_high(EVERY_IMMEDIATE).unwrap());
    let sorted = |text: &str| {
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        lines.sort();
        lines
    };
    assert_eq!(sorted(&printed), sorted(EVERY_IMMEDIATE));
    assert_eq!(high_program(&parse_high(&printed).unwrap()), printed);
}

#[test]
fn fills_in_types_and_keeps_numbers() {
    let program = parse_high("func @f {\nb0(v3):\n v7 = const[2] ; two\n poll\n return v3\n}").unwrap();
    let body = &program.funcs[program.routines["f"]].body;
    assert_eq!(body[Value::from_u32(3)].ty, Type::VALUE);
    assert_eq!(body[Value::from_u32(7)].ty, Type::int(2, 2));
    assert_eq!(body[body[Block::ENTRY].insts[1]].op, Op::Poll);
}

#[test]
fn rejects_broken_functions() {
    let cases = [
        ("v1 = nonsense v0\nreturn", "no opcode `nonsense`"),
        ("v1 = not v0, v0\nreturn", "cannot take 2 operands"),
        ("v1 = not v2\nv2 = not v0\nreturn", "before its definition"),
        ("v1 = poll\nv1 = poll\nreturn", "defined twice"),
        ("poll\nreturn v1", "never defined"),
        ("jump b1\nb1(v1):\nreturn", "passes 0 values to b1"),
        ("jump b0(v0)", "leads to the entry"),
        ("branch v0, b1, b2\nb1:\nv1 = not v0\njump b2\nb2:\nreturn v1", "does not dominate"),
        ("v1 = get[\"x\"] v0\ncatch b1, b2\nb1:\nreturn\nb2:\nreturn v1", "after it threw"),
        ("v1 = get[\"x\"] v0\ncatch b1(v1), b1(v1)\nb1(v2):\nreturn", "to its handler"),
        ("throw v0\nreturn", "goes on after"),
        ("routine[@g]\nreturn", "no function `g`"),
    ];
    for (code, complaint) in cases {
        let error = parse_high(&format!("func @f {{\nb0(v0):\n{code}\n}}")).unwrap_err();
        assert!(error.contains(complaint), "{code}: {error}");
    }
}

#[test]
fn rejects_text_cut_short_anywhere() {
    for end in 1..EVERY_IMMEDIATE.len() - 1 {
        assert!(parse_high(&EVERY_IMMEDIATE[..end]).is_err(), "cut at {end}");
    }
}

#[test]
fn a_catch_covers_only_the_last_instruction() {
    for (first, is_valid) in [("not", true), ("get[\"x\"]", false)] {
        let text = format!("func @f {{\nb0(v0):\nv1 = {first} v0\nv2 = get[\"y\"] v1\ncatch b1, b1\nb1:\nreturn\n}}");
        let program = parse_high(&text).unwrap();
        assert_eq!(crate::verify::high_catches(&program, &program.funcs[program.routines["f"]]).is_ok(), is_valid);
    }
}
