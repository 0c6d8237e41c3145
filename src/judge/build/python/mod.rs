//! Finds the programs among Python files, and makes their imports work.

mod imports;

use super::blueprint::{Blueprint, EntryPoint, Standing, remoteness};
use super::code::{SourceFile, is_in_word};
use super::languages::Toolchain;
use super::tools::Interpreter;
use imports::{ImportedModule, imports};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// No module can have this name.
const LAUNCHER: &str = "promet-launcher.py";
/// The launcher's own imports must neither get a student's `types.py` nor stand in for it later.
const SET_PATH: &str = "import sys
del sys.path[0]
preloaded = set(sys.modules) - set(own)
import pkgutil, runpy
from importlib.machinery import PathFinder
for name in set(sys.modules) - preloaded:
    if '.' not in name and PathFinder.find_spec(name, above):
        del sys.modules[name]
sys.path[:0] = above
";
/// It is asked last, so it changes no import that works without it.
const ROOT_FINDER: &str = "class RootFinder:
    def find_spec(self, name, path=None, target=None):
        return PathFinder.find_spec(name, [roots[name]]) if name in roots else None
sys.meta_path.append(RootFinder())
";

type SourceRoots = BTreeMap<String, String>;

fn modules<'a>(sources: &'a [SourceFile<'a>]) -> impl Iterator<Item = (usize, &'a SourceFile<'a>)> {
    let sources = sources.iter().enumerate();
    sources.filter(|(_, source)| source.toolchain == Some(Toolchain::Python))
}

/// The hand-in's Python files, as imports find them.
struct ModuleIndex<'a> {
    sources: &'a [SourceFile<'a>],
    /// By the last part of their dotted name.
    by_name: HashMap<&'a str, Vec<usize>>,
}

/// A file's path without its ending. A package's is that of its folder.
fn module_path<'a>(source: &SourceFile<'a>) -> &'a str {
    match source.stem() {
        "__init__" => source.folder().trim_end_matches('/'),
        stem => &source.path()[..source.folder().len() + stem.len()],
    }
}

fn last_step(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

impl<'a> ModuleIndex<'a> {
    fn new(sources: &'a [SourceFile<'a>]) -> Self {
        let mut by_name = HashMap::<&str, Vec<usize>>::new();
        for (file, source) in modules(sources) {
            let name = last_step(module_path(source));
            by_name.entry(name).or_default().push(file);
        }
        ModuleIndex { sources, by_name }
    }

    /// The nearest other file that `user` may mean by `path`, and the folder at which that starts.
    fn find(&self, user: usize, path: &str) -> Option<(usize, &'a str)> {
        let namesakes = self.by_name.get(last_step(path))?.iter().copied();
        let fitting = namesakes.filter_map(|file| {
            let root = module_path(&self.sources[file]).strip_suffix(path)?;
            (file != user && last_step(root).is_empty()).then_some((file, root))
        });
        fitting.min_by_key(|&(file, _)| remoteness(&self.sources[user], &self.sources[file]))
    }

    /// The other files that `user` imports.
    fn imported_by(&self, user: usize) -> Vec<usize> {
        let imports = imports(&self.sources[user].text());
        let found = imports.iter().filter_map(|one| self.find(user, &one.path));
        found.map(|(file, _)| file).collect()
    }

    /// The folders aside from `main` in which imports start, by the name that they start with. An
    /// editor may have had one below `main` on the path, and the program may ask for any. Neither
    /// is likely for one of tests or copies.
    fn source_roots(&self, main: usize, used: &HashSet<usize>) -> SourceRoots {
        let main = &self.sources[main];
        let sets_path = used
            .iter()
            .any(|&file| self.sources[file].text().contains("sys.path"));
        let mut roots = SourceRoots::new();
        for &user in BTreeSet::from_iter(used) {
            if expects_failed_import(&self.sources[user]) {
                continue;
            }
            for import in imports(&self.sources[user].text()) {
                if !import.is_relative
                    && let Some((file, root)) = self.find(user, &import.path)
                    && !main.folder().starts_with(root)
                    && (sets_path || root.starts_with(main.folder()))
                    && Standing::of_folder(&self.sources[file]) <= Standing::of_folder(main)
                {
                    let name = import.path.split('/').next().unwrap_or_default();
                    roots.entry(name.into()).or_insert(format!("./{root}"));
                }
            }
        }
        roots
    }

    /// The main file, and those that it may come to import.
    fn used_by(&self, main: usize) -> HashSet<usize> {
        let mut used = HashSet::from([main]);
        let mut pending = vec![main];
        while let Some(file) = pending.pop() {
            let imported = self.imported_by(file).into_iter();
            pending.extend(imported.filter(|&module| used.insert(module)));
        }
        used
    }
}

