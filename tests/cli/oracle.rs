use crate::support::Scratch;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;

fn files(scratch: &Scratch, folder: &str) -> BTreeMap<String, String> {
    let names = fs::read_dir(scratch.path(folder))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .map(|name| (scratch.read(&format!("{folder}/{name}")), name))
        .map(|(text, name)| (name, text))
        .collect()
}

#[test]
fn the_default_set_catches_the_whole_catalogue_and_an_audit_notices_any_damage() {
    let scratch = Scratch::new();
    let said = scratch.run("oracle -o set --seed 1").ok();
    assert!(
        said.contains("catches 40 of 42 known")
            && said.contains("stack or clock: recursion, all-pairs."),
        "{said}"
    );
    let manifest: Value = serde_json::from_str(&scratch.read("set/manifest.json")).unwrap();
    assert!(
        manifest["mistakes"]
            .as_array()
            .unwrap()
            .iter()
            .all(|mistake| mistake["caught_by"][0].is_string())
    );
    assert_eq!(
        [39, 40, 41].map(|index| &manifest["mistakes"][index]["modelled"]),
        [false, true, true]
    );
    for (index, name, case) in [
        (40, "recursion", "scale-routes"),
        (41, "all-pairs", "scale-models"),
    ] {
        let mistake = &manifest["mistakes"][index];
        assert_eq!(
            (&mistake["name"], &mistake["caught_by"][0]),
            (&name.into(), &case.into())
        );
    }
    let report = scratch.run("audit set --complete 20").ok();
    assert_eq!(report.matches(" proved\n").count(), 45, "{report}");
    for (case, answer) in [
        (
            "check-long-routes",
            "exit 127\nexit 128\nexit 129\nexit 255\nexit 256\n",
        ),
        (
            "scale-routes",
            "exit 32767\nexit 32768\nexit 65535\nexit 65536\n",
        ),
        ("hack-high-models", "flip 1 127\nflip 1 128\n"),
        ("hack-high-models", "flip 1 255\nflip 1 256\n"),
        ("scale-high-models", "flip 1 32767\nflip 1 32768\n"),
        ("scale-high-models", "flip 1 65535\nflip 1 65536\n"),
    ] {
        assert!(scratch.read(&format!("set/{case}.ans")).contains(answer));
    }
    assert_eq!(
        scratch.run("solve set/ties-many.in").ok(),
        scratch.read("set/ties-many.ans")
    );

    scratch.write(
        "set/check-rooms.ans",
        format!(
            "\u{feff}{}",
            scratch.read("set/check-rooms.ans").replace('\n', "\r\n")
        ),
    );
    scratch.write(
        "set/sample-1.ans",
        scratch.read("set/sample-1.ans") + "trapped\n",
    );
    scratch.write(
        "set/sample-3.ans",
        scratch.read("set/sample-3.ans").replace("2 1 4", "2 2 3"),
    );
    scratch.write("set/ties-two.cert", scratch.read("set/ties-many.cert"));
    scratch
        .write("set/added.in", "tree 1 1 1 0 0 config 1 check")
        .write("set/added.ans", "exit 1");
    fs::remove_file(scratch.path("set/check-distances.in")).unwrap();
    scratch
        .run("audit set")
        .fails(1, "sample-1.ans: it goes on after the last task")
        .fails(1, "sample-3.ans: the answer to task 2 is not `flip 2 1 4`")
        .fails(1, "line 2 says `flip 2 2 3`")
        .fails(1, "ties-two.cert: task ")
        .fails(1, "added.cert: it is missing")
        .fails(1, "check-distances.in: it is missing\n")
        .fails(1, "5 of 46 cases rejected");
}

#[test]
fn shards_that_run_at_once_add_up_to_the_whole() {
    let scratch = Scratch::new();
    let command =
        |rest: &str| format!("oracle --size 0 --random 2 --profile general --seed 5 {rest}");
    let shards = [1, 2].map(|index| {
        scratch
            .command(&command(&format!("-o parts --shard {index}/3")))
            .spawn()
            .unwrap()
    });
    assert!(
        shards
            .into_iter()
            .all(|shard| shard.wait_with_output().unwrap().status.success())
    );
    scratch
        .run("audit parts")
        .fails(1, "has every shard finished?");
    scratch.run(&command("-o parts --shard 3/3")).ok();
    scratch.run(&command("-o whole")).ok();
    assert!(files(&scratch, "parts") == files(&scratch, "whole"));
    scratch
        .run("oracle --size 0 -o parts --shard 1/3")
        .fails(2, "other settings");
    let release = format!(r#""release": "{}""#, env!("CARGO_PKG_VERSION"));
    scratch.write(
        "parts/manifest.json",
        scratch
            .read("parts/manifest.json")
            .replace(&release, r#""release": "0.0.1""#),
    );
    scratch
        .run(&command("-o parts --shard 3/3"))
        .fails(2, r#"a test set of release "0.0.1""#);
    scratch
        .run("oracle -o parts --shard 0/3")
        .fails(2, "expected I/N");
}

#[test]
fn only_its_own_unedited_output_is_replaced() {
    let scratch = Scratch::new();
    scratch
        .write("notes/sample-1.in", "mine")
        .run("oracle -o notes --size 0")
        .fails(2, "is not a test set that promet wrote");
    assert_eq!(
        files(&scratch, "notes").into_values().collect::<Vec<_>>(),
        ["mine"]
    );

    scratch
        .run("oracle -o set --size 50 --format jutge")
        .fails(1, "No case catches recursion,all-pairs");
    let statement = scratch.read("set/problem.en.tex");
    scratch
        .write("set/problem.en.tex", "edited")
        .run("oracle -o set --size 0")
        .fails(2, "problem.en.tex has been edited");
    scratch.write("set/problem.en.tex", statement);
    for name in ["sample-2.inp", "sample-2.cor", "sample-2.cert"] {
        let (path, text) = (format!("set/{name}"), scratch.read(&format!("set/{name}")));
        scratch
            .write(&path, "mine")
            .run("oracle -o set --size 0")
            .fails(2, &format!("{name} has been edited"));
        assert_eq!(scratch.read(&path), "mine");
        scratch.write(&path, text);
    }
    scratch.write("set/sample-1.in", "mine");
    scratch
        .run("oracle -o set --size 0")
        .fails(2, "promet did not write its sample-1.in");
    fs::rename(
        scratch.path("set/sample-1.in"),
        scratch.path("set/mine.txt"),
    )
    .unwrap();
    scratch
        .run("oracle -o set --size 50 --tolerate recursion,all-pairs")
        .ok();
    let left = files(&scratch, "set");
    assert!(
        left["mine.txt"] == "mine" && left.len() == 2 + 3 * 43,
        "{:?}",
        left.keys()
    );
}
