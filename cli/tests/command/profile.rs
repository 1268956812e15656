//! `aotc profile`, and building with its result.

use crate::folder::Folder;
use serde_json::{Value, json};

const PROGRAM: &str = include_str!("../profile/orders.js");
/// Made from that program by the first aotc that wrote this version of the format.
const SAMPLE: &str = include_str!("../profile/orders.json");
/// As Node prints them, without and with an argument.
const USUAL: &str = "3000 2994\n";
const UNUSUAL: &str = "5375 5369\n";

fn folder() -> Folder {
    Folder::with(&[("orders.js", PROGRAM), ("sample.json", SAMPLE)])
}

/// Whether `order.price` is read from a fixed place, which takes a profile.
fn knows_orders(folder: &Folder, options: &str) -> bool {
    let ran = folder.aotc(&format!("explain orders.js --all{options}"));
    assert!(ran.stdout.contains("in `total`, in a loop"), "{ran:?}");
    !ran.stdout.contains("`price` is read through a cache")
}

#[test]
fn training_gives_the_same_profile_on_both_targets_and_in_any_folder() {
    let [wasm, native] = crate::TARGETS.map(|target| {
        let folder = folder();
        assert_eq!(folder.succeeds(&format!("profile orders.js -o new.json --target {target}")), USUAL);
        assert!(knows_orders(&folder, " --profile new.json"));
        String::from_utf8(folder.read("new.json")).unwrap()
    });
    assert_eq!(wasm, native);
    let profile: Value = serde_json::from_str(&wasm).unwrap();
    let functions = profile["functions"].as_array().unwrap();
    let named = |name: &str| functions.iter().find(|function| function["name"] == name).unwrap();
    assert_eq!(["total", "Line", "halved"].map(|name| named(name)["calls"].as_u64()), [Some(2), Some(999), None]);
    assert_eq!(named("total")["file"], "orders.js");
    assert!(named("total")["blocks"].as_object().unwrap().values().any(|trips| trips == 999));
    assert!(profile["layouts"].as_array().unwrap().iter().any(|it| it["keys"] == json!(["price", "count", "rule"])));
}

#[test]
fn the_sample_still_opens_and_helps() {
    let folder = folder();
    assert!(!knows_orders(&folder, "") && knows_orders(&folder, " --profile sample.json"));
    let report = folder.succeeds("explain orders.js --all --profile sample.json");
    assert!(
        report.contains("it took next to no time in the profile's run") && report.contains("run 999 times"),
        "{report}"
    );
}

#[test]
fn an_unrepresentative_profile_costs_only_side_exits() {
    let folder = folder();
    for target in crate::TARGETS {
        let run = |args: &str| {
            let ran =
                folder.aotc(&format!("run orders.js --profile sample.json --verify --stats --target {target}{args}"));
            (ran.stdout, serde_json::from_str::<Value>(&ran.stderr).unwrap()["side_exits"] != 0)
        };
        assert_eq!([run(""), run(" -- unusual")], [(USUAL.into(), false), (UNUSUAL.into(), true)]);
    }
}

#[test]
fn unchanged_functions_keep_their_data() {
    let folder = folder();
    folder.write("orders.js", format!("function added() {{}}\n\n{PROGRAM}").as_bytes());
    assert!(knows_orders(&folder, " --profile sample.json"));

    folder.write("orders.js", PROGRAM.replace("let sum = 0", "let sum = 1").as_bytes());
    assert!(!knows_orders(&folder, " --profile sample.json"));
    let ran = folder.aotc("run orders.js --profile sample.json --target x86_64");
    assert_eq!(ran.stdout, "3001 2995\n");
    assert!(ran.stderr.starts_with("warning: 2 of the 5 functions that ran in the profile have changed"), "{ran:?}");
}

#[test]
fn a_profile_that_lies_changes_no_output() {
    let folder = folder();
    let lies =
        [("int32", "string"), ("\"price\",\"count\"", "\"count\",\"price\""), ("\"price\",", "\"0\","), (":999", ":0")];
    for (truth, lie) in lies {
        assert!(SAMPLE.contains(truth));
        folder.write("lies.json", SAMPLE.replace(truth, lie).as_bytes());
        assert_eq!(folder.succeeds("run orders.js --profile lies.json --verify --target x86_64"), USUAL, "{lie}");
    }
}

#[test]
fn a_damaged_profile_is_a_clear_error() {
    let folder = folder();
    for (text, message) in [
        (SAMPLE[..SAMPLE.len() / 2].into(), "cannot use the profile bad.json: it is not valid JSON"),
        ("[1]".into(), "its `format` is not \"aotc-profile\""),
        (SAMPLE.replace("\"version\":1", "\"version\":2"), "its `version` is 2, and this aotc reads version 1"),
        (SAMPLE.replace("\"functions\"", "\"others\""), "it has no list of `functions`"),
        (SAMPLE.replace("\"calls\":1", "\"calls\":-1"), "it is damaged: functions[0].calls must be a count"),
        (SAMPLE.replace("\"constructor\":1", "\"constructor\":99"), ".constructor must be an integer below 6"),
        (SAMPLE.replace("\"price\",\"count\"", "\"price\",\"price\""), ".keys must all differ"),
        (SAMPLE.replace("int32", "int"), ".kinds[0] must be the name of a kind"),
    ] {
        folder.write("bad.json", text.as_bytes());
        folder.fails("build orders.js --profile bad.json", message);
    }
    folder.fails("build orders.js --profile missing.json", "cannot read missing.json");
    assert!(!folder.path("orders.wasm").exists());
}

#[test]
fn training_passes_on_the_status_and_keeps_no_data_of_the_run() {
    let source = "const row = JSON.parse(`{\"id\":1,\"${process.argv[2]}\":2}`); console.log(row.id); process.exit(3);";
    let folder = Folder::with(&[("main.js", source), ("spin.js", "for (;;);")]);
    let ran = folder.aotc("profile main.js -o out.json --target x86_64 -- hunter2");
    assert_eq!((ran.code, &*ran.stdout), (Some(3), "1\n"));
    let profile = String::from_utf8(folder.read("out.json")).unwrap();
    assert!(profile.contains("get id") && !profile.contains("hunter2"), "{profile}");

    folder.fails("profile spin.js -o out.json --target x86_64 --timeout 100ms", "ran out of time, and left no profile");
    assert_eq!(folder.read("out.json"), profile.as_bytes());
    folder.fails("profile main.js -o main.js", "is a source file");
    folder.fails("profile main.js -o no/such.json", "cannot write no/such.json");
}

#[test]
fn timings_name_each_phase() {
    let ran = folder().aotc("build orders.js --timings");
    let phases: Vec<&str> = ran.stderr.lines().filter_map(|line| Some(line.split_once(" s  ")?.1)).collect();
    assert_eq!(phases, ["reading", "analysing", "optimising", "lowering", "linking", "generating code", "in all"]);
}
