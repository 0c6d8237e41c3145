//! Finds the programs among Java files, and the classes that each needs.
//!
//! Only those are compiled, so a test that needs JUnit or an old copy of a class does no harm.

use super::blueprint::{Blueprint, EntryPoint, Standing};
use super::code::{SourceFile, identifiers, is_in_word, without_comments_or_literals};
use super::languages::Toolchain;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// What building and starting a Java file depends on.
#[derive(Debug, Default)]
struct JavaFile {
    /// With its final dot, unless it is the unnamed one.
    package: String,
    /// The public class, which the file must be named after.
    public: Option<String>,
    /// Its top-level classes.
    declared: Vec<String>,
    /// The classes inside those.
    nested: Vec<String>,
    /// The classes with a `main`, as `java` wants them named. One that is implicit is empty.
    mains: Vec<String>,
    /// Its top-level classes that extend another, each with that one's simple name.
    heirs: Vec<(String, String)>,
    /// What its imports name, each with its package.
    imported: Vec<String>,
    /// Every identifier in it, and every dotted name.
    mentioned: HashSet<String>,
}

impl JavaFile {
    fn read(source: &str) -> JavaFile {
        let code = without_comments_or_literals(source);
        let spaced = code
            .replace('{', " { ")
            .replace('}', " } ")
            .replace('(', " ( ");
        let is_in_token = |c: char| is_in_word(c) || ".{}(".contains(c);
        let tokens = spaced.split(|c| !is_in_token(c));
        let tokens: Vec<&str> = tokens.filter(|token| !token.is_empty()).collect();
        let mut file = JavaFile::default();
        // For each open brace, the class whose body it starts, if any.
        let mut bodies: Vec<Option<&str>> = Vec::new();
        let mut heading = None;
        let mut is_public = false;
        for (at, &token) in tokens.iter().enumerate() {
            let next = tokens.get(at + 1).copied().unwrap_or_default();
            let has_parameters = tokens.get(at + 2) == Some(&"(");
            // `record` is also a fine name for a variable.
            let starts_record = token == "record" && (has_parameters || bodies.is_empty());
            let starts_class = starts_record || ["class", "interface", "enum"].contains(&token);
            match token {
                "{" => {
                    bodies.push(heading.take());
                    is_public = false;
                }
                "}" => _ = bodies.pop(),
                "package" => file.package = format!("{next}."),
                "import" => file.imported.push(next.into()),
                "extends" if bodies.is_empty() => {
                    let parent = next.rsplit('.').next().unwrap_or_default();
                    file.heirs
                        .extend(heading.map(|class: &str| (class.into(), parent.into())));
                }
                "public" => is_public = true,
                "void" if next == "main" && has_parameters => file.add_main(&bodies),
                _ if starts_class && next.starts_with(is_in_word) => {
                    heading = Some(next);
                    if bodies.is_empty() {
                        file.declare(next, is_public);
                    } else {
                        file.nested.push(next.into());
                    }
                }
                _ => {}
            }
        }
        let names = tokens.iter().copied().chain(identifiers(&code));
        file.mentioned = names.map(String::from).collect();
        if file.mentioned.contains("forName") {
            // It loads classes that only its strings name.
            let words = source.split(|c| !is_in_token(c) || c == '(');
            file.mentioned
                .extend(words.chain(identifiers(source)).map(String::from));
        }
        file
    }

    fn declare(&mut self, class: &str, is_public: bool) {
        self.declared.push(class.into());
        if is_public && self.public.is_none() {
            self.public = Some(class.into());
        }
    }

    fn add_main(&mut self, bodies: &[Option<&str>]) {
        const MOST_MAINS: usize = 100;
        if self.mains.len() >= MOST_MAINS {
            return;
        }
        // A class inside a method cannot be started.
        let Some(classes) = bodies.iter().copied().collect::<Option<Vec<&str>>>() else {
            return;
        };
        let class = format!("{}{}", self.package, classes.join("$"));
        if !self.mains.contains(&class) {
            self.mains.push(class);
        }
    }

    /// Whether it can mean the class `name` of `package`, a name that it mentions.
    fn can_see(&self, package: &str, name: &str) -> bool {
        let qualified = format!("{package}{name}");
        let is_within = |mention: &String| mention.starts_with(&qualified);
        // An import by name hides every other class of that name.
        let imports_it = |import: &String| {
            import
                .rsplit_once('.')
                .is_some_and(|(_, last)| last == name)
        };
        // `import a.b.*` leaves the mention `a.b.`.
        let is_open = self.package == package || self.mentioned.contains(package);
        (is_open && !self.imported.iter().any(imports_it))
            || (!package.is_empty() && self.mentioned.iter().any(is_within))
    }
}

