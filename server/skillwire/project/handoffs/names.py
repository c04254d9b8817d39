"""What a file's name alone says about it."""

from functools import lru_cache

from skillwire.scripts.file_access.model import is_specific, is_structured
from skillwire.text import paths
from skillwire.text.file_types import DATA
from skillwire.text.patterns import rx
from skillwire.text.spelling import nearest

_CONFIGURATION = rx(
    r"(?i)(?:package(?:-lock)?|composer|deno|bun|turbo|nx|lerna|vercel|firebase|angular|app|eas|biome|renovate|nest-cli"
    r"|components|plugin|marketplace|hooks|\.?mcp|\.lsp|launch|tasks\.vscode|extensions|devcontainer|manifest|cdk|global"
    r"|(?:app)?settings(?:\.[\w*]+)?|[jt]sconfig.*|(?:.*[._-])?config(?:uration)?(?:\.[\w*]+)?|\.\w+rc|\.claude|openapi|swagger"
    r"|(?:docker-)?compose.*|pnpm-.*|chart|values.*|kustomization|pubspec|application.*|\..*-ci|dependabot|action|mkdocs"
    r"|credentials|secrets?|.*\.schema)\.(?:json|ya?ml)|.*\.toml"
    r"|(?:skill|readme|claude(?:\.local)?|agents|gemini|changelog|contributing|license|security|index)\.(?:md|txt|html)"
    r"|(?:requirements.*|robots|llms|cmakelists)\.txt"
)
_TOOL_FOLDERS = frozenset(
    {".github", ".vscode", ".circleci", ".devcontainer", ".claude-plugin", "node_modules", "etc", "config", "tests"}
)
_DELIVERABLE = rx(
    r"(?i)(?<![a-z])(?:reports?|results?|dashboard|logs?|history|export|output|backup|sbom|metrics)(?![a-z])"
)
_WORD = rx(r"[^\W\d_]+|\d+")
_PROGRESS = rx(r"(?i)(?<![a-z])(?:state|progress|checkpoint|session|status)(?![a-z])")
_SCRATCH = rx(r"(?i)(?<![a-z])(?:te?mp|tmpdir|scratch|cache)(?![a-z])")


@lru_cache(maxsize=4096)
def is_configuration(folder: str, pattern: str) -> bool:
    """Whether the file belongs to the user's project or tools, which read it whatever the plugin does."""
    if pattern == "manifest.json" and folder.startswith(".") and folder not in _TOOL_FOLDERS:
        return False
    return _CONFIGURATION.fullmatch(pattern) is not None or not _TOOL_FOLDERS.isdisjoint(folder.split("/"))


def is_deliverable(pattern: str) -> bool:
    """Whether the name or the format is one that people and outside tools read."""
    return paths.suffix(pattern) != ".json" or _DELIVERABLE.search(pattern) is not None


def last_word(pattern: str) -> str:
    """`summary` of `audit_summary.json`, and nothing for a name of one word."""
    words = _WORD.findall(pattern.rpartition(".")[0].lower())
    return words[-1] if len(words) > 1 else ""


def is_progress(pattern: str) -> bool:
    return _PROGRESS.search(pattern) is not None


def is_scratch(path: str) -> bool:
    return _SCRATCH.search(path) is not None


def are_twins(a: str, b: str) -> bool:
    """Whether one name looks like a slip for the other, or like the other before it was renamed."""
    (stem_a, _, format_a), (stem_b, _, format_b) = a.rpartition("."), b.rpartition(".")
    if a == b or not (is_specific(a) and is_specific(b)) or is_structured(a) != is_structured(b):
        return False
    if a.count("*") != b.count("*"):
        return False
    if format_a != format_b:
        return stem_a == stem_b and f".{format_a}" in DATA and f".{format_b}" in DATA
    words_a, words_b = _WORD.findall(stem_a.lower()), _WORD.findall(stem_b.lower())
    if not words_a or not words_b:
        return False
    differing = set(words_a) ^ set(words_b)
    if len(words_a) == len(words_b) and differing and all(word.isdigit() for word in differing):
        return words_a[0].isdigit() and words_a[1:] == words_b[1:] != []  # renumbered, and not the next of a series
    if len(differing) <= 1 or (abs(len(words_a) - len(words_b)) == 2 and len(differing) == 2 and "v" in differing):
        return True
    return abs(len(stem_a) - len(stem_b)) <= 2 and nearest(stem_a, [stem_b]) is not None
