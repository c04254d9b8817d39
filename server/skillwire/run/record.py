"""Recording chains: which runs are still to be made, and making one."""

import json
import os
import shutil
import tempfile
from collections.abc import Collection, Sequence
from typing import Any

from skillwire.benchmark.inputs import FORMAT_VERSION, InputError, mapping, mappings, require_version, string
from skillwire.benchmark.transcripts.events import UNFINISHED
from skillwire.facts.chain_files import Chain
from skillwire.project.model import Plugin
from skillwire.run.conversation import Ending, converse
from skillwire.text import paths
from skillwire.text.records import NamedTuple
from skillwire.text.wording import brief
from skillwire.workspace.json_lines import json_document

_LEDGER = "record.json"


class Settings(NamedTuple):
    claude: str
    seconds: float
    max_turns: int
    permission_mode: str
    allowed_tools: Sequence[str]
    expected_skills: Collection[str]
    """Those that are not the plugin's and are no leak."""
    options: Sequence[str]
    """Further options for `claude`."""


class Take(NamedTuple):
    """One run to be made."""

    chain: Chain
    plugin: Plugin
    fixture: str | None
    number: int

    @property
    def name(self) -> str:
        return f"run-{self.number}.jsonl"


class Recording:
    """An output folder. Its ledger says which runs finished, and what each chain was when it was run."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._path = paths.child(folder, _LEDGER)
        self._chains: dict[str, Any] = {}
        if os.path.lexists(self._path):
            try:
                stored = mapping(json_document(self._path))
            except ValueError as error:
                raise InputError(f"{self._path}: {error}") from error
            require_version(self._path, stored.get("version"))
            self._chains = mapping(stored.get("chains"))

    def is_done(self, take: Take) -> bool:
        entry = mapping(self._chains.get(take.chain.id))
        finished = [name for name in mapping(entry.get("finished")) if os.path.isfile(self._file(take, name))]
        if finished and entry.get("chain") != _identity(take.chain):
            remedy = f"delete {paths.child(self.folder, take.chain.id)} or choose another --output"
            raise InputError(f"chain `{take.chain.id}` has changed since it was recorded; {remedy}")
        return take.name in finished

    def make(self, take: Take, settings: Settings) -> Ending:
        """A run that does not finish is kept too, closed by an error so that it can only be UNSCORED."""
        path = self._file(take, take.name)
        os.makedirs(paths.parent(path), exist_ok=True)
        self._note(take, finished=False)
        with tempfile.TemporaryDirectory(prefix="skillwire-", ignore_cleanup_errors=True) as scratch:
            project = os.path.join(scratch, "project")
            if take.fixture:
                shutil.copytree(take.fixture, project, ignore=self._own_folder, ignore_dangling_symlinks=True)
            os.makedirs(project, exist_ok=True)
            ending = Ending("stopped", "the recording was interrupted")
            with open(path + ".part", "wb") as file:
                try:
                    ending = converse(
                        _command(take.plugin, settings),
                        take.chain.prompts,
                        project,
                        file,
                        settings.seconds,
                        lambda init: objection(init, take.plugin, settings.expected_skills),
                    )
                finally:
                    if ending.kind != "finished":
                        error = {"type": "result", "subtype": UNFINISHED, "is_error": True, "result": ending.reason}
                        file.write(json.dumps(error).encode() + b"\n")
        os.replace(path + ".part", path)
        self._note(take, finished=ending.kind == "finished")
        return ending

    def _file(self, take: Take, name: str) -> str:
        return paths.child(self.folder, f"{take.chain.id}/{name}")

    def _own_folder(self, folder: str, names: list[str]) -> list[str]:
        return [name for name in names if os.path.realpath(os.path.join(folder, name)) == os.path.realpath(self.folder)]

    def _note(self, take: Take, *, finished: bool) -> None:
        entry, identity = mapping(self._chains.get(take.chain.id)), _identity(take.chain)
        runs = mapping(entry.get("finished")) if entry.get("chain") == identity else {}
        runs.pop(take.name, None)
        self._chains[take.chain.id] = {"chain": identity, "finished": runs | ({take.name: True} if finished else {})}
        with open(self._path + ".part", "w", encoding="utf-8") as file:
            json.dump({"version": FORMAT_VERSION, "chains": self._chains}, file, indent=2)
        os.replace(self._path + ".part", self._path)


def _identity(chain: Chain) -> dict[str, Any]:
    return {"plugin": chain.plugin, "prompts": list(chain.prompts), "fixture": chain.fixture}


def _command(plugin: Plugin, settings: Settings) -> list[str]:
    return [
        settings.claude,
        *("-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"),
        *("--replay-user-messages", "--no-session-persistence"),
        *("--setting-sources", "project,local", "--plugin-dir", plugin.root),
        *("--max-turns", str(settings.max_turns), "--permission-mode", settings.permission_mode),
        *settings.options,
        *("--allowedTools", "Skill", f"Read(/{plugin.root}/**)", *settings.allowed_tools),
    ]


def objection(init: dict[str, Any], plugin: Plugin, expected_skills: Collection[str]) -> str | None:
    """Why a run that began with this event would not measure the plugin alone."""
    loaded = [each for each in mappings(init.get("plugins")) if each.get("path") != "builtin"]
    root = os.path.realpath(plugin.root)
    own = [
        each for each in loaded if os.path.realpath(string(each.get("path"))) == root or each.get("name") == plugin.name
    ]
    if others := [string(each.get("name")) for each in loaded if each not in own[:1]]:
        return f"another plugin leaked into the run: {brief(', '.join(others))}"
    if not own:
        errors = (string(error.get("message")) for error in mappings(init.get("plugin_errors")))
        return f"Claude Code did not load `{plugin.name}`: {brief(next(errors, '')) or 'run `skillwire audit` on it'}"
    skills = init.get("skills")
    names = (string(name) for name in (skills if isinstance(skills, list) else ()))
    if leaked := [
        name for name in names if not name.startswith(f"{own[0].get('name')}:") and name not in expected_skills
    ]:
        listed = brief(" ".join(leaked), 400)
        return f"a skill that is not the plugin's leaked into the run; if it is built in, pass --expect-skills {listed}"
    return None