/// How far a program's classes are sought. A name in it need not mean a file of that name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// Under the main file's source root. Another exercise may have a `Queue` of its own.
    OwnProject,
    /// In any folder, but the name of a nested class is taken to mean that class.
    AnyFolder,
    EveryName,
}

struct Classes<'a> {
    sources: &'a [SourceFile<'a>],
    files: BTreeMap<usize, JavaFile>,
    /// The files that declare a class of each simple name.
    declaring: HashMap<String, Vec<usize>>,
    /// How many files mention each name.
    mentions: HashMap<String, usize>,
}

impl<'a> Classes<'a> {
    fn read(sources: &'a [SourceFile<'a>]) -> Self {
        let mut files = BTreeMap::new();
        let mut declaring = HashMap::<String, Vec<usize>>::new();
        let mut mentions = HashMap::<String, usize>::new();
        for (index, source) in sources.iter().enumerate() {
            if source.toolchain == Some(Toolchain::Java) {
                let file = JavaFile::read(&source.text());
                for class in &file.declared {
                    declaring.entry(class.clone()).or_default().push(index);
                }
                // An attempt that is still empty must not give way to an old copy of its class.
                if file.declared.is_empty() && file.mains.is_empty() {
                    declaring
                        .entry(source.stem().into())
                        .or_default()
                        .push(index);
                }
                for name in &file.mentioned {
                    *mentions.entry(name.clone()).or_default() += 1;
                }
                files.insert(index, file);
            }
        }
        Classes {
            sources,
            files,
            declaring,
            mentions,
        }
    }

    /// The other files that `user` needs. Of two that hold one class, it is the nearer to `main`.
    /// No file is sought for a name that is `known`.
    fn needed_by(&self, user: usize, main: usize, known: &[String]) -> Vec<usize> {
        let file = &self.files[&user];
        let foreign = file
            .mentioned
            .iter()
            .filter(|name| !file.declared.contains(name) && !known.contains(name));
        let mut needed = Vec::new();
        for name in foreign {
            let mut rivals = self.declaring.get(name).cloned().unwrap_or_default();
            rivals.retain(|other| file.can_see(&self.files[other].package, name));
            rivals.sort_by_cached_key(|&other| {
                let source = &self.sources[other];
                let distance = self.sources[main].distance(source);
                (
                    other != main,
                    Standing::of(source),
                    self.files[&other].declared.is_empty(),
                    distance,
                    source.stem() != name,
                    !self.is_named_elsewhere(other),
                )
            });
            let mut packages = HashSet::new();
            rivals.retain(|other| packages.insert(&self.files[other].package));
            needed.extend(rivals);
        }
        needed
    }

    /// The classes that have a `main` only by inheritance, each with its file and its full name.
    fn heirs_of_main(&self) -> Vec<(usize, String)> {
        let mut heirs = HashMap::<&str, Vec<(usize, &str)>>::new();
        for (&index, file) in &self.files {
            for (class, parent) in &file.heirs {
                heirs.entry(parent).or_default().push((index, class));
            }
        }
        let mains = self.files.values().flat_map(|file| &file.mains);
        let mut pending = Vec::from_iter(mains.flat_map(|class| class.rsplit(['.', '$']).next()));
        let mut found = Vec::new();
        while let Some(parent) = pending.pop() {
            for (index, class) in heirs.remove(parent).unwrap_or_default() {
                let file = &self.files[&index];
                let name = format!("{}{class}", file.package);
                if !file.mains.contains(&name) {
                    found.push((index, name));
                    pending.push(class);
                }
            }
        }
        found
    }

    /// Unlike a draft, which may hold a second version of a small class.
    fn is_named_elsewhere(&self, index: usize) -> bool {
        let name = self.sources[index].stem();
        let own = usize::from(self.files[&index].mentioned.contains(name));
        self.mentions.get(name).is_some_and(|&files| files > own)
    }

    /// The folder at which the file's packages start.
    fn source_root(&self, index: usize) -> &str {
        let folder = self.sources[index].folder();
        let package = self.files[&index].package.replace('.', "/");
        folder.strip_suffix(&package).unwrap_or(folder)
    }

    /// `main` and all that it needs.
    fn program(&self, main: usize, reach: Reach) -> BTreeSet<usize> {
        let mut needed = BTreeSet::from([main]);
        let mut pending = vec![main];
        let mut nested = Vec::new();
        while let Some(user) = pending.pop() {
            if reach < Reach::EveryName {
                nested.extend_from_slice(&self.files[&user].nested);
            }
            let mut files = self.needed_by(user, main, &nested);
            // No build would show that a class is missing which is loaded by name.
            if reach == Reach::OwnProject && !self.files[&user].mentioned.contains("forName") {
                files.retain(|&file| self.source_root(file) == self.source_root(main));
            }
            pending.extend(files.into_iter().filter(|&file| needed.insert(file)));
        }
        needed
    }

    /// Where the file is built. Platforms and students rename files, which javac refuses.
    fn place(&self, index: usize) -> String {
        let source = &self.sources[index];
        let stem = self.files[&index]
            .public
            .as_deref()
            .unwrap_or(source.stem());
        format!("{}{stem}.java", source.folder())
    }
}

