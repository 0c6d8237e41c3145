"""Checks that the crate's imports run one way.

- The top modules keep the order of LAYERS, and those in one layer do not import each other.
- No files or folders that stand side by side import each other in a circle. A folder and the files
  in it may know each other.
- The maze's SAT engine and its reference search do not import each other.
- `trusted` names nothing of the crate outside itself.

A name counts where it is defined, however it was re-exported. Tests are left out. Give a folder to
check it in place of `src`.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Name = tuple[str, ...]
Graph = dict[str, set[str]]

LAYERS = [["cli"], ["workbench"], ["judge"], ["maze", "queens", "mines"], ["course", "sat"], ["trusted"]]

COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | \bb?r(\#*)".*?"\1 | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])'""",
    re.DOTALL | re.VERBOSE,
)
INLINE_TESTS = re.compile(r"^#\[cfg\((all\()?test\b.*\n.*mod \w+ \{\n(.*\n)*?^\}", re.MULTILINE)
USE = re.compile(r"\buse\s+([^;]+);")
PATH = re.compile(r"(?<![\w:])(?:crate|super)(?:::\w+)+")
VISIBILITY = re.compile(r"\bpub\(in [^)]*\)")


def is_test(name: Name) -> bool:
    return any(part in ("tests", "testing") or part.endswith("_tests") for part in name)


def leaves(tree: str) -> Iterator[tuple[str, Name]]:
    """Each name that a `use` brings in, with the path that it stands for."""
    prefixes: list[Name] = [()]
    path: Name = ()
    alias = ""
    for renamed, token in re.findall(r"(\bas\s+)?(\w+|[{},*])", tree + ","):
        if renamed:
            alias = token
        elif token == "{":
            prefixes.append(prefixes[-1] + path)
            path = ()
        elif token in ",}":
            if path:
                whole = prefixes[-1] + (() if path == ("self",) else path)
                yield alias or whole[-1], whole
            path, alias = (), ""
            if token == "}":
                prefixes.pop()
        else:
            path += (token,)


class Crate:
    def __init__(self, root: Path) -> None:
        self.imported: dict[Name, dict[str, Name]] = {}
        self.mentioned: dict[Name, list[Name]] = {}
        for file in sorted(root.rglob("*.rs")):
            name = file.relative_to(root).with_suffix("").parts
            if name[-1] == "mod" or name == ("lib",):
                name = name[:-1]
            if name != ("main",) and not is_test(name):
                self.read(name, file.read_text(encoding="utf-8"))

    def read(self, module: Name, source: str) -> None:
        code = INLINE_TESTS.sub("", COMMENT_OR_LITERAL.sub("", source))
        code = VISIBILITY.sub("", code)
        uses = [leaf for tree in USE.findall(code) for leaf in leaves(tree)]
        inline = [tuple(path.split("::")) for path in PATH.findall(USE.sub("", code))]
        self.imported[module] = dict(uses)
        self.mentioned[module] = [path for _, path in uses] + inline

    def home(self, module: Name, path: Name) -> Name:
        """The module that defines what `module` calls `path`; `module` itself for other crates."""
        for step in path:
            if step == "crate":
                module = ()
            elif step == "super":
                module = module[:-1]
            elif (*module, step) in self.imported:
                module = (*module, step)
            elif step != "self":
                target = self.imported[module].get(step)
                if target is None or target[0] == step:
                    break
                module = self.home(module, target)
                if module[-1:] != target[-1:]:
                    break
        return module

    def siblings(self) -> dict[Name, Graph]:
        """For each folder, which of its children import which."""
        graphs: dict[Name, Graph] = defaultdict(lambda: defaultdict(set))
        for module, paths in self.mentioned.items():
            for target in {self.home(module, path) for path in paths}:
                for depth, (ours, theirs) in enumerate(zip(module, target, strict=False)):
                    if ours != theirs:
                        graphs[module[:depth]][ours].add(theirs)
                        break
        return graphs


def circles(graphs: dict[Name, Graph]) -> Iterator[str]:
    for folder, graph in graphs.items():
        try:
            TopologicalSorter({name: sorted(uses) for name, uses in graph.items()}).prepare()
        except CycleError as error:
            circle = " -> ".join(reversed(error.args[1]))
            yield f"a circle in {'/'.join(('src', *folder))}: {circle}"


def wrong_ways(top: Graph) -> Iterator[str]:
    layer = {module: index for index, modules in enumerate(LAYERS) for module in modules}
    for module, height in layer.items():
        reached, pending = {module}, [module]
        while pending:
            new = top.get(pending.pop(), set()) - reached
            reached |= new
            # A module with a layer of its own answers for its own imports.
            pending.extend(new - layer.keys())
        for other in sorted(reached & layer.keys() - {module}):
            if layer[other] <= height:
                yield f"{module} depends on {other}"
    for module, uses in top.items():
        if "cli" in uses and module not in layer:
            yield f"{module} depends on cli"


def shared_mistakes(maze: Graph) -> Iterator[str]:
    for engine, other in (("sat", "reference"), ("reference", "sat")):
        if other in maze.get(engine, set()):
            yield f"maze::{engine} imports maze::{other}, which it is there to check"


def leaks(crate: Crate) -> Iterator[str]:
    for module, paths in crate.mentioned.items():
        for path in paths if module[:1] == ("trusted",) else []:
            climbs_out = path.count("super") >= len(module)
            if climbs_out or (path[0] == "crate" and path[1] != "trusted"):
                yield f"{'::'.join(module)} names {'::'.join(path)}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[1] / "src"
    crate = Crate(root)
    graphs = crate.siblings()
    faults = [*leaks(crate), *wrong_ways(graphs[()]), *circles(graphs)]
    faults += shared_mistakes(graphs["maze",])
    for fault in faults:
        print(fault, file=sys.stderr)
    if not faults:
        print(f"the imports of {len(crate.imported)} modules run one way")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
