import json
import os
import sys

import pytest

from skillwire.cli.main import main
from skillwire.rules import engine, registry
from skillwire.rules.registry import all_rules
from skillwire.workspace.disk import decode
from tests.fixtures import write

SKILL = "skills/ship/SKILL.md"
TRAP = "---\ndescription: Ships a release\nargument-hint: [a] [b]\n---\nShip it.\n"
FATAL = "---\ndescription: >\n  Ships a release\nargument-hint: [a] [b]\n---\nShip it.\n"
POSIX = pytest.mark.skipif(os.name == "nt", reason="needs POSIX files")


@pytest.fixture
def audit(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, f"=== {SKILL}\n{TRAP}"))

    def run(*arguments):
        status = main(["audit", *arguments])
        run.out, run.err = capsys.readouterr()
        return status

    def grave(*arguments):
        run(*arguments, "--format", "json")
        found = json.loads(run.out)["findings"]
        return [(each["path"], each["rule"], each["severity"]) for each in found if each["severity"] in ("error", "warning")]

    run.grave = grave
    return run


def test_text_shows_the_line_a_caret_the_fix_and_a_summary(audit):
    assert audit() == 0
    assert f"{SKILL}:3:16: warning[unquoted-value]" in audit.out
    assert "  3 | argument-hint: [a] [b]\n    |                ^^^^^^^\n" in audit.out
    assert "Checked 2 files in 1 plugin: 1 warning.\nFixable: 1 with --fix." in audit.out
    assert "\x1b" not in audit.out


def test_json_has_the_promised_keys(audit):
    audit("--format", "json", "--select", "unquoted-value")
    report = json.loads(audit.out)
    [found] = report["findings"]
    assert (report["version"], report["files"], report["skipped"]) == (1, 2, [])
    assert [found[key] for key in ("line", "column", "end_line", "end_column")] == [3, 16, 3, 23]
    assert (found["fix"]["safe"], found["related"]) == (True, [])


def test_exit_status_follows_fail_on(audit, tmp_path):
    assert (audit(), audit("--fail-on", "warning"), audit("--fail-on", "warning", "--ignore", "unquoted-value")) == (0, 1, 0)
    (tmp_path / SKILL).write_text(FATAL)
    assert audit() == 1


def test_bad_usage_names_its_cause(audit, capsys):
    assert audit("nowhere") == 2
    assert "nowhere: no such file or folder" in audit.err
    with pytest.raises(SystemExit, match="2"):
        audit("--ignore", "unqoted-value")
    assert "did you mean `unquoted-value`" in capsys.readouterr().err


def test_an_empty_folder_says_that_nothing_was_checked(audit, tmp_path_factory):
    assert audit(str(tmp_path_factory.mktemp("empty"))) == 0
    assert "Nothing was checked" in audit.out


def test_one_file_is_checked_in_its_plugin_and_alone_reported(audit, tmp_path):
    write(tmp_path, "=== skills/plan/SKILL.md\n---\ndescription: Plans\n---\nThen invoke the `demo:shipp` skill.\n")
    assert [path for path, _, _ in audit.grave("skills/plan/SKILL.md")] == ["skills/plan/SKILL.md"]
    assert json.loads(audit.out)["files"] == 1