pub(super) fn entry_points(sources: &[SourceFile]) -> Vec<EntryPoint> {
    let classes = Classes::read(sources);
    let mut helpers = HashSet::new();
    for (&index, file) in &classes.files {
        if !file.mains.is_empty() && Standing::of(&sources[index]) == Standing::Likely {
            helpers.extend(classes.needed_by(index, index, &file.nested));
        }
    }
    let entry_point = |file: usize, class: Option<String>, is_part: bool| {
        let standing = Standing::of(&sources[file])
            .part_if(is_part)
            .doubted_if(class.is_none());
        EntryPoint {
            class,
            ..EntryPoint::new(Toolchain::Java, file, standing)
        }
    };
    let mut found = Vec::new();
    for (&index, file) in &classes.files {
        for class in &file.mains {
            let class = if class.is_empty() {
                sources[index].stem()
            } else {
                class
            };
            let is_helper = helpers.contains(&index);
            found.push(entry_point(index, Some(class.into()), is_helper));
        }
    }
    // Most classes that extend the main one only borrow its fields.
    let heirs = classes.heirs_of_main().into_iter();
    found.extend(heirs.map(|(index, class)| entry_point(index, Some(class), true)));
    if found.is_empty() {
        // Java says best what is wrong with it.
        let first = classes.files.keys().next();
        found.extend(first.map(|&index| entry_point(index, None, false)));
    }
    found
}

pub(super) fn blueprint(sources: &[SourceFile], entry: &EntryPoint) -> Blueprint {
    let classes = Classes::read(sources);
    let places = |files: &BTreeSet<usize>| {
        BTreeSet::from_iter(files.iter().map(|&file| classes.place(file)))
    };
    let own = classes.program(entry.file, Reach::OwnProject);
    let mut usual = classes.program(entry.file, Reach::AnyFolder);
    usual.extend(&own);
    let taken = places(&usual);
    // A name may mean a nested class in one place, and another file's class elsewhere.
    let mut needed = classes.program(entry.file, Reach::EveryName);
    needed.retain(|&file| !taken.contains(&classes.place(file)));
    needed.extend(usual);
    let moved = needed.iter().map(|&file| (file, Some(classes.place(file))));
    Blueprint {
        main: classes.place(entry.file),
        class: entry.class.clone(),
        source_lists: [places(&own), taken, places(&needed)]
            .map(Vec::from_iter)
            .into(),
        // The first list may lack a class that the hand-in has.
        reported: 1,
        moved: moved.collect(),
        ..Blueprint::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_main_is_found_past_comments_literals_and_inner_classes() {
        let file = JavaFile::read(
            r#"package lab.one; // public class Old {
            class Room { char c = '{'; String s = "\"{"; /* void main( */ Class<?> k = Room.class; }
            @SuppressWarnings({"all"}) public final class Solver<T> {
                record Pair(int a) {}
                void log() { for (Pair record : all) { new Object() { void main() {} }; } }
                static class Inner { public static void main(String... words) {} }
                public static void main(String[] words) {}
            }"#,
        );
        assert_eq!(file.public.as_deref(), Some("Solver"));
        assert_eq!(file.declared, ["Room", "Solver"]);
        assert_eq!(file.mains, ["lab.one.Solver$Inner", "lab.one.Solver"]);
    }
}
