//! The other ways in which a student's compiler may have read C or C++.

use crate::judge::build::languages::Toolchain;
use crate::process::Program;

/// Each later standard took names that older programs use, such as `ranges` and `size`.
const OLDER_STANDARDS: [&str; 2] = ["-std=gnu++17", "-std=gnu++14"];
/// Which standard headers bring in which others differs from one library to the next.
const EVERY_HEADER: &str = "-includebits/stdc++.h";
/// A variable that a header defines is one variable, as in GCC before version 10.
const COMMON_VARIABLES: &str = "-fcommon";

/// `builds`, and then all of them again in each other way. Only the usual command gets options.
pub(in crate::judge::build) fn with_dialects(
    mut builds: Vec<Program>,
    toolchain: Toolchain,
    is_usual: bool,
) -> Vec<Program> {
    if toolchain == Toolchain::Cpp {
        builds.extend(Vec::from_iter(builds.iter().map(with_c_as_c)));
    }
    let options: &[&str] = match toolchain {
        Toolchain::Cpp if is_usual => &[OLDER_STANDARDS[0], OLDER_STANDARDS[1], EVERY_HEADER],
        Toolchain::C if is_usual => &[COMMON_VARIABLES],
        _ => &[],
    };
    let plain = builds.clone();
    for option in options {
        for mut build in plain.iter().cloned() {
            // Of two standards, the later option counts.
            build.words.push(option.into());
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
