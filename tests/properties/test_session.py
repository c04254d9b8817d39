"""After any series of changes, what the editor was told and what the cache gives equal a fresh audit."""

import asyncio
import random
import shutil

import pytest

from skillwire.cli.main import main
from skillwire.rules.engine import check_plugin
from skillwire.workspace.disk import DiskTree, core_path, encode
from skillwire.workspace.loading import open_project
from skillwire.workspace.matcher import MATCHER
from skillwire.workspace.session import Session, Settings
from tests.lsp.editor import PATIENCE, Editor
from tests.properties.samples import EFFORT, SAMPLES, TEXTS, damaged

SURROUNDED = {
    "one/skills/uses/SKILL.md": "---\ndescription: Uses things\n---\nRun `${CLAUDE_PLUGIN_ROOT}/lib/run.sh`.\n\nInvoke the `kit:made` skill.\n",
    "one/.claude-plugin/plugin.json": '{"name": "kit", "hooks": "./hooks/more.json"}',
    "one/hooks/hooks.json": '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh \\"${CLAUDE_PLUGIN_ROOT}/lib/stop.sh\\""}]}]}}',
    "one/hooks/more.json": '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "python3 $CLAUDE_PROJECT_DIR/scripts/tidy.py"}]}]}}',
    "one/scripts/tidy.py": "print(1)\n",
    "one/agents/notes.md": "Keep notes.\n",
    "commands/go.md": "---\ndescription: Goes\nmodel: sonet\n---\nGo.\n",
}
"""A plugin, and a command outside it, whose findings depend on the files around them."""
SURROUNDINGS = {
    ".gitignore": ["lib/\n", "made\n", "*.sh\n!stop.sh\n", "# nothing\n"],
    ".gitmodules": ['[submodule "a"]\n\tpath = lib\n', '[submodule "a"]\n\tpath = one/lib\n', ""],
    ".git/HEAD": [""],
    "README.md": ["Run cp -r commands ~/.claude/ to install it.\n", "Use --plugin-dir.\n"],
    "install.sh": ["cp tidy.py $1/scripts/\n", "echo done\n"],
    "CLAUDE.md": ["Read agents/notes.md first.\n", "Be brief.\n"],
    "lib/kept.txt": [""],
}


class Author:
    """Works on two plugins at random. Each step is (what, path, text or the other path)."""

    def __init__(self, root, seed):
        self.root, self.chance, self.buffers = root, random.Random(seed), {}
        for folder, name in (("one", self.chance.choice(["broken", "sound"])), ("two", self.chance.choice(list(SAMPLES)))):
            for path, (text, _) in SAMPLES[name].items():
                self.write(root / folder / path, text)

    def write(self, file, text):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(encode(text))
        return "disk", file

    def step(self):
        chance, entries = self.chance, sorted(self.root.glob("*/**/*"))
        files = [entry for entry in entries if entry.is_file() and entry not in self.buffers]
        what = chance.choice(["open", "open", "edit", "edit", "edit", "save", "close", "create", "delete", "rename"])
        if what == "open" and files:
            file = chance.choice(files)
            self.buffers[file] = file.read_bytes().decode(errors="replace")
            return what, file
        if what in ("edit", "save", "close") and self.buffers:
            file = chance.choice(sorted(self.buffers))
            if what == "save":
                return self.write(file, self.buffers[file])
            text = self.buffers.pop(file)
            if what == "edit":
                other = chance.choice([text for _, path, text in TEXTS if path.endswith(file.suffix)] or [""])
                self.buffers[file] = chance.choice([damaged(text, chance).encode(errors="replace").decode(), other])
            return what, file
        if what == "delete" and entries:
            entry = chance.choice(entries)
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
            return "disk", entry
        if what == "rename" and entries:
            entry = chance.choice(entries)
            return "disk", entry, entry.rename(entry.with_stem(f"moved{chance.randrange(10**6)}"))
        _, path, text = chance.choice(TEXTS)
        return self.write(self.root / chance.choice(["one", "two"]) / path, text)

    def fresh_audit(self):
        tree = DiskTree()
        for file, text in self.buffers.items():
            tree.set_buffer(core_path(file), text)
        project, found = open_project(tree, map(core_path, [self.root, *sorted(self.buffers)]))
        project.layout = project.layout._replace(folders=(core_path(self.root),))
        return summary(each for plugin in found.selected for each in check_plugin(project, plugin).diagnostics)


class Housekeeper(Author):
    """Changes only what lies around the components: the files of git, READMEs and installers."""

    def __init__(self, root, seed):
        self.root, self.chance, self.buffers = root, random.Random(seed), {}
        self.has_plugin = seed % 4 > 0
        for path, text in SURROUNDED.items():
            if path.startswith("one/") == self.has_plugin:
                self.write(root / path, text)

    def step(self):
        chance = self.chance
        name = chance.choice(list(SURROUNDINGS) if self.has_plugin else ["README.md", "README.md", "install.sh"])
        file, text = self.root / chance.choice(["", "one" * self.has_plugin]) / name, chance.choice(SURROUNDINGS[name])
        if file in self.buffers and chance.random() < 0.2:
            del self.buffers[file]
            return "close", file
        if file in self.buffers or ("/" not in name and chance.random() < 0.3):
            what, self.buffers[file] = "edit" if file in self.buffers else "open", text
            return what, file
        if "/" in name:
            shutil.rmtree(file.parent) if file.exists() else self.write(file, text)
            return "disk", file.parent
        file.unlink() if file.exists() and chance.random() < 0.6 else self.write(file, text)
        return "disk", file


