"""Argument placeholders that are replaced inside code."""

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_twins,
    assert_warning_only_when_sure,
)
from tests.builders import TWIN, bash_fence, faults, findings, tidy_skill
from tests.fixtures import check, diagnose, memory_tree

AWK = "=== commands/count.md\n---\nargument-hint: <>\n---\nCount with `awk 'NF { print $1 }'`.\n"
HINTED = "=== commands/count.md\n---\nargument-hint: <>\n---\nCount with `awk 'NF { print $0 }'`.\n"
TWO_ARGUMENTS = "=== commands/trim.md\n---\nargument-hint: <branch> <tag>\n---\n"


def test_parameters_of_awk_and_of_shell_functions_are_escaped():
    check("argument-in-code", r"""
        === commands/count.md
        ---
        argument-hint: "[file] [column] [order]"
        ---
        ```bash
        awk -F'\t' '{ print $1, $2; }' "$0"
                            ^^ warning: `$1` is meant for awk
        say() {
          echo "$1" "${2}"
                ^^ the shell function
        }
        say "$1"
        ```
    """, fixed={"commands/count.md": r"""'{ print \$1, \$2; }' "$0" """.strip()})


def test_it_is_a_note_without_arguments_and_nothing_in_an_agent():
    check("argument-in-code", """
        === skills/count/SKILL.md
        It costs $1.00. Use `awk 'NF {print $1}'`.
                                            ^^ info
        === agents/counter.md
        Use `awk 'NF {print $1}'` on $ARGUMENTS.
    """)


@pytest.mark.parametrize(("group", "severity"), [("tools", "warning"), ("_private", "info")])
def test_a_skill_that_is_set_aside_takes_no_arguments(group, severity):
    fixture = f"=== skills/{group}/count/SKILL.md\nRun `awk 'NF {{ print $0 }}'` on $ARGUMENTS."
    assert [each.severity for each in diagnose(memory_tree(fixture, True), "argument-in-code")] == [severity]


