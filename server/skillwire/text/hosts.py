"""The other agent hosts that read the same plugins and run the same hooks."""

from skillwire.text.patterns import rx

OTHER_HOSTS = (
    "cursor", "copilot", "codex", "gemini", "opencode", "factory", "droid", "windsurf", "kiro", "qwen", "antigravity",
    "kimi", "cline", "codebuddy", "openclaw",
)  # fmt: skip
OTHER_HOSTS_TOOLS = frozenset({
    "run_shell_command", "run_command", "execute_command", "execute_bash", "run_terminal_cmd", "run_in_terminal",
    "write_file", "write_to_file", "replace_file_content", "fs_write", "apply_patch",
})  # fmt: skip
ADDS_A_PLUGIN = r"plugins? (?:install|marketplace)|marketplace add|--plugin-dir"
"""The commands by which any of them is given a plugin."""
_COPILOTS_TOOL = rx(
    r"read|edit|search|execute|agent|web|todos?|vscode|codebase|editFiles|runCommands|githubRepo|[\w.-]++/[\w./*-]++"
)
_ANY = "|".join(OTHER_HOSTS)
_NAMED = rx(rf"(?<![a-z])(?:{_ANY})(?![a-z])|[a-z](?:{'|'.join(map(str.title, OTHER_HOSTS))})")
_HOST_TEST = rx(
    r"(?i)[\s}]*+(?:else |el)?if[ (\[\"${]++"
    rf"(?:is_?(?!factory)(?:{_ANY})(?:\(\))?|[\w.]{{0,30}}(?:host|harness|platform|runtime|client)\w{{0,10}}"
    rf"[}}\" ]++={{1,3}} [\"']?(?:{_ANY})[\"']?)(?:[ )\]:;{{\r]|then)*+"
)


def is_foreign_manifest(name: str) -> bool:
    """Whether an entry at a plugin's root is another host's manifest, or the folder of one."""
    return (
        name == "plugin.json"
        or (name.startswith(".") and name.endswith("-plugin") and name != ".claude-plugin")
        or (name.endswith(("-plugin", "-extension.json")) and names_another_host(name))
    )


def is_another_hosts_tool(name: str) -> bool:
    """Copilot names its own in lower case, and a server's as `server/tool`."""
    return name in OTHER_HOSTS_TOOLS or _COPILOTS_TOOL.fullmatch(name) is not None


def tests_for_another_host(line: str) -> bool:
    """Whether a line of code opens a branch for another host and no one else, as `if (isCursor) {` does."""
    return _HOST_TEST.fullmatch(line) is not None


def names_another_host(text: str) -> bool:
    """As a word, or as part of an identifier such as `isCursor`."""
    return bool(_NAMED.search(text) or _NAMED.search(text.lower()))
