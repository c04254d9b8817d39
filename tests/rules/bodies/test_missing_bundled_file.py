"""Files that a body names and the plugin lacks."""

import pytest

from tests.assertions import (
    assert_fault_and_lookalike,
    assert_guess_is_a_note,
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_warning_only_when_sure,
)
from tests.builders import (
    COUNT_COMMAND,
    DEMO,
    PLUGIN_ROOT,
    SHIP,
    SHIP_TEMPLATE,
    SHIP_WITH_FILES,
    SHIP_WITH_INTRO,
    SYNC_SKILL,
    bash_fence,
    faults,
    severity_set,
    ship_skill,
)
from tests.fixtures import check, diagnose, memory_tree

SHARED = "=== lib/knots.js\n" + SHIP_WITH_FILES
IN_COMPANY = SHIP_WITH_FILES + "Run `scripts/pack.py`, as `references/intro.md` says.\n\n"
PROJECT_SKILL = "=== .claude/skills/seed/scripts/load.py\n=== .claude/skills/seed/SKILL.md\n"
RESET_COMMAND = PROJECT_SKILL + "Seed it.\n=== .claude/commands/reset.md\n"


def test_bundled_files_that_are_missing():
    check(
        "missing-bundled-file",
        """
        === workflows/sweep.js
        === skills/ship/scripts/pack.py
        === skills/ship/SKILL.md
        Read `references/rules.md`, then run `python scripts/pakc.py`.
              ^^^^^^^^^^^^^^^^^^^ warning: `references/rules.md` does not exist
                                                     ^^^^^^^^^^^^^^^ did you mean `scripts/pack.py`

        Workflow({scriptPath: "${CLAUDE_PLUGIN_ROOT}/sweep.js"})
                               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error

        State: !`bash ${CLAUDE_SKILL_DIR}/state.sh`
                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ fails as the skill loads
    """,
        fixed={"skills/ship/SKILL.md": "${CLAUDE_PLUGIN_ROOT}/workflows/sweep.js"},
    )


def test_files_that_are_made_optional_lent_or_the_users_stay_quiet():
    check(
        "missing-bundled-file",
        """
        === skills/terms/SKILL.md
        === skills/terms/references/words.md
        === skills/ship/SKILL.md
        Write the notes to `references/notes.md`. Later read `references/notes.md`.

        If `references/house.md` exists, obey it. Add more, e.g. `references/tax.md`.

        The terms skill has `references/words.md`. Run the project's `scripts/release.sh`.

        Read `references/<topic>.md`, `references/*.md` and ${CLAUDE_PLUGIN_ROOT}/dist/cli.js.
    """,
    )


@pytest.mark.parametrize(
    ("command", "severity"),
    [("cat {}", "error"), ("cat {} | head", "warning"), ("cat {} || true", "info"), ("echo {}", "warning")],
)
def test_an_injection_is_an_error_only_if_it_must_fail(command, severity):
    fixture = f"{COUNT_COMMAND}State: !`{command.format(PLUGIN_ROOT + '/state.md')}`"
    assert severity_set("missing-bundled-file", fixture) == {severity}


def test_data_that_a_script_may_keep_is_a_note():
    tree = memory_tree(SHIP_TEMPLATE.format("", "Read `${CLAUDE_PLUGIN_ROOT}/usage_data/week.json`."))
    assert [each.severity for each in diagnose(tree, "missing-bundled-file")] == ["info"]


# The advice has to work once the plugin is installed.
ADVICE = [
    ("missing-bundled-file", SHIP + "Run `python3 $CLAUDE_PLUGIN_ROOT/bin/pack.py`.", "in braces"),
    (
        "missing-bundled-file",
        "=== scripts/pack.py\n" + SHIP + "Run `python3 $CLAUDE_PLUGIN_ROOT/bin/pack.py`.",
        "`${CLAUDE_PLUGIN_ROOT}/scripts/pack.py`?",
    ),
    (
        "missing-bundled-file",
        "=== skills/plan/SKILL.md\n=== skills/plan/references/tides.md\n" + SHIP + "Read `references/tides.md`.",
        "`../plan/references/tides.md`?",
    ),
]


