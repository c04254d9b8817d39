"""The throwaway folders in which hooks run, so that what they write does not reach the author's files."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from skillwire.project.components import declarations
from skillwire.project.database import Project
from skillwire.project.files import PRUNED
from skillwire.project.hook_commands import hook_scripts
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Plugin
from skillwire.project.script_imports import with_imports
from skillwire.project.variables import PLUGIN_ROOT, PROJECT_DIR
from skillwire.run.hook_cases import Case
from skillwire.run.hook_events import SAMPLE_FILE
from skillwire.text import paths
from skillwire.text.records import NamedTuple
from skillwire.workspace.disk import core_path

_INHERITED = ("PATH", "SYSTEMROOT", "PATHEXT", "COMSPEC")
_DEPENDENCIES = ("node_modules", ".venv", "venv")


class Scratch(NamedTuple):
    folder: str
    """The scratch project, which is the working directory."""
    transcript: str
    plugin_root: str
    """The copy of the plugin's root."""
    env: dict[str, str]

    def env_for(self, hook: Hook) -> dict[str, str]:
        plugin, component = hook.plugin, hook.component
        if plugin.kind == "plugin":
            return {PLUGIN_ROOT: self.plugin_root, **self.env}
        if component and component.kind == "skill":
            return {
                PLUGIN_ROOT: paths.join(self.plugin_root, paths.relative(component.folder, plugin.root)),
                **self.env,
            }
        return self.env


@contextmanager
def temporary_folder() -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="skillwire-", ignore_cleanup_errors=True) as folder:
        yield core_path(os.path.realpath(folder))


def stage(project: Project, plugin: Plugin, folder: str) -> None:
    """Copies a plugin to `folder`. Of a project or loose skills, only what their hooks need is taken."""
    wanted = [plugin.root if plugin.kind == "plugin" else plugin.path("hooks")]
    for hook in hooks(project, plugin) if plugin.kind != "plugin" else ():
        wanted.append(hook.component.folder if hook.component else hook.source.path)
        for run in hook_scripts(project, hook):
            files = with_imports(project, str(run.path), plugin.base)
            wanted += [path if paths.parent(path) == plugin.base else paths.parent(path) for path in files]
    os.makedirs(folder)
    for path in dict.fromkeys(wanted):
        if paths.is_within(path, plugin.base):
            _copy(path, paths.join(folder, paths.relative(path, plugin.base)), paths.parent(folder))


def _copy(source: str, to: str, scratch: str) -> None:
    """Linked folders and installed dependencies are linked again, not copied. What may not be read is left out."""
    if os.path.isfile(source):
        os.makedirs(os.path.dirname(to), exist_ok=True)
        if not os.path.exists(to) and os.access(source, os.R_OK):
            shutil.copy(source, to)
    elif os.path.isdir(source) and not os.path.islink(to) and not os.path.samefile(source, scratch):
        os.makedirs(to, exist_ok=True)
        for name in os.listdir(source) if os.access(source, os.R_OK) else ():
            inner, copy = paths.child(source, name), paths.child(to, name)
            if os.path.isdir(inner) and (name in _DEPENDENCIES or os.path.islink(inner)):
                if not os.path.lexists(copy):
                    os.symlink(inner, copy)
            elif name not in PRUNED:
                _copy(inner, copy, scratch)


@contextmanager
def scratch_for(project: Project, plugin: Plugin, staged: str, case: Case) -> Iterator[Scratch]:
    """A fresh project that holds the case's files, and an empty home."""
    with temporary_folder() as top:
        folder, home, data, temporary = (paths.child(top, name) for name in ("project", "home", "data", "tmp"))
        for each in (folder, home, data, temporary):
            os.mkdir(each)
        if plugin.kind == "project":
            shutil.copytree(staged, folder, symlinks=True, dirs_exist_ok=True)
        transcript = paths.child(top, "transcript.jsonl")
        _write(transcript, "")
        for path, text in (case.files if case.expect else {SAMPLE_FILE: "Sample text.\n"}).items():
            target = paths.join(folder, path)
            if not paths.is_within(core_path(os.path.realpath(target)), folder):
                raise OSError(f"`{path}` leads out of the scratch project")
            _write(target + "/" * path.endswith("/"), text or "")
        env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        env |= {"HOME": home, "TMPDIR": temporary, "LANG": "C.UTF-8", "PYTHONDONTWRITEBYTECODE": "1"}
        env |= {PROJECT_DIR: folder, "CLAUDE_ENV_FILE": paths.child(top, "env.sh")}
        env |= {"CLAUDE_PLUGIN_DATA": data, **_option_defaults(project, plugin)} if plugin.kind == "plugin" else {}
        root = paths.child(folder, ".claude") if plugin.kind == "project" else staged
        yield Scratch(folder, transcript, root, env | case.env)


def _write(path: str, text: str) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    if not path.endswith("/"):
        with open(path, "w", encoding="utf-8", errors="replace", newline="") as file:
            file.write(text)


def _option_defaults(project: Project, plugin: Plugin) -> dict[str, str]:
    tables = [data["userConfig"] for data in declarations(project, plugin) if isinstance(data.get("userConfig"), dict)]
    defaults = {key: each.get("default") for table in tables for key, each in table.items() if isinstance(each, dict)}
    return {
        f"CLAUDE_PLUGIN_OPTION_{key.upper()}": str(value).lower() if isinstance(value, bool) else str(value)
        for key, value in defaults.items()
        if value is not None
    }
