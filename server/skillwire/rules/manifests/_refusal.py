"""Whether Claude Code refuses a manifest as a whole."""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.stray_hooks import strays_in_manifest
from skillwire.rules.json_fields import FieldFault, field_faults, rename_key
from skillwire.rules.manifests._choices import choice_faults
from skillwire.syntax.json_values import JsonValue
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest

SUFFIXES = {
    "skills": (),
    "commands": (),
    "workflows": (),
    "outputStyles": (),
    "agents": (".md",),
    "hooks": (".json",),
    "lspServers": (".json",),
    "mcpServers": (".json", ".mcpb", ".dxt"),
}
"""The keys that take paths, each with the endings that it allows. With no ending listed, any will do."""
_INSTALLABLE_NAME = rx(r"[^\s\\]++")


def has_suffix(key: str, text: str) -> bool:
    return not SUFFIXES[key] or text.endswith(SUFFIXES[key])


def starts_at_root(key: str, text: str) -> bool:
    return text.startswith("./") or (key, text) == ("skills", ".")


def path_values(manifest: JsonValue, key: str) -> list[JsonValue]:
    """The strings under a key, less the addresses of servers."""
    values = (each for each in manifest.child(key).one_or_many() if isinstance(each.data, str))
    return [each for each in values if key != "mcpServers" or "://" not in each.data]


def is_installable_name(name: JsonValue, place: Span) -> bool:
    """Whether the fault at `place` is a name that only `--plugin-dir` minds."""
    is_loose = isinstance(name.data, str) and _INSTALLABLE_NAME.fullmatch(name.data)
    return bool(is_loose) and name.node.span == place


def stray_faults(project: Project, manifest: JsonValue) -> Iterator[FieldFault]:
    """The keys whose content Claude Code takes for hooks that it would otherwise skip."""
    for pair in strays_in_manifest(project, manifest.source):
        if "hooks" not in manifest.data and nearest(pair.name, ["hooks"]):
            yield FieldFault(
                pair.key.span,
                f"`{pair.name}` is not `hooks`",
                "write `hooks`",
                rename_key(manifest.child(pair.name), "hooks"),
            )
        else:
            yield FieldFault(
                pair.key.span,
                f"`{pair.name}` holds what Claude Code takes for misplaced hooks",
                "move them to `hooks`, or under `metadata` if they are only a listing",
            )


def why_not_installed(project: Project, source: Source) -> str | None:
    """The first fault for which an install surely refuses this manifest."""
    manifest = JsonValue(source)
    if not isinstance(manifest.data, dict):
        return "it is not a valid JSON object"
    faults = field_faults(manifest, manifest.data, project.data("manifest")["plugin"])
    for fault in (*faults, *choice_faults(manifest), *stray_faults(project, manifest)):
        if not (fault.tolerated or fault.may_be_new or is_installable_name(manifest.child("name"), fault.span)):
            return fault.what
    for key in filter(manifest.data.__contains__, SUFFIXES):
        for text in (each.data for each in path_values(manifest, key)):
            if not starts_at_root(key, text):
                return f"`{text}` does not start with `./`"
            if not has_suffix(key, text):
                return f"`{text}` is not a `{SUFFIXES[key][0]}` file"
    return None
