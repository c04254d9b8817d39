"""`skillwire record`."""

import argparse
import os
import shlex
import shutil
import signal
import sys
from typing import Any

from skillwire.benchmark.inputs import InputError
from skillwire.cli.common import FAILED, OK, Target, UsageError, existing_paths, open_target
from skillwire.project.chain_names import named
from skillwire.report.terminal import printable
from skillwire.run.record import Recording, Settings, Take
from skillwire.text import paths
from skillwire.text.wording import counted
from skillwire.workspace.chain_runs import chain_plugin, read_chains
from skillwire.workspace.disk import core_path


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    several: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
    add = parser.add_argument
    add("path", nargs="?", default=".", metavar="PATH")
    add("--chains", required=True, metavar="FILE", help="the chains to run")
    add("--output", required=True, metavar="DIR", help="where the transcripts go; runs already there are kept")
    add("--only", **several, metavar="ID", help="run only these chains")
    add("--repeats", type=_positive, default=1, metavar="N", help="runs of each chain (default 1)")
    add("--timeout", type=_positive, default=900, metavar="SECONDS", help="for each run (default 900)")
    add("--max-turns", type=_positive, default=50, metavar="N", help="for each prompt (default 50)")
    add("--yes", "-y", action="store_true", help="do not ask before spending")
    add("--claude", default="claude", metavar="PROGRAM", help="the Claude Code to run (default: the one on PATH)")
    add("--model", help="passed to Claude Code")
    add("--settings", metavar="FILE", help="passed to Claude Code, which does not load your user settings here")
    add("--allow-tools", **several, metavar="TOOL", help="also allow these, such as 'Bash(python3 *)'")
    add("--expect-skills", **several, metavar="NAME", help="built-in skills that are not to be taken for a leak")
    add("--dangerously-skip-permissions", action="store_true", help="let the runs do anything; only in a sandbox")


def run(arguments: argparse.Namespace) -> int:
    target = open_target(arguments.path)
    try:
        takes = _takes(target, arguments)
        recording = Recording(core_path(arguments.output))
        pending = [take for take in takes if not recording.is_done(take)]
    except InputError as error:
        raise UsageError(str(error)) from error
    unfinished = 0
    if pending:
        settings = _settings(target, arguments)
        _confirm(pending, len(takes) - len(pending), arguments)
        unfinished = _record(recording, pending, settings)
    if unfinished:
        _say(f"{counted(unfinished, 'run')} did not finish, and will show as UNSCORED. The same command resumes.")
    score = ["skillwire", "benchmark", arguments.path, "--chains", arguments.chains, "--transcripts", arguments.output]
    _say(f"{len(takes) - unfinished} of {counted(len(takes), 'run')} recorded. To score: {shlex.join(score)}")
    return FAILED if unfinished else OK


def _say(text: str) -> None:
    print(printable(text), flush=True)


def _takes(target: Target, arguments: argparse.Namespace) -> list[Take]:
    """Every run that is wanted, each chain once before any is repeated. All is checked before anything is spent."""
    project, file = target.project, existing_paths([arguments.chains])[0]
    listed = read_chains(project, file, target.cwd)
    if unknown := set(arguments.only) - {chain.id for chain in listed}:
        raise InputError(f"{arguments.chains}: no chain has the id `{min(unknown)}`")
    takes = []
    for chain in (chain for chain in listed if not arguments.only or chain.id in arguments.only):
        where, plugin = f"{arguments.chains}:{chain.line}", chain_plugin(project, target.plugins, chain)
        if plugin is None and chain_plugin(project, project.plugins, chain):
            continue
        if plugin is None or plugin.kind != "plugin":
            raise InputError(f"{where}: no plugin here is called `{chain.plugin}`")
        if missing := [name for name in (chain.producer, chain.consumer) if not named(project, plugin, name)]:
            raise InputError(f"{where}: `{plugin.name}` has no skill, command or agent called `{missing[0]}`")
        fixture = core_path(os.path.join(paths.parent(file), chain.fixture)) if chain.fixture else None
        if fixture and not os.path.isdir(fixture):
            raise InputError(f"{where}: the fixture `{chain.fixture}` is not a folder")
        if chain.prompts:
            takes.append(Take(chain, plugin, fixture, 1))
        else:
            _say(f"{where}: chain `{chain.id}` has no `prompts`, so it is left out")
    if not takes:
        raise InputError(f"{arguments.chains}: no chain with `prompts` is for {arguments.path}")
    return [take._replace(number=number) for number in range(1, arguments.repeats + 1) for take in takes]


def _settings(target: Target, arguments: argparse.Namespace) -> Settings:
    claude = shutil.which(arguments.claude)
    if claude is None:
        remedy = "install Claude Code, or name it with --claude"
        raise UsageError(
            f"`{arguments.claude}` was not found, so nothing was run and the chains stay UNSCORED; {remedy}"
        )
    options = ["--model", arguments.model] if arguments.model else []
    options += ["--settings", *existing_paths([arguments.settings])] if arguments.settings else []
    return Settings(
        os.path.abspath(claude),
        arguments.timeout,
        arguments.max_turns,
        "bypassPermissions" if arguments.dangerously_skip_permissions else "acceptEdits",
        arguments.allow_tools,
        {*target.project.data("bundled-skills")["skills"], *arguments.expect_skills},
        options,
    )


def _confirm(pending: list[Take], done: int, arguments: argparse.Namespace) -> None:
    prompts = counted(sum(len(take.chain.prompts) for take in pending), "prompt")
    kept = f" ({done} already recorded)" if done else ""
    _say(f"This makes {counted(len(pending), 'run')} of Claude Code{kept}, {prompts} in all, on your account.")
    _say(f"Each may take {arguments.timeout} seconds, and {arguments.max_turns} turns a prompt. Hooks will run.")
    if arguments.dangerously_skip_permissions:
        _say("Permissions are bypassed: the runs can do whatever you can.")
    if not arguments.yes:
        print("Go ahead? [y/N] ", end="", flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise UsageError("nothing was run; answer `y`, or pass --yes")


def _record(recording: Recording, pending: list[Take], settings: Settings) -> int:
    """Returns how many runs are still unfinished."""
    unfinished = len(pending)
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the run is ended with us
    try:
        for index, take in enumerate(pending, 1):
            chain = take.chain
            _say(f"[{index}/{len(pending)}] {chain.id}, run {take.number}: {chain.producer} -> {chain.consumer}")
            ending = recording.make(take, settings)
            unfinished -= ending.kind == "finished"
            _say("  recorded" if ending.kind == "finished" else f"  UNSCORED: {ending.reason}")
            if ending.denied_tools:
                _say(f"  calls of {', '.join(ending.denied_tools)} were denied; see --allow-tools unless a hook did it")
            if ending.kind == "stopped":
                break
    except OSError as error:
        raise UsageError(f"the run could not be made: {error}") from error
    except KeyboardInterrupt:
        _say("Interrupted. The same command resumes.")
        raise
    finally:
        signal.signal(signal.SIGTERM, before)
    return unfinished