# The first filling of `<>` draws a warning, and the second at most a note.
EVIDENCE = {
    "argument-in-code": [
        (AWK.replace("$1", "$2"), "<topic>", "[flags]"),
        (AWK.replace("$1", "$2"), "<a topic>", "<one of 'topic', 'date'>"),
        ("=== commands/count.md\nCount $ARGUMENTS.\n```bash\nsay() { echo $1; }\n<>say hi\n```", "", "# "),
        ("=== commands/count.md\nCount $ARGUMENTS.\n```bash\n<>ls | awk 'NF { print $1 }'\n```", "", "# "),
        (AWK.replace("$1", "$2"), "<topic>", "<path-to-topic>"),
        (AWK.replace("$1", "$2"), "FROM TO [--fast] [--dry]", "FROM [--fast] [--dry] [--loud]"),
        (AWK.replace("$1", "$<>").replace("hint: <>", "hint: <topic>"), "3", "9"),
        ("=== commands/count.md\nTry /count --all <>\nRun `awk 'NF { print $1 }'`.", "<column>", "to see every row"),
        ("=== commands/count.md\nCount $ARGUMENTS.\n```\n<>\nls | awk 'NF { print $1 }'\n```", "cd logs", "/count"),
        ("=== commands/count.md\nCount $ARGUMENTS.\n```<>\nls | awk 'NF { print $1 }'\n```", "sh", "yaml"),
        ("=== commands/count.md\nCount $ARGUMENTS.\n\n<> `awk 'NF { print $1 }'`.", "Run", "For example,"),
        (AWK, "<files>", "<file>"),
        (AWK, "[dev | test | prod] [version]", "[add | list | drop] [args...]"),
        (AWK.replace("$1", "$2"), "<file> <column> <order>", "<file> <column>"),
        (AWK, "[--limit N]", "[csv | json]"),
        (AWK.replace("$1", "$2"), "<task description>", "<task id>"),
        (AWK, "[file, column]\narguments: [file, column]", "(no arguments)"),
        ("=== commands/count.md\nRun `awk 'NF { print <> }'` on $ARGUMENTS.", "$0", '"$0"'),
        ("=== commands/count.md\nRun `awk 'NF { print $1 }'`. `<>` is the column.", "$2", "$1"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "sure", "doubtful"), [(rule, *each) for rule in EVIDENCE for each in EVIDENCE[rule]]
)
def test_a_warning_needs_evidence(rule, fixture, sure, doubtful):
    assert_warning_only_when_sure(rule, fixture, sure, doubtful)


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("argument-in-code", HINTED, "none, or a port", "(no arguments, it counts every port)"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("argument-in-code", tidy_skill("«Usage: `/tidy <file> <column>`. ¦»Count with `awk 'NF { print $1 }'`.")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


# One fault as several authors would write it.
FAULTS = {
    "argument-in-code": [
        TWO_ARGUMENTS + bash_fence(r"perl -pe 's/v(\d+)/$1/' CHANGES"),
        TWO_ARGUMENTS + r"Run `perl -i.bak -pe 's{(\w+)_old}{$1}g' list.txt`.",
        TWO_ARGUMENTS + bash_fence(r"git tag | ruby -ne 'puts $1 if /^v(\d+)/'"),
        TWO_ARGUMENTS + bash_fence(r"git tag | perl -ne 'print $1 if /^v(\d+)/'"),
        TWO_ARGUMENTS + bash_fence("""node -e 'console.log(process.version.replace(/v(.*)/, "$1"))'"""),
        TWO_ARGUMENTS + bash_fence("cat > check.sh <<'EOF'\n#!/bin/sh\ngrep -q WIP \"$1\"\nEOF"),
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in FAULTS for each in FAULTS[rule]])
def test_a_fault_warns(rule, fixture):
    assert len(faults(rule, fixture)) == 1


# What only looks like the fault.
LOOKALIKES = {
    "argument-in-code": [
        TWO_ARGUMENTS + bash_fence(r"perl -pe 's/v(\d+)/\$1/' CHANGES"),
        TWO_ARGUMENTS + bash_fence(r"perl -pe 's/VERSION/$1/' CHANGES"),
        TWO_ARGUMENTS + bash_fence(r"perl -pe 's/v(\d+)/$0/' CHANGES"),
        TWO_ARGUMENTS + bash_fence("""node -e 'require("./tag.js").make("$1")'"""),
        TWO_ARGUMENTS + bash_fence("""node -e 'fetch("https://example.org/tags").then(r => show("$1"))'"""),
        TWO_ARGUMENTS + bash_fence("cat > notes.txt <<'EOF'\nTagged $1\nEOF"),
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in LOOKALIKES for each in LOOKALIKES[rule]])
def test_a_lookalike_does_not(rule, fixture):
    assert not faults(rule, fixture)


@pytest.mark.parametrize("code", [
    "awk '«NR==1 ¦»{print $1}'",
    "awk «-v a=b¦-F:» '{ print $1, $0 }'",
    "gawk -F ',' '{print $1«;¦»}'",
    "first() { ls | awk '{print $1}'«; echo $1¦»; }\nfirst",
])
def test_an_awk_program_that_only_prints_fields_is_spared(code):
    fixture = f"=== commands/count.md\nCount $ARGUMENTS.\n{bash_fence(code)}"
    assert_loud_only_where_lost("argument-in-code", fixture)
    assert not findings("argument-in-code", TWIN.sub(r"\2", fixture))


@pytest.mark.parametrize("usage", [
    "Scope: `$ARGUMENTS` — `all` (default), `ports`, `«--deep¦ships»`.",
    "`$ARGUMENTS` is one of `all`, `ports` or `ships`«, then a limit¦»",
    "`$ARGUMENTS`:\n- (empty) — every port\n- `«last N¦recent»` — the latest\n- `{port}` — that one",
    "Take `$ARGUMENTS`: `port`, `ship`«,¦ or» `day`",
    "`$ARGUMENTS`:\n- `all` (default) — every port\n- `recent` — the latest\n- `{«question¦port»}` — that one",
])
def test_values_that_are_spelt_out_show_a_single_word(usage):
    assert_loud_only_where_lost("argument-in-code", tidy_skill(f"{usage}\n\n" + bash_fence("awk '$1 > 3' tides.txt")))
