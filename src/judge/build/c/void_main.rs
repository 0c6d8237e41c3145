//! `void main`, which Visual C++ and old textbooks allow. GCC refuses it in C++, and in C the
//! program's exit code is whatever a register last held.

use crate::judge::build::code::{identifiers, is_in_word, without_comments_or_literals};

/// `source` with its `void main` renamed, and called by a proper one. No line changes its number.
pub(in crate::judge::build) fn with_int_main(source: &str) -> String {
    let code = without_comments_or_literals(source);
    let mut mended = String::new();
    let mut copied = 0;
    let mut depth = 0_usize;
    for (at, c) in code.char_indices() {
        match c {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            'v' if depth == 0 && !code[..at].ends_with(is_in_word) => {
                if let Some((length, heading)) = heading(&code[at..]) {
                    mended += &source[copied..at];
                    mended += &heading;
                    copied = at + length;
                }
            }
            _ => {}
        }
    }
    mended + &source[copied..]
}

/// If `code` starts with `void main`: the bytes before the word `main`, and what replaces them.
fn heading(code: &str) -> Option<(usize, String)> {
    let named = code.strip_prefix("void")?.trim_start();
    let opened = named.strip_prefix("main")?.trim_start().strip_prefix('(')?;
    let (parameters, rest) = opened.split_at(opened.find(['(', ')'])?);
    let length = code.len() - named.len();
    let gap = code["void".len()..length].to_owned();
    let heading = match rest.strip_prefix(')')?.trim_start().chars().next()? {
        ';' => format!("int{gap}"),
        '{' => {
            let parameters = parameters.replace(['\n', '\r', '\\'], " ");
            let declarators = parameters.split(',').flat_map(|one| one.split('[').next());
            let names = declarators.flat_map(|one| identifiers(one).last());
            let names = Vec::from_iter(names.filter(|name| *name != "void")).join(", ");
            format!(
                "void void_main({parameters}); \
                 int main({parameters}) {{ void_main({names}); return 0; }} void{gap}void_"
            )
        }
        _ => return None,
    };
    (!gap.is_empty()).then_some((length, heading))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_programs_own_main_is_renamed() {
        let others = "// void main() {} é\nstruct A { void main() {} }; void main_loop() {} ";
        assert_eq!(
            with_int_main(&format!(
                "{others}void main(void);\nvoid\nmain(int n,\nchar *w[]) {{}}"
            )),
            format!(
                "{others}int main(void);\nvoid void_main(int n, char *w[]); \
                 int main(int n, char *w[]) {{ void_main(n, w); return 0; }} \
                 void\nvoid_main(int n,\nchar *w[]) {{}}"
            )
        );
    }
}
