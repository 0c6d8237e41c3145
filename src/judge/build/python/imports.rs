//! The modules that a Python file imports.

use crate::judge::build::code::literal_length;

/// A module that an import statement may load.
pub(super) struct ImportedModule {
    /// Its dotted name with `/` for each dot, and none at the start.
    pub path: String,
    pub is_relative: bool,
}

/// `from a.b import c` gives `a`, `a/b` and `a/b/c`, since `c` may be a module too.
pub(super) fn imports(source: &str) -> Vec<ImportedModule> {
    let mut modules = Vec::new();
    for statement in statements(source) {
        let statement = statement.replace(',', " , ").replace('*', " * ");
        let words: Vec<&str> = statement.split_whitespace().collect();
        let (package, names) = match &words[..] {
            ["import", names @ ..] => ("", names),
            ["from", package, "import", names @ ..] => (*package, names),
            _ => continue,
        };
        for name in names.split(|word| *word == ",").flat_map(<[_]>::first) {
            let steps = package.split('.').chain(name.split('.'));
            let steps: Vec<&str> = steps.filter(|step| !step.is_empty()).collect();
            modules.extend((1..=steps.len()).map(|length| ImportedModule {
                path: steps[..length].join("/"),
                is_relative: package.starts_with('.'),
            }));
        }
    }
    modules
}

/// The simple statements of `source`, with a space for each string and bracket.
fn statements(source: &str) -> Vec<String> {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let mut statements = Vec::new();
    let mut statement = String::new();
    let mut depth = 0_usize;
    let mut rest = source.as_str();
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match first {
            '#' => length = rest.find('\n').unwrap_or(rest.len()),
            '"' | '\'' => {
                let is_long = rest.as_bytes().starts_with(&[first as u8; 3]);
                length = literal_length(rest, &rest[..if is_long { 3 } else { 1 }]);
            }
            '\\' if rest.starts_with("\\\n") => length = 2,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '\n' | ';' | ':' if depth == 0 => statements.push(std::mem::take(&mut statement)),
            _ => {
                statement.push(first);
                rest = &rest[length..];
                continue;
            }
        }
        statement.push(' ');
        rest = &rest[length..];
    }
    statements.push(statement);
    statements
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_modules_are_found_and_only_in_code() {
        let source = "'''\nimport a\n'''\nimport b.c as d, e # , f\r\nx = 'import g'; from h import i\n\
                      if x: from . import (\n  j,\n  k as l,\n)\nfrom m \\\n import *";
        let paths = Vec::from_iter(imports(source).into_iter().map(|module| module.path));
        assert_eq!(paths.join(" "), "b b/c e h h/i j k m m/*");
    }
}
