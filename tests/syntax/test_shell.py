import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillwire.syntax.launchers import language_of, unwrap
from skillwire.syntax.shell import split


def words(text, **options):
    return [[word.text for word in command.words] for command in split(text, **options)]


@pytest.mark.parametrize(("text", "expected"), [
    ("a 'b c' \"d $E\"/f g\\ h # note", [["a", "b c", "d $E/f", "g h"]]),
    ("a && b || c | d; e &", [["a"], ["b"], ["c"], ["d"], ["e"]]),
    ("if [[ -f a && $b > c ]]; then d; fi", [["[[", "-f", "a", "&&", "$b", ">", "c", "]]"], ["d"]]),
    ('x "$(y "z")" `w`', [["y", "z"], ["w"], ["x", '$(y "z")', "`w`"]]),
    ("case $x in a|b) c;; *) d;; esac; e", [["case", "$x"], ["c"], ["d"], ["e"]]),
    ("a \\\r\n b\r\nc", [["a", "b"], ["c"]]),
    ("(cd a && b)", [["cd", "a"], ["b"]]),
    ("a 'unclosed", [["a", "unclosed"]]),
])
def test_commands_and_words(text, expected):
    assert words(text) == expected


def test_assignments_redirects_and_operators():
    (first, _) = split("A=1 run >out.json 2>&1 || true")
    assert [word.text for word in first.assignments] == ["A=1"]
    assert [(each.descriptor, each.operator, each.target.text) for each in first.redirects] == [("", ">", "out.json"), ("2", ">&", "1")]
    assert first.operator == "||"


def test_here_document_is_not_read_as_commands():
    text = "cat <<'EOF' > a\nrm x\nEOF\nls"
    first, second = split(text)
    assert text[slice(*first.redirects[0].body)] == "rm x\n"
    assert second.name == "ls"


def test_expansions_know_their_quoting():
    (command,) = split("${A}/x \"$B\" '$C' ${D:-e}")
    found = [(each.name, each.quoted, each.default) for word in command.words for each in word.expansions]
    assert found == [("A", False, None), ("B", True, None), ("D", False, "e")]


def test_characters_map_back_through_quotes():
    text = 'bash -c "echo \\"hi\\""'
    word = split(text)[0].words[2]
    assert text[slice(*word.place(6, 8))] == "hi"


def test_placeholders_are_words_only_when_asked():
    assert words("run <in file> --to <dir>/a.json", placeholders=True) == [["run", "<in file>", "--to", "<dir>/a.json"]]
    assert words("run <a >b") == [["run"]]


@given(st.text("ab $(){}[]<>&|;'\"`\\\n#=-1") | st.just("$(" * 500))
def test_any_text_gives_places_inside_it(text):
    for command in split(text):
        unwrap(command.words)
        for word in command.all_words:
            assert 0 <= word.start <= word.end <= len(text)
            assert all(text[word.offset(index)] == character for index, character in enumerate(word.text))


@pytest.mark.parametrize(("text", "expected"), [
    ("python3 -u -X utf8 a.py go", ("script", "a.py", "python", "python", ["go"])),
    ("uv run --with rich --script a.py", ("script", "a.py", "python", "uv", [])),
    ("uv run python -m pkg.cli x", ("module", "pkg.cli", "python", "python", ["x"])),
    ("exec env A=1 timeout 5 /bin/bash -lc 'x y'", ("code", "x y", "shell", "bash", [])),
    ("npx -y tsx@4 a.ts", ("script", "a.ts", "typescript", "tsx", [])),
    ("bun run a.mjs", ("script", "a.mjs", "javascript", "bun", [])),
    ("bun run lint", ("program", "bun", None, None, ["run", "lint"])),
    ("npx @scope/tool x", ("program", "@scope/tool", None, "npx", ["x"])),
    ("${PYTHON:-python3} a", ("script", "a", "python", "python", [])),
    ("./hooks/guard", ("script", "./hooks/guard", None, None, [])),
    ("python3 - x", ("stdin", "python3", "python", "python", ["x"])),
])
def test_launchers_are_taken_off(text, expected):
    kind, target, language, interpreter, arguments = unwrap(split(text)[0].words)
    assert (kind, target.text, language, interpreter, [word.text for word in arguments]) == expected


def test_looking_a_program_up_starts_nothing():
    assert unwrap(split("command -v python3")[0].words) is None


def test_first_line_outranks_the_extension():
    assert language_of("/a/run.sh", "#!/usr/bin/env python3\n") == "python"
    assert language_of("/a/run.ts", "#!/usr/bin/env -S bun run\n") == "typescript"
    assert language_of("/a/run", "echo") is None