@pytest.mark.parametrize(("rule", "fixture", "advice"), ADVICE)
def test_the_advice_works_once_installed(rule, fixture, advice):
    (found,) = diagnose(memory_tree(fixture), rule)
    assert advice in found.finding.message


# The first filling of `<>` draws a warning, and the second at most a note.
EVIDENCE = {
    "missing-bundled-file": [
        (IN_COMPANY + "Mehr liegt unter `<>`. Dateien:\n\n- `references/tides.md`", "references/", "~/harbour/"),
        (IN_COMPANY + "<> `references/tides.md`", "-", "###"),
        (IN_COMPANY + "```markdown\nSee `references/<>.md`.\n```\n\n- `references/tides.md`", "ropes", "tides"),
        (IN_COMPANY + "- <>: `references/tides.md`", "Gezeiten", "`harbour/docs/`"),
        (SHIP_WITH_FILES + "Read <> and `references/tides.md`.", "`references/intro.md`", "`charts/SKILL.md`"),
        (f"=== commands/<>.md\nRun `sh {PLUGIN_ROOT}/scripts/mend.sh`.", "mend", "README"),
        (
            SHIP_WITH_FILES + "Read `<>tides.md`. Write links as `[Tides](tides.md)`.\n\n```\ntides.md\n```",
            "references/",
            "",
        ),
        (
            "=== a/.claude-plugin/plugin.json\n{}\n=== b/.claude-plugin/plugin.json\n{}\n"
            "=== b/skills/sea-charts/SKILL.md\n=== b/skills/sea-charts/references/tides.md\n"
            "=== a/skills/ship/SKILL.md\nThis builds on <>. Read `references/tides.md`.",
            "nothing",
            "sea-charts",
        ),
        (COUNT_COMMAND + f"```\n<>sh {PLUGIN_ROOT}/scripts/mend.sh\n```", "", "[OK] disk\n[FAIL] index\n  Try: "),
        (SHIP_WITH_FILES + "```bash\n<>\npython scripts/ping.py\n```", "date", "docker build -t shop ."),
        (SHIP_WITH_FILES + "Read <>`references/tides.md`.", "", "the `sea-charts` skill's "),
        (SHIP_WITH_FILES + "Read `references/tides.md`<>.", "", " in the harbour repository"),
        (IN_COMPANY + "## <>\n\n- `references/tides.md`", "Further reading", "Roadmap"),
        (IN_COMPANY + "**<>:**\n- `references/tides.md`", "Guides", "Future"),
        (SHIP_WITH_FILES + "<> `scripts/launch.sh`.", "Run", "Most teams keep"),
        (SHIP_WITH_FILES + "Run `<>scripts/pack.py`, then run `scripts/launch.sh`.", "", "${CLAUDE_SKILL_DIR}/"),
        (SHIP_WITH_FILES + "Run `scripts/launch.sh`.\n=== skills/ship/scripts/<>.sh", "other", "launch-template"),
        (SHIP_WITH_FILES + "Run `scripts/launch.sh`.\n=== skills/ship/<>/launch.sh", "bin", "assets/starter"),
        (SHIP_WITH_FILES + "Read `references/tides.md`.<>", "", " If it does not exist, ask."),
        (SHIP_WITH_FILES + "Read `references/tides.md`<>.", "", " (generated by the first run)"),
        (SHIP_WITH_FILES + "Read `references/tides.md`.\n=== .gitignore\n<>", "*.pyc", "tides.md"),
        (COUNT_COMMAND + f"Read `{PLUGIN_ROOT}/ports.json`.\n=== scripts/fetch.py\n<>", "", "open('ports.json', 'w')"),
        (
            COUNT_COMMAND + f"Read `{PLUGIN_ROOT}/voice.md`.\n=== commands/learn.md\n<> `{PLUGIN_ROOT}/voice.md`.",
            "Read",
            "Write it to",
        ),
        (COUNT_COMMAND + f"Run `sh {PLUGIN_ROOT}/scripts/warm.sh<>`.", "", " || make warm"),
        (SHIP_WITH_FILES + "### scripts/launch.sh\n\n```bash\n<>\n```", "scripts/launch.sh --dry-run", "#!/bin/sh"),
        (
            SHIP_WITH_FILES + "Run `./scripts/launch.sh`.\n\n### scripts/launch.sh\n\n```bash\n<>\n```",
            "make",
            "#!/bin/sh",
        ),
        (SHIP_WITH_FILES + "<>The steps are in `scripts/launch.sh`.", "Run `scripts/pack.py`. ", ""),
        (SHIP_WITH_FILES + "```\n<> `references/tides.md`\n```", "Read", "-"),
        (COUNT_COMMAND + f"<> `{PLUGIN_ROOT}/lessons.md`.", "Read", "Update"),
        (
            COUNT_COMMAND + f"Run `node {PLUGIN_ROOT}/scripts/go.js`.\n=== scripts/go.<>\n=== .gitignore\n*.js",
            "mjs\n=== scripts/.gitignore\n!go.js",
            "ts",
        ),
        (COUNT_COMMAND + f"Read `{PLUGIN_ROOT}/me.md`. If it is missing, ask.\n=== <>/me.md", "notes", "templates"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "sure", "doubtful"), [(rule, *each) for rule in EVIDENCE for each in EVIDENCE[rule]]
)
def test_a_warning_needs_evidence(rule, fixture, sure, doubtful):
    assert_warning_only_when_sure(rule, fixture, sure, doubtful)


# A guess, then its twin with firm evidence.
DOUBTS = {
    "missing-bundled-file": (
        SHIP_TEMPLATE.format("", "```sh\npytest tests/\npython scripts/train.py\n```\n=== skills/ship/scripts/load.py"),
        SHIP_TEMPLATE.format("", "```sh\npython scripts/train.py\n```\n=== skills/ship/scripts/load.py"),
    ),
}


@pytest.mark.parametrize("rule", DOUBTS)
def test_a_guess_is_a_note(rule):
    assert_guess_is_a_note(rule, *DOUBTS[rule])


# Sound plugins that resemble faulty ones.
QUIET = {
    "the user's copy of a template": (
        "missing-bundled-file",
        """
        === skills/gate/templates/verify.py
        === skills/gate/scripts/install.py
        === skills/gate/SKILL.md
        CI runs `scripts/verify.py`.
    """,
    ),
    "a numbered stand-in, and a file to remove": (
        "missing-bundled-file",
        """
        === skills/run/references/intro.md
        === skills/run/SKILL.md
        Read `references/part-N.md`, then run `rm -f ${CLAUDE_PLUGIN_ROOT}/marker.txt`.
    """,
    ),
    "a script of the marketplace's repository": (
        "missing-bundled-file",
        """
        === .claude-plugin/marketplace.json
        {"name": "tools", "owner": {"name": "Tools"}, "plugins": [{"name": "demo", "source": "./demo"}]}
        === scripts/port.sh
        === demo/skills/run/scripts/run.sh
        === demo/skills/run/SKILL.md
        Other hosts get this skill through `scripts/port.sh`.
    """,
    ),
    "files that the user supplies or might write": (
        "missing-bundled-file",
        """
        === skills/mail/references/intro.md
        === skills/mail/SKILL.md
        The login is in `references/credentials.json`.

        A `references/tables.md` would be helpful.
    """,
    ),
    "a sample of output": (
        "missing-bundled-file",
        """
        === skills/lint/references/intro.md
        === skills/lint/SKILL.md
        ```
        [OK] references/steps.md loaded
        ```
    """,
    ),
    "a project's skill about a plugin's files": (
        "missing-bundled-file",
        """
        === .claude/skills/upkeep/references/intro.md
        === .claude/skills/upkeep/SKILL.md
        To change the atlas skill, read `references/maps.md`.
        === atlas/.claude-plugin/plugin.json
        {"name": "atlas"}
        === atlas/skills/atlas/SKILL.md
        === atlas/skills/atlas/references/maps.md
    """,
    ),
    "a file of a sibling that is named without its prefix": (
        "missing-bundled-file",
        """
        === skills/kit-colour-rules/references/tokens.md
        === skills/kit-build/references/intro.md
        === skills/kit-build/SKILL.md
        Read `references/tokens.md` of colour-rules.
    """,
    ),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# The first filling of `<>` is the fault, and the second its lookalike.
PLAIN_FAULTS = {
    "missing-bundled-file": [
        (SHIP + "Run the <> script `scripts/launch.sh`.", "bundled", "release"),
        (SHIP + "Run `scripts/launch.sh` from <>.", "this skill's folder", "the top folder"),
        (SHIP + "<> `assets/base.html`.\n=== skills/ship/assets/logo.svg", "Start from", "Most teams keep"),
        (SHIP + "Read `<>/knots.md`.\n=== skills/ship/references/knots.md", "reference", "references"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "fault", "lookalike"), [(rule, *each) for rule in PLAIN_FAULTS for each in PLAIN_FAULTS[rule]]
)
def test_a_plain_fault_warns_and_its_lookalike_does_not(rule, fixture, fault, lookalike):
    assert_fault_and_lookalike(rule, fixture, fault, lookalike)


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    (
        "missing-bundled-file",
        SHIP_WITH_FILES + "<>:\n\n```\nbash scripts/launch.sh\n```",
        "Print the date, then run",
        "Print this",
    ),
    ("missing-bundled-file", SHIP_WITH_FILES + "Read `references/tides.md`<>.", "", " (not yet written)"),
    (
        "missing-bundled-file",
        "=== art/assets/flag.svg\n" + SHIP_WITH_FILES + "Find `<>`.",
        "../assets/flag.svg",
        'src="../assets/flag.svg"',
    ),
    (
        "missing-bundled-file",
        SHARED + "Read `../../../lib/knots.js`.\n=== skills/ship/scripts/rig.js\n<>",
        "",
        'import "../../../lib/knots.js";',
    ),
    ("missing-bundled-file", IN_COMPANY + "<>：`references/tides.md`", "参考", "示例"),
    (
        "missing-bundled-file",
        SHIP_WITH_INTRO + "<> `references/tides.md`, `references/ropes.md`, `references/sails.md`.",
        "Read",
        "Think of",
    ),
    ("missing-bundled-file", SHIP_WITH_INTRO + "## For long <>\n\nRead `references/tides.md`.", "voyages", "skills"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# One fault as several authors would write it.
FAULTS = {
    "missing-bundled-file": [
        PROJECT_SKILL + "Run `python3 .claude/skills/seed/scripts/fill_db.py`.",
        PROJECT_SKILL + "Read `.claude/skills/seed/references/tables.md` first.",
        PROJECT_SKILL + bash_fence("./.claude/skills/seed/scripts/wipe.sh --all"),
        PROJECT_SKILL + bash_fence("uv run .claude/skills/seed/scripts/fill_db.py"),
        PROJECT_SKILL + "The loader is `.claude/skills/seed/load.py`.",
        RESET_COMMAND + bash_fence("bash .claude/skills/seed/scripts/wipe.sh"),
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in FAULTS for each in FAULTS[rule]])
def test_a_fault_warns(rule, fixture):
    assert len(faults(rule, fixture)) == 1


# What only looks like the fault.
LOOKALIKES = {
    "missing-bundled-file": [
        PROJECT_SKILL + "Run `python3 .claude/skills/seed/scripts/load.py`.",
        PROJECT_SKILL + "Run `python3 .claude/skills/vendor/scripts/fill_db.py`.",
        PROJECT_SKILL
        + "Write the totals to `.claude/skills/seed/totals.md`. Then read `.claude/skills/seed/totals.md`.",
        PROJECT_SKILL + "Read `.claude/skills/seed/notes.md` if it exists.",
        SYNC_SKILL + "Run `python3 .claude/skills/sync/scripts/fill_db.py`.",
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in LOOKALIKES for each in LOOKALIKES[rule]])
def test_a_lookalike_does_not(rule, fixture):
    assert not faults(rule, fixture)


@pytest.mark.parametrize(("words", "severity"), [("The guides link to one another as", "info"), ("Read", "warning")])
def test_a_path_that_a_guide_has_and_finds_is_only_quoted(words, severity):
    fixture = f"""
        === skills/film/sound/sound.md
        === skills/film/light/light.md
        See [sound](../sound/sound.md).
        === skills/film/SKILL.md
        {words} `../sound/sound.md` and so on.
        """
    assert [each.severity for each in diagnose(memory_tree(fixture), "missing-bundled-file")] == [severity]


@pytest.mark.parametrize("body", [
    "See «reference/intro.md¦[reference/intro.md](references/intro.md)».\n",
    "# Ship\n## «Steps¦What changed in 2.0»\n- `references/roles.md` holds the roles\n",
    "# Ship\n## Changelog\n- «Read ¦»`references/roles.md`\n",
    "Read `references/«tide¦to»/files.md`.\n",
])
def test_a_label_a_sample_or_a_record_of_the_past_is_no_pointer(body):
    assert_loud_only_where_lost("missing-bundled-file", IN_COMPANY + body)


@pytest.mark.parametrize("body", [
    "Run the script«¦ if it exists»:\n\n```bash\nbash ${CLAUDE_SKILL_DIR}/scripts/count.sh\n```",
    "«Delete the cache¦Run the script» if it exists:\n\n```bash\nbash ${CLAUDE_SKILL_DIR}/scripts/count.sh\n```",
    "«Never skip the checks: run¦Never list, sort, run» `${CLAUDE_SKILL_DIR}/scripts/count.sh` before a push, or tag.",
    "Run `scripts/pack.py`.\n\n- `scripts/count.sh` («the counter¦future»)",
    "Run `scripts/pack.py`.\n\n```\n«bash¦count.sh →» scripts/count.sh\n```",
    "Run `scripts/pack.py`.\n\n- `scripts/count.sh` «counts (μs)¦생성»",
    "Read `../«NOTES¦CLAUDE».md`.\n=== docs/«NOTES¦CLAUDE».md\n",
])
def test_a_path_needs_words_that_make_it_a_needed_file(body):
    assert_loud_only_where_lost("missing-bundled-file", DEMO + SHIP_WITH_FILES + body)


@pytest.mark.parametrize("fixture", [
    SHIP_WITH_FILES + "«¦All paths are relative to the project root. »Read `references/tides.md`.",
    SHIP_WITH_FILES + "«Test from the¦Paths are relative to the» project root. Read `references/tides.md`.",
    SHIP_WITH_FILES + "«The full list is in¦-» `references/tides.md`.",
    SHIP_WITH_FILES + "«Read¦See also the notes in» `references/tides.md`, written for humans.",
    SHIP_WITH_FILES + "# Ship\n## «Parts¦Output»\n- `${CLAUDE_SKILL_DIR}/scripts/client.js` - the client",
    SHIP_WITH_FILES + "A syntax error in `${CLAUDE_SKILL_DIR}/«scripts¦infra»/main.tf` is skipped.",
    SHIP_WITH_FILES + "<!-- TODO: Add tests -->\n\n«¦<!-- TODO: Add scripts -->\n\n»Run `scripts/launch.sh`.",
    SHIP_WITH_FILES + "«¦Work in a local clone of the tool. »Run `scripts/launch.sh`.",
    SHIP_WITH_FILES + "Start from the repo root. «Run `scripts/pack.py`. ¦»Run `scripts/launch.sh`.",
    SHIP_WITH_FILES + "«- `references/intro.md`\n¦»- `references/tides.md`",
    IN_COMPANY + "Keep sources in `${project_dir}/«notes¦references»/`.\n\n- `references/tides.md`",
    "«¦=== skills/ship/dock/SKILL.md\n»=== skills/ship/dock/references/tides.md\n" + SHIP + "Read `references/tides.md`.",
    "=== «examples¦src»/cli/launch.ts\n" + COUNT_COMMAND + f"Run `node {PLUGIN_ROOT}/lib/cli/launch.js`.",
    COUNT_COMMAND + bash_fence(f"sh {PLUGIN_ROOT}/go.sh") + "\nIt lists them.\n\nIf the script is «slow¦not available», use `ls`.",
])
def test_a_path_that_may_lead_somewhere_else_is_a_note(fixture):
    assert_loud_only_where_lost("missing-bundled-file", fixture)


def test_a_listed_output_need_not_exist_in_spite_of_a_namesake():
    skill = ship_skill(body="## «Resources¦Output»\n- `${CLAUDE_SKILL_DIR}/docs/tides.md` - the tides")
    assert_loud_only_where_lost("missing-bundled-file", DEMO + skill + "=== skills/ship/references/tides.md\n")


@pytest.mark.parametrize("body", [
    "If the project has «a Dockerfile¦its own copy», read `references/tides.md`.",
    "If the project has «tides, read¦a table at» `references/tides.md`.",
    "Write:\n\n```\n«cat ¦@»../../sail/scripts/rig.sh\n```",
    "Use `${CLAUDE_SKILL_DIR}/references/log-«today¦YYYYMMDD».md`.",
    "- «Table¦Example file path»: `references/tides.md`",
    "```bash\n«source ¦# shellcheck source=»../../sail/scripts/rig.sh\n```",
])
def test_a_path_whose_sentence_may_excuse_it(body):
    others = "=== skills/sail/scripts/rig.sh\n=== skills/ship/references/intro.md\n"
    assert_loud_only_where_lost("missing-bundled-file", f"{others}=== skills/ship/SKILL.md\n{body}\n")


@pytest.mark.parametrize("body", [
    "«Load these¦If reference materials exist, load them»:\n\n```\nRead ${CLAUDE_SKILL_DIR}/references/more.md\n```",
    "See `references/more.md` («stub syntax¦stub, to grow later»).",
])
def test_a_file_that_is_known_to_be_absent(body):
    assert_loud_only_where_lost("missing-bundled-file", SHIP_WITH_INTRO + body)


def test_a_sibling_is_known_by_the_name_in_its_header():
    other = "=== skills/charts-old/scripts/draw.py\n=== skills/charts-old/SKILL.md\n---\nname: «ports¦sea-charts»\n---\n"
    assert_loud_only_where_lost("missing-bundled-file", f"{other}{SHIP_WITH_FILES}Use sea-charts.\n\nRun `python scripts/draw.py`.")


@pytest.mark.parametrize("words", ["Read the survey guide and «the¦its» file", "«Read the¦The other skills bundle a» copy at"])
def test_a_file_that_others_hold_is_not_this_skills(words):
    assert_loud_only_where_lost("missing-bundled-file", f"{SHIP_WITH_INTRO}Read `references/intro.md`.\n\n{words} `references/ports.md`.")


def test_a_script_that_does_the_opposite_is_not_suggested():
    (found,) = faults("missing-bundled-file", f"{SHIP_WITH_FILES}Run `python scripts/unpack.py`.")
    assert "did you mean" not in found.finding.message


def test_a_script_of_the_users_repository_is_not_bundled():
    assert_loud_only_where_lost("missing-bundled-file", f"{SHIP_WITH_FILES}Start with the «¦repo's »setup script (`node scripts/setup.mjs`).")


def test_a_name_to_give_is_no_bundled_file():
    body = "- «Use the file¦Name the file by purpose:» `assets/hero.json`."
    assert_loud_only_where_lost("missing-bundled-file", f"=== skills/ship/assets/logo.json\n=== skills/ship/SKILL.md\n{body}\n")


@pytest.mark.parametrize("rest", [
    "Read `references/crew.md`.\n=== «docs¦templates»/references/crew.md\n",
    "1. «Do not copy¦Copy» the scripts into the project.\n2. Run `python scripts/kit/pack.py`.\n",
    "Run `python scripts/draw.py`.\n=== skills/ship/references/code.md\n\n## Drawing (scripts/«plot¦draw».py)\n\n```python\na\nb\nc\nd\n```\n",
    "1. Copy the scripts into the project.\n2. Run `python scripts/«pakc¦kit/pack».py`.\n",
    "Run `python scripts/draw.py`.\n=== skills/ship/references/code.md\n## «Using ¦»`scripts/draw.py`\n\n```python\na\nb\nc\nd\n```\n",
    "Run `python scripts/draw.py`.\n=== skills/ship/references/code.md\n```python\n# scripts/draw.py\n«¦a\nb\nc\n»```\n",
])
def test_a_file_that_the_users_project_is_given(rest):
    assert_loud_only_where_lost("missing-bundled-file", DEMO + SHIP_WITH_FILES + rest)


@pytest.mark.parametrize("body", [
    "Measure the page, «using¦producing»:\n\n- `references/intro.md` + `references/sizes.json` - the sizes",
    "## Looks (only when a «database¦survey» exists)\n\nSizes are in `references/survey.md`.",
    "A check passed `${CLAUDE_SKILL_DIR}/references/old.md` (wrong, «and costly¦doesn't\nexist»).",
    "Measure the page«. Guides for¦,» generating:\n\n- `references/sizes.md` - the sizes",
    "Read `references/«07¦XX».md`.",
    "«Read¦Its root owns» `references/hygiene.md`.",
    "## Deploy (only if «deploy.yaml¦it» exists)\n\nRun `${CLAUDE_SKILL_DIR}/scripts/deploy.py`.",
    "Flag a script that has stopped sourcing `../lib/env.sh`.\n=== lib/env.sh\n=== hooks/run.sh\n«true¦. ../lib/env.sh»",
])
def test_a_file_that_is_made_or_only_spoken_of(body):
    assert_loud_only_where_lost("missing-bundled-file", f"{DEMO}{SHIP_WITH_INTRO}See `references/intro.md`.\n\n{body}\n")


@pytest.mark.parametrize("body", [
    bash_fence("«ls¦cd» harbour\nnpm install\npython3 ../scripts/pack.py ."),
    bash_fence('cd «"${CLAUDE_SKILL_DIR}"¦harbour» && python3 ../scripts/pack.py'),
    bash_fence('cd «"$SKILL_DIR"¦harbour» && python3 ../scripts/pack.py'),
    bash_fence("cd «{baseDir}¦harbour» && python3 ../scripts/pack.py"),
    "«To build the HTML, read¦In the HTML, the flag's address is» `../assets/flag.png`.\n=== assets/flag.png",
    bash_fence("cd harbour\npython3 «scripts/pak.py¦../scripts/pack.py»"),
    "«The flag¦In the HTML, the flag's address» is `../assets/flag.png`.\n=== assets/flag.png",
    "Read `references/setup.md` once, then read `references/crew.md`.\n=== skills/ship/references/setup.md\n"
    "«To add a sailor, see¦Save the answers to» `references/crew.md`.",
])
def test_a_path_from_another_folder_or_to_a_file_that_a_document_makes(body):
    assert_loud_only_where_lost("missing-bundled-file", DEMO + SHIP_WITH_FILES + body)


@pytest.mark.parametrize(("uses", "makes"), [
    ("Create the report from", "Create"),
    ("Write the summary following", "Write the summary into"),
    ("Output format:", "Generate the file"),
])
def test_a_document_makes_only_the_file_that_its_verb_aims_at(uses, makes):
    body = "Read `references/setup.md` once, then read `references/crew.md`.\n=== skills/ship/references/setup.md\n"
    step = f"«{uses}¦{makes}» `references/crew.md`."
    assert_loud_only_where_lost("missing-bundled-file", DEMO + SHIP_WITH_FILES + body + step)
