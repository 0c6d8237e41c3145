//! What goes back to the platform.

use super::platforms::METADATA;
use super::{RIGHT, SHORT, WRONG, tiny_set, write_all};
use crate::support::Scratch;
use std::fs::File;
use std::io::read_to_string;
use std::process::Command;

fn moodle_class() -> Scratch {
    let scratch = tiny_set();
    let class = [
        ("Ana Núñez_71_assignsubmission_file/run", RIGHT),
        ("Li Wei_72_assignsubmission_file/run", SHORT),
        ("Li Wei_73_assignsubmission_file/run", WRONG),
        ("Jo Roe_74_assignsubmission_file/notes.pdf", ""),
        ("Kim Locked_75_assignsubmission_file/run", RIGHT),
        ("No Row_76_assignsubmission_file/run", RIGHT),
    ];
    write_all(&scratch, "class", &class);
    scratch
}

/// Gives the filled gradebook and standard error.
fn fill(scratch: &Scratch, sheet: impl AsRef<[u8]>, options: &str) -> (String, String) {
    let command = format!("grade set class --run-time 60 --gradebook sheet.csv {options}");
    let outcome = scratch
        .write("sheet.csv", sheet)
        .run(&command)
        .fails(0, "Upload gradebook.csv");
    (scratch.read("grades/gradebook.csv"), outcome.stderr)
}

