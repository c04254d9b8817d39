"""What a file's name alone says about it."""

from skillwire.text import paths
from skillwire.text.patterns import rx

_CONFIGURATION = rx(
    r"(?i)(?:package(?:-lock)?|composer|deno|bun|turbo|nx|lerna|vercel|firebase|angular|app|eas|biome|renovate|nest-cli"
    r"|components|plugin|marketplace|hooks|\.?mcp|\.lsp|launch|tasks\.vscode|extensions|devcontainer|manifest|cdk|global"
    r"|(?:app)?settings(?:\.[\w*]+)?|[jt]sconfig.*|(?:.*[._-])?config(?:uration)?(?:\.[\w*]+)?|\.\w+rc|openapi|swagger"
    r"|(?:docker-)?compose.*|pnpm-.*|chart|values.*|kustomization|pubspec|application.*|\..*-ci|dependabot|action|mkdocs"
    r"|credentials|secrets?|.*\.schema)\.(?:json|ya?ml)|.*\.toml"
    r"|(?:skill|readme|claude(?:\.local)?|agents|gemini|changelog|contributing|license|security|index)\.(?:md|txt|html)"
    r"|(?:requirements.*|robots|llms|cmakelists)\.txt"
)
_TOOL_FOLDERS = frozenset({".github", ".vscode", ".circleci", ".devcontainer", ".claude-plugin", "node_modules", "etc"})
_DELIVERABLE = rx(
    r"(?i)(?<![a-z])(?:reports?|results?|dashboard|logs?|history|export|output|backup|sbom|metrics)(?![a-z])"
)
_SCRATCH = rx(r"(?i)(?<![a-z])(?:te?mp|tmpdir|scratch|cache)(?![a-z])")


def is_configuration(folder: str, pattern: str) -> bool:
    """Whether the file belongs to the user's project or tools, which read it whatever the plugin does."""
    if pattern in ("manifest.json", "config.json") and folder.startswith(".") and folder not in _TOOL_FOLDERS:
        return False
    return _CONFIGURATION.fullmatch(pattern) is not None or not _TOOL_FOLDERS.isdisjoint(folder.split("/"))


def is_deliverable(pattern: str) -> bool:
    """Whether the name or the format is one that people and outside tools read."""
    return paths.suffix(pattern) != ".json" or _DELIVERABLE.search(pattern) is not None


def is_scratch(path: str) -> bool:
    return _SCRATCH.search(path) is not None