@POSIX
@pytest.mark.parametrize(("spoil", "cause"), [
    (lambda path: path.write_bytes(b"---\n\0\1"), "binary"),
    (lambda path: path.write_text(TRAP, encoding="utf-16"), "UTF-16"),
    (lambda path: path.write_text("x" * 5_000_000), "limit of 4 MiB"),
    (lambda path: path.write_text("---\na:\n  " + "[" * 5000 + "]" * 5000 + "\n---\n"), "limit of 100 levels"),
    (lambda path: path.write_text("---\na0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 40)) + "---\n"), "limit of 200,000"),
    (os.mkfifo if os.name != "nt" else None, "pipe"),
    (lambda path: path.symlink_to(path), "loop"),
    (lambda path: path.symlink_to("gone"), "leads nowhere"),
])
def test_bad_input_is_named_and_the_rest_still_checked(audit, tmp_path, spoil, cause):
    (tmp_path / "skills/bad").mkdir()
    spoil(tmp_path / "skills/bad/SKILL.md")
    assert (SKILL, "unquoted-value", "warning") in audit.grave()
    [skipped] = json.loads(audit.out)["skipped"]
    assert skipped["path"] == "skills/bad/SKILL.md"
    assert cause in skipped["reason"]
    assert audit() == 2


def test_python_with_one_nul_is_refused_as_python_does():
    assert "Python refuses" in decode("/guard.py", b"pass\n" * 200 + b"NUL = '\0'\n").reason


def test_a_long_text_with_one_nul_is_checked(audit, tmp_path):
    (tmp_path / SKILL).write_text(TRAP + "Tag the commit.\n" * 100 + "Strip `[\0-\x1f]`.\n")
    assert (SKILL, "unquoted-value", "warning") in audit.grave()
    assert not json.loads(audit.out)["skipped"]


def test_an_unreadable_folder_is_not_nothing_found(audit, tmp_path_factory, monkeypatch):
    folder, scandir = tmp_path_factory.mktemp("locked"), os.scandir

    def refusing(path):
        if path == folder.as_posix():
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert audit(str(folder)) == 2
    assert "permission denied" in audit.out
    assert "Nothing was checked" not in audit.out


@POSIX
def test_a_folder_that_links_to_itself_ends(audit, tmp_path):
    (tmp_path / "commands").mkdir()
    (tmp_path / "commands/go.md").write_text(TRAP)
    (tmp_path / "commands/again").symlink_to(".")
    assert [path for path, _, _ in audit.grave()] == ["commands/go.md", SKILL]


def test_a_rule_that_throws_costs_only_its_own_result(audit, monkeypatch):
    monkeypatch.setitem(registry._RULES, "duplicate-key", all_rules()["duplicate-key"]._replace(check=lambda project, file: 1 / 0))
    monkeypatch.setattr(engine, "_groups", engine._groups.__wrapped__)
    assert audit() == 3
    assert "unquoted-value" in audit.out
    assert "ZeroDivisionError" in audit.err


def test_a_comment_suppresses_its_line_or_the_next(audit, tmp_path):
    (tmp_path / SKILL).write_text(TRAP.replace("argument", "# skillwire: ignore[unquoted-value]\nargument"))
    assert audit.grave() == []
    (tmp_path / SKILL).write_text(TRAP.replace("description", "# skillwire: ignore[unquoted-value]\ndescription"))
    assert len(audit.grave()) == 1


def test_a_baseline_survives_moved_lines_and_shows_what_is_new(audit, tmp_path, monkeypatch):
    assert audit("--write-baseline", "known.json", "--fail-on", "warning") == 0
    (tmp_path / SKILL).write_text(TRAP.replace("---\n", "---\nlicense: MIT\n", 1))
    write(tmp_path, f"=== skills/new/SKILL.md\n{TRAP}")
    monkeypatch.chdir("skills")
    assert audit.grave("..", "--baseline", "../known.json") == [("new/SKILL.md", "unquoted-value", "warning")]


@pytest.mark.parametrize(("text", "cause"), [("{", "not valid JSON"), ("[]", "not a skillwire baseline"), ('{"version": 9}', "version 9")])
def test_a_bad_baseline_is_refused(audit, tmp_path, text, cause):
    (tmp_path / "known.json").write_text(text)
    assert audit("--baseline", "known.json") == 2
    assert cause in audit.err


@pytest.mark.parametrize(("config", "severities"), [
    ('ignore = ["unquoted-value"]', []),
    ('select = ["duplicate-key"]', []),
    ('exclude = ["skills/ship"]', []),
    ('[severity]\nunquoted-value = "error"', ["error"]),
    ('[[overrides]]\npaths = ["skills/*/SKILL.md"]\nignore = ["unquoted-value"]', []),
    ('[[overrides]]\npaths = ["agents/**"]\nignore = ["unquoted-value"]', ["warning"]),
])
def test_configuration(audit, tmp_path, config, severities):
    (tmp_path / "skillwire.toml").write_text(f"version = 1\n{config}\n")
    assert [severity for _, _, severity in audit.grave()] == severities


def test_pyproject_holds_configuration_too(audit, tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.skillwire]\nfail-on = "warning"\n')
    assert (audit(), audit("--fail-on", "error")) == (1, 0)


@pytest.mark.parametrize(("config", "cause"), [
    ("ignore = [", "not valid TOML"),
    ("ignor = []", "did you mean `ignore`"),
    ("ignore = 3", "must be a list of strings"),
    ('ignore = ["nothing-like-it"]', "unknown rule"),
    ('show = "loud"', "use one of hint, info, warning, error"),
    ("version = 2", "reads version 1"),
    ("[[overrides]]\nignore = []", "needs `paths`"),
])
def test_bad_configuration_is_refused_with_its_cause(audit, tmp_path, config, cause):
    (tmp_path / "skillwire.toml").write_text(config)
    assert audit() == 2
    assert audit.err.startswith("skillwire: skillwire.toml: ")
    assert cause in audit.err


def test_the_agent_skills_target_adds_rules(audit):
    assert len(audit.grave("--target", "agent-skills")) > len(audit.grave())


@POSIX
@pytest.mark.parametrize("form", ["text", "github"])
def test_a_plugin_cannot_steer_a_terminal_or_forge_an_annotation(audit, tmp_path, form):
    folder = tmp_path / "skills" / "a\n::error::x\x1b[2J"
    folder.mkdir()
    (folder / "SKILL.md").write_text(TRAP.replace("[b]", "[b] ##[error]\u202e%0A::error::y"))
    audit("--format", form)
    assert "\x1b" not in audit.out
    assert "\u202e" not in audit.out
    assert "##[" not in audit.out
    assert not [line for line in audit.out.splitlines() if line.lstrip().startswith("::error")]


def test_a_file_name_cannot_open_a_line_with_a_workflow_command(audit, tmp_path, monkeypatch):
    write(tmp_path, f"=== commands/::error::x.md\n{TRAP}")
    monkeypatch.chdir("commands")
    audit()
    assert audit.out.startswith("./::error::x.md:3")


def test_explain_prints_a_page_and_the_list(capsys):
    assert (main(["explain", "unquoted-value"]), main(["explain"]), main(["explain", "nope"])) == (0, 0, 2)
    out = capsys.readouterr().out
    assert "## Flagged" in out
    assert all(f"\n{name} " in out for name in all_rules())


def test_the_command_line_does_not_load_the_language_server(tmp_path):
    import subprocess

    code = "import sys; from skillwire.cli.main import main; main(['audit', '--no-cache']); assert not {'pygls', 'jsonschema'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=write(tmp_path, f"=== {SKILL}\n{TRAP}"), check=True)
