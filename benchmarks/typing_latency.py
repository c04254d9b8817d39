"""The time from an edit to its published diagnostics, over real standard input and output."""

import json
import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

_TYPED = "Then read `notes/summary.json` and hand over to the next skill. "
_BETWEEN_KEYS = 0.03


class Latency(NamedTuple):
    """In milliseconds."""

    median: float
    p95: float
    first_open: float


class Client:
    def __init__(self, folder: Path, environment: Mapping[str, str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(["skillwire", "lsp"], stdin=pipe, stdout=pipe, env=environment)
        self._input, self._output = cast("IO[bytes]", self.process.stdin), cast("IO[bytes]", self.process.stdout)
        self._version = 0
        self.request("initialize", {"processId": None, "rootUri": folder.as_uri(), "capabilities": {}})
        self.send(method="initialized", params={})

    def send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._input.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._input.flush()

    def receive(self) -> Any:
        length = 0
        while line := self._output.readline().strip():
            length = int(line.split(b":")[1]) if line.startswith(b"Content-Length") else length
        if not length:
            raise SystemExit("the server has stopped")
        return json.loads(self._output.read(length))

    def request(self, method: str, params: object) -> None:
        self.send(id=method, method=method, params=params)
        while self.receive().get("id") != method:
            pass

    def show(self, file: Path, text: str, *, first: bool = False) -> float:
        """Opens or edits a file. Returns the milliseconds until that version's diagnostics arrive."""
        self._version += 1
        document = {"uri": file.as_uri(), "version": self._version}
        started = time.perf_counter()
        if first:
            opened = document | {"languageId": "markdown", "text": text}
            self.send(method="textDocument/didOpen", params={"textDocument": opened})
        else:
            changes = [{"text": text}]
            self.send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": changes})
        while not document.items() <= self.receive().get("params", {}).items():
            pass
        return (time.perf_counter() - started) * 1000

    def megabytes(self) -> float:
        status = subprocess.run(["ps", "-o", "rss=", str(self.process.pid)], capture_output=True, check=True)
        return int(status.stdout) / 1024

    def stop(self) -> None:
        self.request("shutdown", None)
        self.send(method="exit")
        self.process.communicate()


def typing_latency(
    folder: Path, files: Sequence[Path], environment: Mapping[str, str], *, during_audit: bool = False
) -> Latency:
    """Types a sentence at the end of each file, a key at a time, after an audit of the whole folder or during it."""
    client = Client(folder, environment)
    texts = {file: file.read_text(encoding="utf-8") for file in files}
    first_open, *_ = (client.show(file, text, first=True) for file, text in texts.items())
    if during_audit:
        client.send(id=0, method="workspace/executeCommand", params={"command": "skillwire.audit"})
    else:
        client.request("workspace/executeCommand", {"command": "skillwire.audit"})
    times = []
    for file, text in texts.items():
        for length in range(1, len(_TYPED) + 1):
            time.sleep(_BETWEEN_KEYS)
            times.append(client.show(file, text + _TYPED[:length]))
    client.stop()
    return Latency(statistics.median(times), statistics.quantiles(times, n=20)[-1], first_open)


def memory_over_edits(folder: Path, file: Path, environment: Mapping[str, str], edits: int) -> tuple[float, float]:
    """The server's megabytes after a tenth of the edits and after all of them. No two edits leave the same text."""
    client, text = Client(folder, environment), file.read_text(encoding="utf-8")
    client.show(file, text, first=True)
    early = 0.0
    for count in range(edits):
        client.show(file, f"{text}\nWrite `out/{count}.json`, see [it](page{count}.md), then run /step-{count}.\n")
        early = client.megabytes() if count == edits // 10 else early
    late = client.megabytes()
    client.stop()
    return early, late
