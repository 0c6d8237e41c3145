//! How the programs of each language are built and run.

use crate::judge::handins::SubmittedFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Toolchain {
    Cpp,
    C,
    Java,
    Python,
    /// A binary or a `#!` script in none of the others.
    Executable,
}

/// A command to build with, which is empty if there is nothing to build, and one to run.
#[derive(Clone, Debug)]
pub(crate) struct Commands {
    pub build: Vec<String>,
    pub run: Vec<String>,
}

/// What the default commands call the binary that they make.
pub(super) const BINARY: &str = "program";

impl Toolchain {
    pub const ALL: [Toolchain; 5] = [
        Toolchain::Cpp,
        Toolchain::C,
        Toolchain::Java,
        Toolchain::Python,
        Toolchain::Executable,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Toolchain::Cpp => "cpp",
            Toolchain::C => "c",
            Toolchain::Java => "java",
            Toolchain::Python => "python",
            Toolchain::Executable => "executable",
        }
    }

    pub(super) fn of(file: &SubmittedFile) -> Option<Toolchain> {
        // Uploads lose their marks and some file systems mark every file, so content decides.
        let is_executable = file.content.starts_with(b"#!") || is_binary(file);
        Toolchain::of_ending(file.ending()).or(is_executable.then_some(Toolchain::Executable))
    }

    pub(super) fn of_ending(ending: &str) -> Option<Toolchain> {
        if ending == "C" {
            return Some(Toolchain::Cpp);
        }
        match ending.to_ascii_lowercase().as_str() {
            "cpp" | "cc" | "cxx" | "c++" => Some(Toolchain::Cpp),
            "c" => Some(Toolchain::C),
            "java" => Some(Toolchain::Java),
            "py" | "pyw" => Some(Toolchain::Python),
            _ => None,
        }
    }

    pub fn commands(self) -> Commands {
        let (build, run) = match self {
            Toolchain::Cpp => (
                "g++ -std=gnu++20 -O2 -DONLINE_JUDGE {includes} -o program {sources}",
                "./program",
            ),
            Toolchain::C => (
                "gcc -O2 -DONLINE_JUDGE {includes} -o program {sources} -lm",
                "./program",
            ),
            Toolchain::Java => (
                "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
                 -encoding UTF-8 -proc:none -d . {sources}",
                "java -XX:+UseSerialGC -XX:-UsePerfData -Xss8m -Xmx{heap} -DONLINE_JUDGE=true \
                 -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -cp . {class}",
            ),
            Toolchain::Python => ("python3 -I -m py_compile {main}", "python3 {main}"),
            Toolchain::Executable => ("", "{main}"),
        };
        let words = |command: &str| command.split_whitespace().map(String::from).collect();
        Commands {
            build: words(build),
            run: words(run),
        }
    }

    /// The name and text of a program that does nothing, for testing the tools.
    pub(super) fn idle_program(self) -> (&'static str, &'static str) {
        match self {
            Toolchain::Cpp => ("main.cpp", "#include <vector>\nint main() {}\n"),
            Toolchain::C => (
                "main.c",
                "#include <stdio.h>\nint main(void) { return 0; }\n",
            ),
            Toolchain::Java => (
                "Main.java",
                "public class Main { public static void main(String[] words) {} }\n",
            ),
            Toolchain::Python => ("main.py", "import collections\n"),
            Toolchain::Executable => ("main", "#!/bin/sh\n"),
        }
    }
}

pub(super) fn is_binary(file: &SubmittedFile) -> bool {
    let starts = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    starts.iter().any(|start| file.content.starts_with(*start))
}