/// Any file may be the program, since Python needs no `main`. One that another imports is less
/// likely to be.
pub(super) fn entry_points(sources: &[SourceFile]) -> Vec<EntryPoint> {
    let index = ModuleIndex::new(sources);
    // That a test imports a file does not make it a library.
    let likely = modules(sources).filter(|(_, source)| Standing::of(source) == Standing::Likely);
    let imported: HashSet<usize> = likely
        .flat_map(|(file, _)| index.imported_by(file))
        .collect();
    let entry_point = |(file, source): (usize, &SourceFile)| {
        let standing = Standing::of(source)
            .doubted_if(source.stem() == "__init__")
            .part_if(imported.contains(&file));
        EntryPoint::new(Toolchain::Python, file, standing)
    };
    let mut found: Vec<EntryPoint> = modules(sources).map(entry_point).collect();
    // Of many parts only the first are tried, so those that show signs of a program go there.
    found.sort_by_cached_key(|entry| {
        let text = sources[entry.file].text();
        let signs = ["__main__", "stdin", "input(", "open(0", "print("];
        entry.standing != Standing::Likely && !signs.iter().any(|sign| text.contains(sign))
    });
    found
}

/// It may count on that, to go without a debugging aid or to import in another way.
fn expects_failed_import(source: &SourceFile) -> bool {
    let text = source.text();
    text.contains("ImportError") || text.contains("ModuleNotFoundError")
}

fn imports_relatively(source: &SourceFile) -> bool {
    imports(&source.text()).iter().any(|one| one.is_relative)
}

/// Whether a program fails if this loose file's imports do. None loads a loose `__init__.py`.
fn has_vital_imports(source: &SourceFile) -> bool {
    source.toolchain == Some(Toolchain::Python)
        && source.stem() != "__init__"
        && !expects_failed_import(source)
}

/// Whether a loose file works only inside a package.
pub(super) fn needs_package(source: &SourceFile) -> bool {
    has_vital_imports(source) && imports_relatively(source)
}

/// The package that loose files were in: `maze`, if one that `counts` imports another as `maze.util`.
pub(super) fn lost_package(
    sources: &[SourceFile],
    counts: impl Fn(&SourceFile) -> bool,
    is_installed: impl Fn(&str) -> bool,
) -> Option<String> {
    let steps = modules(sources).flat_map(|(_, source)| module_path(source).split('/'));
    let known: HashSet<&str> = steps.collect();
    let loose = || modules(sources).filter(|(_, source)| source.folder().is_empty());
    let stems: HashSet<&str> = loose().map(|(_, source)| source.stem()).collect();
    let mut users = loose().filter(|(_, source)| counts(source) && has_vital_imports(source));
    users.find_map(|(_, source)| {
        imports(&source.text()).into_iter().find_map(|import| {
            let (package, module) = import.path.split_once('/')?;
            let is_name = !package.is_empty() && package.chars().all(is_in_word);
            let is_beside = module != source.stem() && stems.contains(module);
            let is_lost = || !known.contains(package) && !is_installed(package);
            (is_name && is_beside && !import.is_relative && is_lost()).then(|| package.into())
        })
    })
}