/// Each file of the feedback zip as the participant's id, as Moodle reads it, and its text.
fn feedback(scratch: &Scratch) -> Vec<(String, String)> {
    let file = File::open(scratch.path("grades/feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let count = zip.len();
    let read = |index| {
        let file = zip.by_index(index).unwrap();
        let name = file.name().unwrap().into_owned();
        let parts: Vec<&str> = name.splitn(5, '_').collect();
        assert_eq!(parts[2..], ["assignsubmission", "file", "feedback.txt"]);
        (parts[1].into(), read_to_string(file).unwrap())
    };
    (0..count).map(read).collect()
}

const WORKSHEET: &str = "\
Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade)
Participant 73,Li Wei,Submitted,{73},30.00,Yes,\"Monday, 2 March\"
Participant 72,Li Wei,Submitted,{72},30.00,Yes,-
Participant 71,Ana Núñez,Submitted,{71},30.00,Yes,-
Participant 74,Jo Roe,Submitted,,30.00,Yes,-
Participant 75,Kim Locked,Submitted,1.00,30.00,No,-
Participant 77,No Row,No submission,,30.00,Yes,-
";

fn worksheet(grades: [&str; 3]) -> String {
    let sheet = WORKSHEET
        .replace("{71}", grades[0])
        .replace("{72}", grades[1]);
    sheet.replace("{73}", grades[2])
}

#[test]
fn moodles_worksheet_is_filled_by_id_and_the_rest_is_listed() {
    let scratch = moodle_class();
    let (filled, notes) = fill(&scratch, worksheet(["", "", "5.00"]), "");
    assert_eq!(
        filled,
        format!("\u{feff}{}", worksheet(["30.00", "10.00", "0.00"]))
    );
    for note in [
        "matches these hand-ins: No Row\n",
        "matches these rows, which stay as they were: No Row\n",
        "was not graded: Jo Roe\n",
        "locked or excused: Kim Locked\n",
        "had another grade: Li Wei\n",
    ] {
        assert!(notes.contains(note), "{notes}");
    }
    let grades = scratch.read("grades/grades.csv");
    assert!(
        grades.starts_with("\u{feff}name,") && grades.contains(",71\n"),
        "{grades}"
    );

    // What the instructor adds to the feedback goes back too.
    scratch.write("grades/feedback/Li Wei (72).txt", "See me.");
    scratch
        .run("grade set class --run-time 60")
        .fails(0, "gradebook.csv is from an earlier run");
    let feedback = feedback(&scratch);
    assert_eq!(feedback.len(), 6);
    assert!(feedback.contains(&("72".into(), "See me.".into())));
    assert!(feedback.contains(&("71".into(), scratch.read("grades/feedback/Ana Núñez.txt"))));
}

#[test]
fn a_worksheet_reads_the_same_however_it_was_saved() {
    let scratch = moodle_class();
    let plain = worksheet(["", "", ""]);
    let expected = fill(&scratch, &plain, "").0;
    let utf16 = format!(
        "\u{feff}{}",
        plain.replace(',', "\t").replace("y\t ", "y, ")
    );
    let saved: [Vec<u8>; 4] = [
        format!("\u{feff}{}\r\n,,,\r\n", plain.replace('\n', "\r\n")).into(),
        plain.chars().map(|c| c as u8).collect(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("sep=;\n{}", plain.replace(',', ";").replace("y; ", "y, ")).into(),
    ];
    for sheet in saved {
        assert_eq!(fill(&scratch, sheet, "--separator comma").0, expected);
    }
}

#[test]
fn a_spanish_worksheet_keeps_its_semicolons_and_decimal_commas() {
    let scratch = moodle_class();
    let sheet = "\u{feff}\
Identificador;Nombre completo;Número de ID;Estado;Calificación;Calificación máxima;Se puede cambiar
Participante71;Ana Núñez;1234;Enviado;#;\"10,00\";Sí
Participante72;Li Wei;5678;Enviado;%;\"10,00\";Sí
";
    let filled = fill(&scratch, sheet.replace(['#', '%'], ""), "--separator ;").0;
    assert_eq!(
        filled,
        sheet.replace('#', "\"10,00\"").replace('%', "\"3,33\"")
    );
    assert!(
        scratch
            .read("grades/grades.csv")
            .contains("\nAna Núñez;executable;accepted;3;3;")
    );
}

#[test]
fn a_teams_id_is_never_taken_for_a_participants() {
    let scratch = tiny_set();
    let class = [
        ("Team A_2_assignsubmission_file/run", RIGHT),
        ("Os Team_1_assignsubmission_file/run", WRONG),
        ("Lab 112_3_assignsubmission_file/run", RIGHT),
    ];
    write_all(&scratch, "class", &class);
    let sheet = "\
Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed
Participant 1,Ana,Submitted,Team_A,#,10,Yes
Participant 2,Bo,Submitted,O's Team,%,10,Yes
Participant 3,Cy,Submitted,Team_A,#,10,Yes
Participant 4,Di,Submitted,Lab 1/12,,10,Yes
Participant 5,Ed,Submitted,Lab 11/2,,10,Yes
";
    let (filled, notes) = fill(&scratch, sheet.replace(['#', '%'], ""), "");
    for note in ["these hand-ins: Lab 112\n", "as they were: Di; Ed\n"] {
        assert!(notes.contains(note), "{notes}");
    }
    assert_eq!(filled, sheet.replace('#', "10.00").replace('%', "0.00"));
    let text = |team| scratch.read(&format!("grades/feedback/{team}.txt"));
    let expected = [("1", "Team A"), ("2", "Os Team"), ("3", "Team A")];
    assert_eq!(
        feedback(&scratch),
        expected.map(|(id, team)| (id.into(), text(team)))
    );
}

#[test]
fn a_team_that_is_named_after_its_member_is_still_a_team() {
    let scratch = tiny_set();
    let class = [
        ("Ana_2_assignsubmission_file/run", RIGHT),
        ("Bo_1_assignsubmission_file/run", WRONG),
    ];
    write_all(&scratch, "class", &class);
    let sheet = "\
Full name,Identifier,Group,Grade,Maximum Grade
Ana,Participant 1,Ana,#,10
Bo,Participant 2,Bo,%,10
";
    let filled = fill(&scratch, sheet.replace(['#', '%'], ""), "").0;
    assert_eq!(filled, sheet.replace('#', "10.00").replace('%', "0.00"));
}

#[test]
fn an_id_fills_no_row_that_bears_another_name() {
    let scratch = tiny_set();
    let class = [
        (
            "Nu\u{301}n\u{303}ez Ana_71_assignsubmission_file/run",
            RIGHT,
        ),
        ("Team B_72_assignsubmission_file/run", WRONG),
        // Older versions put the team before each member.
        ("Team A-Kim Locked_75_assignsubmission_file_/run", RIGHT),
        // This is everyone's name in anonymous grading.
        ("Participant_73_assignsubmission_file/run", SHORT),
    ];
    write_all(&scratch, "class", &class);
    let (filled, notes) = fill(&scratch, worksheet(["", "", ""]), "");
    assert_eq!(
        filled,
        format!("\u{feff}{}", worksheet(["30.00", "", "10.00"]))
    );
    assert!(
        notes.contains("do not go back: Team B (the row of Li Wei)\n"),
        "{notes}"
    );
    let ids = Vec::from_iter(feedback(&scratch).into_iter().map(|(id, _)| id));
    assert_eq!(ids, ["71", "73", "75"]);
    assert!(notes.contains("locked or excused: Kim Locked\n"), "{notes}");
}

#[test]
#[ignore = "needs LibreOffice; run by .ci/run"]
fn libreoffice_opens_the_results_with_their_accents_and_numbers() {
    let scratch = moodle_class();
    let spanish = "Identificador;Nombre completo;Calificación;Calificación máxima;Se puede cambiar
Participante71;Ana Núñez;;10,00;Sí
Participante72;Li Wei;;10,00;Sí
";
    fill(&scratch, spanish, "--separator semicolon");
    let profile = scratch.path("office");
    // Comma, semicolon and tab all separate, as in its dialog. The text is UTF-8, and Spanish.
    let opened = Command::new("soffice")
        .arg(format!(
            "-env:UserInstallation=file://{}",
            profile.display()
        ))
        .args([
            "--headless",
            "--infilter=CSV:44/59/9,34,76,1,,3082",
            "--convert-to",
            "fods",
        ])
        .args(["grades/gradebook.csv", "grades/grades.csv"])
        .current_dir(scratch.path(""))
        .output();
    assert!(opened.unwrap().status.success());
    let cells = |file: &str| {
        let sheet = scratch.read(file);
        let cells = sheet
            .split("<table:table-cell ")
            .skip(1)
            .filter_map(|cell| {
                let (_, number) = cell.split_once("office:value=\"").unzip();
                let (_, text) = cell.split_once("<text:p>")?;
                Some(number.unwrap_or(text).split(['"', '<']).next()?.to_owned())
            });
        Vec::from_iter(cells).join("|")
    };
    let gradebook = cells("gradebook.fods");
    assert!(
        gradebook.starts_with("Identificador|Nombre completo|Calificación|"),
        "{gradebook}"
    );
    assert!(gradebook.contains("|Ana Núñez|10|"), "{gradebook}");
    assert!(gradebook.contains("|Li Wei|3.33|10|Sí"), "{gradebook}");
    let grades = cells("grades.fods");
    assert!(
        grades.starts_with("name|") && grades.contains("|Ana Núñez|"),
        "{grades}"
    );
    assert!(grades.contains("|run|3.3333|72"), "{grades}");
}

const CANVAS: &str = "\u{feff}\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (40),Maze (41),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,60.00,(read only)
\"Núñez, Ana\",501,007,ana,A,4.00,#,80.00
\"Wei, Li\",502,,li@example.org,A,,%,
\"Roe, Jo\",503,0012,jo,A,,EX,
";

#[test]
fn canvass_export_is_filled_in_the_named_column() {
    let scratch = tiny_set();
    let class = [
        ("ana_501_1_run", RIGHT),
        ("li_502_2_run", SHORT),
        ("jo_503_3_run", WRONG),
    ];
    write_all(&scratch, "class", &class);
    let blank = CANVAS.replace(['#', '%'], "");
    let (filled, notes) = fill(&scratch, &blank, "--column maze");
    assert_eq!(filled, CANVAS.replace('#', "60.00").replace('%', "20.00"));
    assert!(notes.contains("locked or excused: Roe, Jo"), "{notes}");
    scratch.run("grade set class --gradebook sheet.csv").fails(
        2,
        "--column must name one of its assignments: `Quiz (40)`, `Maze (41)`",
    );
}

#[test]
fn gradescopes_students_are_found_by_number_or_address() {
    let scratch = tiny_set();
    let class = [
        ("submission_metadata.yml", METADATA),
        ("submission_11/run", RIGHT),
    ];
    write_all(&scratch, "class", &class);
    let filled = fill(&scratch, CANVAS.replace(['#', '%'], ""), "--column 41").0;
    assert_eq!(filled, CANVAS.replace(['#', '%'], "60.00"));
}

#[test]
fn a_mistyped_student_number_takes_nobody_elses_row() {
    let scratch = tiny_set();
    scratch.write("class/submission_11/run", RIGHT);
    for email in ["ana", "ana@example.org"] {
        let metadata = METADATA
            .replace("'007'", "'0012'")
            .replace("ana@example.org", email)
            .replace(":sid: 0012", ":sid: 9");
        scratch.write("class/submission_metadata.yml", metadata);
        let blank = CANVAS.replace('#', "").replace("EX", "9.00");
        let (filled, notes) = fill(&scratch, blank.replace('%', ""), "--column 41");
        assert_eq!(filled, blank.replace('%', "60.00"));
        assert!(notes.contains("Ana Núñez"), "{notes}");
    }
}

#[test]
fn a_name_that_fits_two_rows_or_nearly_fits_one_fills_none() {
    let scratch = tiny_set();
    write_all(
        &scratch,
        "class",
        &[("ana núñez", RIGHT), ("Li Wei", RIGHT), ("Jo Row", RIGHT)],
    );
    let (filled, notes) = fill(&scratch, worksheet(["", "", ""]), "");
    assert_eq!(filled, format!("\u{feff}{}", worksheet(["30.00", "", ""])));
    assert!(
        notes.contains("matches these hand-ins: Jo Row; Li Wei\n"),
        "{notes}"
    );
}

#[test]
fn an_unusable_gradebook_is_refused_before_any_grading() {
    let scratch = moodle_class();
    let blank = worksheet(["", "", ""]);
    for (sheet, reason) in [
        ("", "it is empty"),
        ("PK\x03\x04", "save it as CSV"),
        ("name,mark\nAna,1\n", "neither Moodle's"),
        (
            &blank.replace("30.00", "\"Fail\nPass\""),
            "a scale cannot be filled in",
        ),
        (
            &blank.replace("Participant ", "Participant 9"),
            "none of its rows matches",
        ),
    ] {
        scratch.write("sheet.csv", sheet);
        scratch
            .run("grade set class --gradebook sheet.csv")
            .fails(2, reason);
    }
    assert!(!scratch.path("grades").exists());
}
