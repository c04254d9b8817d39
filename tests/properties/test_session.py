"""After any series of changes, what the editor was told equals a fresh audit."""

import asyncio
import random
import shutil

import pytest

from skillwire.rules.engine import check_plugin
from skillwire.workspace.disk import DiskTree, core_path, encode
from skillwire.workspace.loading import open_project
from skillwire.workspace.session import Session, Settings
from tests.lsp.editor import PATIENCE, Editor
from tests.properties.samples import EFFORT, SAMPLES, TEXTS, damaged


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


def summary(diagnostics):
    return {(*finding.span, rule, severity, finding.message) for rule, severity, finding in diagnostics}


@pytest.mark.parametrize("seed", range(8 * EFFORT))
def test_session(tmp_path, seed):
    author, session, told = Author(tmp_path, seed), Session(), {}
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


async def test_real_server(tmp_path):
    author = Author(tmp_path, seed=0)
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