def summary(diagnostics):
    return {(*finding.span, rule, severity, finding.message) for rule, severity, finding in diagnostics}


@pytest.mark.parametrize("seed", range(8 * EFFORT))
@pytest.mark.parametrize("worker", [Author, Housekeeper])
def test_session(tmp_path, worker, seed):
    author, session, told = worker(tmp_path, seed), Session(), {}
    session.configure(Settings(whole_workspace=True))
    session.set_folders([core_path(tmp_path)])
    session.index()
    for _ in range(15):
        for _ in range(author.chance.randint(1, 3)):
            what, *files = author.step()
            if what == "disk":
                session.changed_on_disk([core_path(file) for file in files])
            elif what == "close":
                session.close(core_path(files[0]))
            else:
                getattr(session, what)(core_path(files[0]), author.buffers[files[0]])
            if author.chance.random() < 0.3:
                session.sync()
        session.sync()
        for plugin in sorted(session.stale):
            session.check(plugin)
        if author.chance.random() < 0.7:
            session.settle()
        while session.affected:
            path = session.affected.pop()
            told[path] = session.diagnostics(path)
        assert summary(each for found in told.values() for each in found) == author.fresh_audit()


def test_an_ignore_file_above_the_opened_folder_is_read_again_on_saving(tmp_path):
    author, session = Housekeeper(tmp_path, seed=1), Session()
    hooks = core_path(tmp_path / "one/hooks/hooks.json")
    author.write(tmp_path / ".gitignore", "other\n")
    session.set_folders([core_path(tmp_path / "one")])
    session.open(hooks, SURROUNDED["one/hooks/hooks.json"])
    before = summary(session.current_diagnostics(hooks))
    author.write(tmp_path / ".gitignore", "lib/\n")
    session.rescan(hooks)
    assert before != summary(session.current_diagnostics(hooks)) == {each for each in author.fresh_audit() if each[0] == hooks}


def test_typing_in_a_readme_decides_whether_the_folder_is_a_plugin(tmp_path):
    Housekeeper(tmp_path, seed=0)
    session, readme = Session(), core_path(tmp_path / "README.md")
    session.set_folders([core_path(tmp_path)])
    session.index()
    session.open(readme, "")
    session.sync()
    for text, count in zip(SURROUNDINGS["README.md"], (0, 1), strict=True):
        session.edit(readme, text)
        session.sync()
        assert len(session.discovery.selected) == count


async def test_the_server_hears_that_a_repository_begins(tmp_path):
    author, hooks = Housekeeper(tmp_path, seed=1), "one/hooks/hooks.json"
    author.write(tmp_path / ".gitignore", "lib/\n")
    async with Editor.start(initialization_options={"show": "error"}) as editor:
        editor.switch(tmp_path)
        editor.open(hooks)
        assert not await editor.diagnostics(hooks)
        (tmp_path / "one/.git").mkdir()
        editor.changed_on_disk("one/.git")
        assert await editor.diagnostics(hooks, until=bool)


@pytest.mark.parametrize(("seed", "folder", "name"), [
    (1, "", ".gitignore"), (1, "one", ".gitignore"), (1, "", ".gitmodules"), (1, "one", ".gitmodules"),
    (1, "one", "install.sh"), (1, "one", "CLAUDE.md"), (0, "", "README.md"), (0, "", "install.sh"),
])
def test_a_cached_audit_equals_a_fresh_one_by_any_path(tmp_path, monkeypatch, capsys, seed, folder, name):
    author = Housekeeper(tmp_path / "work", seed)
    file = author.root / folder / name
    monkeypatch.setenv("SKILLWIRE_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(MATCHER, "stopped", set())

    def report(*arguments):
        return main(["audit", "--show", "hint", *map(str, arguments)]), capsys.readouterr().out

    seen = set()
    for text in (None, *SURROUNDINGS[name], None):
        file.unlink(missing_ok=True) if text is None else author.write(file, text)
        for path in ("", "one", "one/hooks/hooks.json", "one/skills") if author.has_plugin else ("", "commands/go.md"):
            seen.add((path, fresh := report(author.root / path, "--no-cache")))
            assert report(author.root / path) == fresh
    assert len(seen) > len(dict(seen))


@pytest.mark.parametrize(("worker", "seed"), [(Author, 0), (Housekeeper, 1)])
async def test_real_server(tmp_path, worker, seed):
    author = worker(tmp_path, seed)
    async with Editor.start(initialization_options={"scope": "workspace", "show": "warning"}) as editor:
        editor.switch(tmp_path)
        for _ in range(60):
            what, *files = author.step()
            path, *others = (file.relative_to(tmp_path).as_posix() for file in files)
            if what == "disk":
                editor.changed_on_disk(path, *others)
            elif what == "close":
                editor.close(path)
            else:
                (editor.open if what == "open" else editor.type)(path, author.buffers[files[0]])
            await asyncio.sleep(author.chance.choice([0, 0, 0.02]))
        expected = {(editor.uri(each[0]), each[3], each[5]) for each in author.fresh_audit() if each[4] in ("error", "warning")}
        for _ in range(PATIENCE * 20):
            heard = {(uri, each.code, each.message) for uri, params in editor.heard.items() for each in params.diagnostics}
            if heard == expected:
                break
            await asyncio.sleep(0.05)
        assert expected and heard == expected