pub(super) fn blueprint(
    sources: &[SourceFile],
    main: usize,
    interpreter: &Interpreter,
) -> Blueprint {
    let installed = &interpreter.modules;
    let index = ModuleIndex::new(sources);
    let used = index.used_by(main);
    let mut roots = index.source_roots(main, &used);
    roots.retain(|name, _| !installed.contains(name));
    let mut blueprint = Blueprint::of_file(sources[main].path());
    let mut own = Vec::new();
    // A file such as `token.py` hides the standard module, even from the standard library.
    for (file, source) in modules(sources) {
        let path = module_path(source);
        let name = last_step(path);
        let is_on_path = sources[main]
            .folder()
            .starts_with(&path[..path.len() - name.len()]);
        if !is_on_path || !installed.contains(name) {
            continue;
        }
        if file == main {
            blueprint.main = format!("{}{}-main.py", source.folder(), source.stem());
            blueprint.moved.insert(file, Some(blueprint.main.clone()));
        } else if !used.contains(&file) {
            blueprint.moved.insert(file, None);
        } else if interpreter.preloaded.contains(name)
            && path.strip_suffix(name) == Some(sources[main].folder())
        {
            own.push(name);
        }
    }
    let is_hidden = is_package_hidden(sources, main, &used);
    if is_hidden {
        // Without this file, a package gives way to a module anywhere on the path.
        let marker = format!("{}__init__.py", sources[main].folder());
        blueprint.added.push((marker, String::new()));
    }
    if let Some(launcher) = launcher(
        sources,
        main,
        &blueprint.main,
        &used,
        &roots,
        &own,
        is_hidden,
    ) {
        blueprint.added.push((LAUNCHER.into(), launcher));
        blueprint.main = LAUNCHER.into();
    }
    let others = used.iter().filter(|&&file| file != main);
    let mut paths: Vec<String> = others.map(|&file| sources[file].path().into()).collect();
    paths.sort();
    paths.push(blueprint.main.clone());
    blueprint.source_lists = vec![paths];
    blueprint
}

/// Whether imports mean the main file's folder as a package, though a file in it has its name:
/// `import maze.core` beside `maze/maze.py`.
fn is_package_hidden(sources: &[SourceFile], main: usize, used: &HashSet<usize>) -> bool {
    let folder = sources[main].folder();
    let package = last_step(folder.trim_end_matches('/'));
    let holds = |name: &str| {
        modules(sources).any(|(_, source)| module_path(source).strip_prefix(folder) == Some(name))
    };
    let means_package = |import: &ImportedModule| match import.path.split_once('/') {
        _ if import.is_relative => true,
        // `from maze import maze` may ask for a function.
        Some((first, rest)) if first == package && rest != package => {
            rest.split('/').next().is_some_and(holds)
        }
        _ => false,
    };
    let beside = used.iter().map(|&file| &sources[file]);
    let mut beside = beside.filter(|source| source.folder() == folder);
    !folder.is_empty()
        && holds(package)
        && beside.any(|source| imports(&source.text()).iter().any(means_package))
}

/// A script that starts the program as an editor or `python -m` would, if its imports need that:
/// they are relative, or they start from another folder than the main file's, or they mean the
/// student's `own` modules by names that this Python has already loaded.
fn launcher(
    sources: &[SourceFile],
    main: usize,
    place: &str,
    used: &HashSet<usize>,
    roots: &SourceRoots,
    own: &[&str],
    is_parent_first: bool,
) -> Option<String> {
    let source = &sources[main];
    let is_relative = imports_relatively(source);
    let folders: HashSet<&str> = source.folder().split('/').collect();
    let names_folder = used.iter().any(|&file| {
        let imports = imports(&sources[file].text());
        imports.iter().any(|one| folders.contains(&*one.path))
    });
    let is_beside = |name: &str| {
        let path = format!("{}{name}.py", source.folder());
        used.iter().any(|&file| sources[file].path() == path)
    };
    let reaches_up = used
        .iter()
        .map(|&file| &sources[file])
        .any(|module| !module.path().starts_with(source.folder()) && !is_beside(module.stem()));
    let starts_above = !source.folder().is_empty() && (is_relative || names_folder || reaches_up);
    if !starts_above && roots.is_empty() && own.is_empty() {
        return None;
    }
    let mut above = Vec::from_iter(source.ancestors().map(|folder| format!("./{folder}")));
    if is_parent_first {
        above.swap(0, 1);
    }
    // JSON's strings, lists and maps are Python's too.
    let (above, roots) = (serde_json::json!(above), serde_json::json!(roots));
    let own = serde_json::json!(own);
    let start = if is_relative {
        let names: Vec<&str> = place.trim_end_matches(".py").split('/').collect();
        let after_dot = names
            .iter()
            .rposition(|name| name.contains('.'))
            .map_or(0, |at| at + 1);
        let module = serde_json::json!(names[after_dot..].join("."));
        format!("run_module({module}, run_name='__main__', alter_sys=True)")
    } else {
        format!(
            "run_path({}, run_name='__main__')",
            serde_json::json!(place)
        )
    };
    Some(format!(
        "above = {above}\nroots = {roots}\nown = {own}\n{SET_PATH}{ROOT_FINDER}runpy.{start}\n"
    ))
}
