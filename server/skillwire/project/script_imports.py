"""Which of the user's own files a script imports or sources."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from sys import stdlib_module_names

from skillwire.project.database import Project, query
from skillwire.scripts.language import Language, language_of
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_LIBRARY_FOLDERS = ("scripts", "lib", "src", "hooks", "utils")
"""Where scripts commonly point `sys.path`."""
_SCRIPT_ENDINGS = ("", ".js", ".ts", ".mjs", ".cjs", ".mts", "/index.js", "/index.ts", "/index.mjs")
_PYTHON_FROM = rx(r"from +([\w.]+) +import +(\([^()]*\)|[\w, ]*)")
_PYTHON_IMPORT = rx(r"\n[ \t]*import +([\w., ]+)")
_SCRIPT_PATH = rx(r"""(?:from|import|require) *\(? *["'](\.\.?/[^"'\n]*)["']""")
_SOURCED = rx(r"\n[ \t]*(?:source|\.) +([^\n;&|#]+)")
_FOLDER_EXPRESSION = rx(r".*(?:[)}]|\$\w+)/")


def resolve_import(project: Project, language: Language, importer: str, name: str, root: str) -> str | None:
    """The file below `root` that `importer` means by a dotted module name, a specifier or a sourced path."""
    candidates: Iterable[str]
    if language == "python":
        candidates = _python_candidates(project, importer, name, root)
    elif language == "shell":
        candidates = _shell_candidates(importer, name, root)
    else:
        candidates = _script_candidates(importer, name)
    return next((path for path in candidates if paths.is_within(path, root) and project.is_file(path)), None)


def _upwards(folder: str, root: str) -> Iterator[str]:
    return takewhile(lambda up: paths.is_within(up, root), paths.ancestors(folder))


@query
def _search_path(project: Project, folder: str, root: str) -> list[str]:
    """The folders that a Python script in `folder` may import from, nearest first."""
    above = [*_upwards(folder, root)]
    return above + [paths.child(up, sub) for up in above for sub in _LIBRARY_FOLDERS if sub in project.listing(up)]


def _python_candidates(project: Project, importer: str, name: str, root: str) -> Iterator[str]:
    module = name.lstrip(".")
    if dots := len(name) - len(module):
        folders = [paths.join(paths.parent(importer), "../" * (dots - 1) or ".")]
    elif module.partition(".")[0] in stdlib_module_names:
        return
    else:
        folders = _search_path(project, paths.parent(importer), root)
        if module.startswith(paths.name(root) + "."):  # the plugin's own folder as a package
            folders = [*folders, paths.parent(root)]
        else:
            top = module.partition(".")[0]
            folders = [each for each in folders if not project.listing(each).keys().isdisjoint((top, top + ".py"))]
    for folder in folders:
        place = paths.join(folder, module.replace(".", "/") or ".")
        yield from (place + ".py", place + "/__init__.py")


def _shell_candidates(importer: str, word: str, root: str) -> Iterable[str]:
    word = word.replace('"', "").replace("'", "").strip()
    if paths.is_within(word, root):
        return [paths.join(root, paths.relative(word, root))]
    folder = _FOLDER_EXPRESSION.match(word)
    tail = word[folder.end() if folder else 0 :].partition(" ")[0]
    return [paths.join(up, tail) for up in _upwards(paths.parent(importer), root)] if tail else []


def _script_candidates(importer: str, specifier: str) -> Iterable[str]:
    if specifier.startswith(("./", "../")):
        place = paths.join(paths.parent(importer), specifier)
    elif specifier.startswith(importer[: importer.find("/") + 1]):
        place = paths.join(specifier, ".")
    else:
        return []
    compiled_from = [place[:-2] + "ts"] if place.endswith("js") else []
    return [*(place + ending for ending in _SCRIPT_ENDINGS), *compiled_from]


@per_file
def _imported_names(source: Source, language: Language) -> tuple[str, ...]:
    text = "\n" + source.text
    if language != "python":
        return tuple((_SOURCED if language == "shell" else _SCRIPT_PATH).findall(text))
    names = [part.split()[0] for line in _PYTHON_IMPORT.findall(text) for part in line.split(",") if part.strip()]
    for module, members in _PYTHON_FROM.findall(text):
        prefix = module if module.endswith(".") else module + "."
        names += [module, *(prefix + part.split()[0] for part in members.strip("()").split(",") if part.strip())]
    return tuple(dict.fromkeys(names))


@query
def local_imports(project: Project, path: str, root: str) -> tuple[str, ...]:
    """The files below `root` that a script imports directly. Found in its text, so it costs no parse."""
    source = project.peek(path)
    language = language_of(source) if source else None
    if not source or not language:
        return ()
    found = (resolve_import(project, language, path, name, root) for name in _imported_names(source, language))
    return tuple(dict.fromkeys(each for each in found if each and each != path))


def with_imports(project: Project, path: str, root: str) -> list[str]:
    """A script, then every file that it imports, however indirectly."""
    found = {path: None}
    pending = [path]
    while pending:
        new = [each for each in local_imports(project, pending.pop(), root) if each not in found]
        found.update(dict.fromkeys(new))
        pending += new
    return list(found)
