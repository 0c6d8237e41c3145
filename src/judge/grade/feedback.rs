//! What a student is told. Of the test set it gives only counts, unless more is revealed.

use super::marks::{GroupMark, shown};
use super::report::{EXTRA_OUTPUT, Grade};
use crate::course::{Group, Language, say};
use crate::judge::catalogue::Mistake;
use crate::judge::status::GradeStatus;
use crate::judge::verify::noise_advice;

/// `reveals` adds the failed tasks, the program's standard error on them, and each case's result.
pub(super) fn feedback(grade: &Grade, language: Language, reveals: bool) -> String {
    let mut lines = vec![heading(grade, language)];
    if let Some(file) = &grade.file {
        lines.push(say!(
            language,
            "Graded file: {file}",
            "Fichero evaluado: {file}"
        ));
    }
    if grade.cases.is_empty() {
        let reason = &grade.reason;
        lines.push(say!(
            language,
            "No case was run: {reason}",
            "No se ha ejecutado ningún caso: {reason}",
        ));
        // These are the compiler's words.
        return lines.join("\n") + "\n" + &grade.details;
    }
    lines.push(String::new());
    lines.extend(grade.marks.iter().map(|group| group_line(group, language)));
    if !grade.mistakes.is_empty() {
        lines.push(String::new());
    }
    for name in &grade.mistakes {
        match Mistake::named(name) {
            Some(mistake) => lines.push(mistake.hint(language)),
            None if name == EXTRA_OUTPUT => lines.push(noise_advice(language).into()),
            None => {}
        }
    }
    let mut text = lines.join("\n") + "\n";
    for lesson in &grade.lessons {
        text += language.pick(
            "\nThe program fails on this script, which was made for this note.\n",
            "\nEl programa falla con esta entrada, creada para este informe.\n",
        );
        text += lesson;
    }
    if grade.lessons.is_empty() {
        text.extend(mishaps(grade, language));
    }
    if reveals {
        text += &grade.details;
        text += "\n";
        for result in &grade.cases {
            text += &format!(
                "{:<24} {:<13} {:.2} s\n",
                result.case,
                result.status.name(),
                result.seconds
            );
        }
    }
    text
}

fn heading(grade: &Grade, language: Language) -> String {
    let Grade {
        name,
        passed,
        total,
        ..
    } = grade;
    let status = grade.status.in_words(language);
    let Some(mark) = grade.mark.map(shown) else {
        return format!("{name}: {status}");
    };
    let full = shown(grade.full_marks);
    say!(
        language,
        "{name}: {status}, {passed} of {total} cases passed, mark {mark} of {full}",
        "{name}: {status}, {passed} de {total} casos superados, nota {mark} de {full}",
    )
}

fn group_line(result: &GroupMark, language: Language) -> String {
    let skill = match Group::named(&result.group) {
        Some(Group::Check) => language.pick("checks", "comprobaciones"),
        Some(Group::Hack) => language.pick("hacks", "hackeos"),
        Some(Group::Ties) => language.pick("ties", "empates"),
        Some(Group::State) => language.pick("runs of commands", "series de órdenes"),
        Some(Group::Scale) => language.pick("large mazes", "laberintos grandes"),
        None => &result.group,
    };
    let GroupMark { passed, total, .. } = result;
    let [mark, out_of] = [result.mark, result.out_of].map(shown);
    say!(
        language,
        "{skill:<18} {passed:>3} of {total:>2} cases  {mark:>5} of {out_of}",
        "{skill:<18} {passed:>3} de {total:>2} casos  {mark:>5} de {out_of}",
    )
}

/// How often the program failed in each way, where no script shows it.
fn mishaps(grade: &Grade, language: Language) -> Option<String> {
    use GradeStatus::*;
    let mut counts = Vec::new();
    for status in [Crash, TimeOut, Memory, OutputFlood] {
        let count = grade
            .cases
            .iter()
            .filter(|one| one.status == status)
            .count();
        if count > 0 {
            let cases = language.counted(count, "case", "caso");
            let status = status.in_words(language);
            counts.push(say!(language, "{status} in {cases}", "{status} en {cases}"));
        }
    }
    let counts = (!counts.is_empty()).then(|| counts.join(", "))?;
    Some(say!(
        language,
        "\nIt did not finish: {counts}.\n",
        "\nNo terminó bien: {counts}.\n",
    ))
}
