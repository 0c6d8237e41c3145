//! The other ways in which a student's compiler may have read C or C++.

use crate::judge::build::languages::Toolchain;
use crate::process::Program;

const CPP_OPTIONS: [&str; 3] = [
    // Each later standard took names that older programs use, such as `ranges` and `size`. Of two
    // standards, the last one counts.
    "-std=gnu++17",
    "-std=gnu++14",
    // Which standard headers bring in which others differs from one library to the next, and a
    // Latin-1 `'á'` fits no `char` once it is in UTF-8.
    "-include bits/stdc++.h -Wno-narrowing",
];
/// A variable that a header defines is one variable, as in GCC before version 10.
const C_OPTIONS: [&str; 1] = ["-fcommon"];

/// `builds`, and then all of them again in each other way. Only a lenient build gets options.
pub(in crate::judge::build) fn with_dialects(
    mut builds: Vec<Program>,
    toolchain: Toolchain,
    is_lenient: bool,
) -> Vec<Program> {
    if toolchain == Toolchain::Cpp {
        builds.extend(Vec::from_iter(builds.iter().map(with_c_as_c)));
    }
    let options: &[&str] = match toolchain {
        Toolchain::Cpp if is_lenient => &CPP_OPTIONS,
        Toolchain::C if is_lenient => &C_OPTIONS,
        _ => &[],
    };
    let plain = builds.clone();
    for option in options {
        for mut build in plain.iter().cloned() {
            build.words.extend(option.split(' ').map(Into::into));
            builds.push(build);
        }
    }
    builds
}

/// `build`, told to compile `.c` files as C. A C++ compiler otherwise takes them for C++, which
/// refuses some C, and gives functions other names than `extern "C"` looks for.
fn with_c_as_c(build: &Program) -> Program {
    let mut mixed = build.clone();
    mixed.words.clear();
    for word in &build.words {
        let text = word.to_string_lossy();
        if text.starts_with("./") && text.ends_with(".c") {
            mixed
                .words
                .extend(["-xc".into(), word.clone(), "-xnone".into()]);
        } else {
            mixed.words.push(word.clone());
        }
    }
    // g++ leaves its library out if the first file that it meets is C.
    if mixed.words != build.words {
        mixed.words.extend(["-lstdc++".into(), "-lm".into()]);
    }
    mixed
}
