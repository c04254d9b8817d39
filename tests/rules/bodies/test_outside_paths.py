"""Paths that lead out of the installed plugin.

Rules: home-path-in-body, path-outside-plugin.
"""

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_outcome,
    assert_twins,
    assert_warning_only_when_sure,
)
from tests.builders import (
    DEMO,
    PLUGIN_ROOT,
    SHIP,
    SHIP_WITH_FILES,
    SHIP_WITH_INTRO,
    SYNC_SKILL,
    TIDY_SCRIPTS,
    TWO_PLUGINS,
    bash_fence,
    faults,
    findings,
    markdown,
    personal_shop,
    severities,
    ship_skill,
    tidy_skill,
)
from tests.fixtures import check, diagnose, memory_tree

RUNS_FROM_HOME = SHIP_WITH_FILES + "Run `python3 ~/.claude/skills/ship/scripts/pack.py`.\n"
CACHE = ".claude/plugins/cache/harbour"


def test_home_paths():
    check("home-path-in-body", """
        === skills/ship/scripts/pack.py
        === skills/ship/SKILL.md
        Run `python ~/.claude/skills/ship/scripts/pack.py`.
                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ write `${CLAUDE_SKILL_DIR}/scripts/pack.py`

        Read /Users/ops7/notes/style.md first.
             ^^^^^^^^^^^^^^^^^^^^^^^^^^ bundle the file

        Read /home/user/a.md. The log says /home/ops7/app/main.py. Never run /Users/ops7/x.sh.
    """)


@pytest.mark.parametrize("drive", ["C:", "/c", "/mnt/c"])
def test_the_drive_is_part_of_a_home_path(drive):
    (found,) = faults("home-path-in-body", SYNC_SKILL + f"Read `{drive}/Users/ines/demo/guide.md`.")
    assert found.finding.message.startswith(f"`{drive}/Users/")


# The advice has to work once the plugin is installed.
ADVICE = [
    ("home-path-in-body", TWO_PLUGINS + "=== a/guides/map.md\n=== a/commands/go.md\nRead `/home/ops7/a/guides/`.", "write `${CLAUDE_PLUGIN_ROOT}/guides`"),
]


@pytest.mark.parametrize(("rule", "fixture", "advice"), ADVICE)
def test_the_advice_works_once_installed(rule, fixture, advice):
    (found,) = diagnose(memory_tree(fixture), rule)
    assert advice in found.finding.message


# The first filling of `<>` draws a warning, and the second at most a note.
EVIDENCE = {
    "home-path-in-body": [
        (SHIP_WITH_FILES + "```bash\n<>python3 ~/.claude/skills/ship/scripts/pack.py\n```", "", "# "),
        (RUNS_FROM_HOME + "<>", "", "To set up: `git clone $URL ~/.claude/skills/ship`"),
        (RUNS_FROM_HOME + "=== README.md\ncp -r skills/ship ~/.claude/skills/\n<>", "Or: /plugin install demo", ""),
        (SHIP_WITH_FILES + "<>Run `bash /home/ops7/bin/rotate.sh`.", "", "Begin with `ssh gateway`. "),
        (SHIP_WITH_FILES + "Run `bash /home/ops7/bin/rotate.sh`.<>", "", " If it is missing, ask."),
        (SHIP_WITH_FILES + "```bash\n<>python3 ~/.claude/skills/ship/scripts/pack.py\n```", "", "0 3 * * * "),
        (SHIP_WITH_FILES + "Run `python3 /home/<>/ship/scripts/pack.py`.", "ops7", "user"),
        (SHIP_WITH_FILES + "Run `python3 ~/.claude/plugins/<>demo/skills/ship/scripts/pack.py`.", "", "marketplaces/tools/"),
        (RUNS_FROM_HOME + "=== install.sh\n<>", "pip install .", "cp -r skills ~/.claude/"),
        (RUNS_FROM_HOME + "<>", "", "As a plugin, run `python3 ${CLAUDE_SKILL_DIR}/scripts/pack.py`."),
    ],
    "path-outside-plugin": [
        (
            '=== style.md\n=== notes/.claude-plugin/plugin.json\n{"name": "notes"}\n'
            f"=== notes/commands/tidy.md\nFollow `{PLUGIN_ROOT}/../style.md`.<>",
            "",
            " If it is missing, use plain prose.",
        ),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "sure", "doubtful"), [(rule, *each) for rule in EVIDENCE for each in EVIDENCE[rule]]
)
def test_a_warning_needs_evidence(rule, fixture, sure, doubtful):
    assert_warning_only_when_sure(rule, fixture, sure, doubtful)


# Sound plugins that resemble faulty ones.
QUIET = {
    "the clone of a marketplace": ("home-path-in-body", """
        === scripts/tally.py
        === skills/count/SKILL.md
        Run `python3 ~/.claude/plugins/marketplaces/tools/demo/scripts/tally.py`.
    """),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    (
        "home-path-in-body",
        "=== data/ports.json\n{}\n=== commands/sync.md\n1. <> the ports from `~/.claude/plugins/demo/data/ports.json`\n",
        "Read",
        "Reads",
    ),
    ("home-path-in-body", SHIP_WITH_INTRO + "Run `/Users/<>/notes/log.sh`.", "ops7", "yourusername"),
    ("home-path-in-body", SHIP_WITH_INTRO + "```\n<> /home/ops7/dump\n```", "sh", "snapshot.sh"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("home-path-in-body", TIDY_SCRIPTS + tidy_skill("Run `python3 «.claude/skills/tidy/¦»scripts/own.py`.")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


# One fault as several authors would write it.
FAULTS = {
    "home-path-in-body": [
        SYNC_SKILL + bash_fence(f"python3 ~/{CACHE}/demo/1.0.0/skills/sync/scripts/pull.py"),
        SYNC_SKILL + f'Run `python3 "$HOME/{CACHE}/demo/9f3c2ab/skills/sync/scripts/pull.py"`.',
        SYNC_SKILL + f"Read `${{HOME}}/{CACHE}/demo/skills/sync/scripts/pull.py`.",
        SYNC_SKILL + r"Open `C:\Users\ines\demo\guide.md` and follow it.",
        SYNC_SKILL + bash_fence(r'python "D:\\Users\\ines\\src\\skills\\sync\\scripts\\pull.py"'),
        SYNC_SKILL + "Run `python C:/Users/ines/demo/skills/sync/scripts/pull.py`.",
        SYNC_SKILL + "Run `python /c/Users/ines/demo/skills/sync/scripts/pull.py`.",
        SYNC_SKILL + "Run `python /mnt/c/Users/ines/demo/skills/sync/scripts/pull.py`.",
        SYNC_SKILL + r"Run `C:\Users\ines\Documents\rates.py`.",
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in FAULTS for each in FAULTS[rule]])
def test_a_fault_warns(rule, fixture):
    assert len(faults(rule, fixture)) == 1


# What only looks like the fault.
LOOKALIKES = {
    "home-path-in-body": [
        SYNC_SKILL + bash_fence(f"python3 ~/{CACHE}/other/1.0.0/skills/sync/scripts/pull.py"),
        SYNC_SKILL + bash_fence(f"python3 ~/{CACHE}/demo/*/skills/sync/scripts/pull.py"),
        SYNC_SKILL + bash_fence(f"ls ~/{CACHE}/demo/"),
        SYNC_SKILL + r"Read `C:\Users\you\demo\guide.md`.",
        SYNC_SKILL + r"Run `C:\Users\Public\rates.py`.",
        SYNC_SKILL + r"Read `C:\Users\<name>\demo\guide.md`.",
        SYNC_SKILL + "Open https://example.org/home/ines/guide.md.",
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in LOOKALIKES for each in LOOKALIKES[rule]])
def test_a_lookalike_does_not(rule, fixture):
    assert not faults(rule, fixture)


def test_a_home_path_in_a_block_of_data_is_a_note():
    body = '```«bash¦json»\n{"run": "python3 /Users/ops7/demo/skills/ship/scripts/pack.py"}\n```\n'
    assert_loud_only_where_lost("home-path-in-body", SHIP_WITH_FILES + body)


def test_a_link_out_of_the_plugin_that_nobody_is_sent_to_is_a_note():
    files = '=== docs/style.md\n=== kit/.claude-plugin/plugin.json\n{"name": "kit"}\n=== kit/commands/tidy.md\n'
    assert_loud_only_where_lost("path-outside-plugin", files + "«All code follows¦-» [the style](${CLAUDE_PLUGIN_ROOT}/../docs/style.md)\n")


def test_a_home_path_is_a_warning_only_for_a_script_of_a_packaged_plugin():
    skill = f"{SHIP}Run `/Users/ops7/notes/tides.sh`.\n"
    assert severities("home-path-in-body", DEMO + skill.replace(".sh", ".csv").replace("Run", "Read")) == ["info"]
    assert severities("home-path-in-body", DEMO + skill) == ["warning"]
    assert severities("home-path-in-body", skill, bare=True) == ["info"]


def test_a_home_path_is_pointed_to_a_bundled_namesake():
    files = f"=== tools/tally.py\n{SHIP}Run `python3 /Users/ops7/vault/bin/tally.py`.\n"
    assert_outcome("home-path-in-body", DEMO + files, "warning", "`${CLAUDE_PLUGIN_ROOT}/tools/tally.py` if that is")


@pytest.mark.parametrize("script", ["tea/scripts/brew.py", "tools/boil.py"])
def test_a_home_folder_is_a_note_in_a_personal_marketplace(script):
    files = f"=== tea/scripts/brew.py\n=== tea/commands/brew.md\nRun `python3 /Users/ops7/work/{script}`."
    assert_loud_only_where_lost("home-path-in-body", personal_shop() + files)


def test_an_installed_path_is_a_note_where_the_marketplace_links_its_skills_there():
    files = (
        '=== setup.sh\n«echo¦ln -s» "$skill" ~/.claude/skills/\n=== tea/skills/brew/boil.py\n'
        "=== tea/skills/brew/SKILL.md\nRun `python3 ~/.claude/skills/brew/boil.py`."
    )
    assert_loud_only_where_lost("home-path-in-body", personal_shop("Tea") + files)


@pytest.mark.parametrize("files", [
    "=== a/SKILL.md\nRead `../b/steps.md`.\n=== b/steps.md\n=== b/«README¦SKILL».md\n",
    "=== a/commands/go.md\nRun the survey« with¦; there is also» [the map](../../map.yaml).\n=== map.yaml\n",
])
def test_a_path_beyond_the_plugin_must_be_needed_and_out_of_reach(files):
    assert_loud_only_where_lost("path-outside-plugin", "=== a/.claude-plugin/plugin.json\n{}\n" + files)


def test_a_home_folder_in_a_told_example_is_a_note():
    body = "# Ship\n## «Step¦Example» 1\nCommand: `python3 /Users/ops7/work/skills/ship/scripts/pack.py`"
    assert_loud_only_where_lost("home-path-in-body", SHIP_WITH_FILES + body)


def test_a_home_path_that_is_tested_first_is_a_note():
    path = "~/.claude/skills/ship/scripts/tag.sh"
    body = bash_fence(f"«¦[ -f {path} ] && »bash {path}")
    assert_loud_only_where_lost("home-path-in-body", DEMO + ship_skill(body=body) + "=== skills/ship/scripts/tag.sh\n")


@pytest.mark.parametrize("place", ["marketplaces/shop", "cache/notes@shop/*"])
def test_a_path_that_is_also_sought_in_the_installed_marketplace_is_a_note(place):
    body = f"1. `${{CLAUDE_PLUGIN_ROOT}}/../common/style.md`\n2. `~/.claude/plugins/{place}/common/«tone¦style».md`"
    files = '=== common/style.md\n=== notes/.claude-plugin/plugin.json\n{"name": "notes"}\n'
    assert_loud_only_where_lost("path-outside-plugin", files + markdown("notes/commands/tidy.md", body=body))


@pytest.mark.parametrize(("folder", "right"), [("agents", "`./tools/tag.py`"), ("commands", "`${CLAUDE_PROJECT_DIR}/tools/tag.py`")])
def test_a_projects_agent_is_given_a_relative_path(folder, right):
    files = markdown(f".claude/{folder}/ship.md", "name: ship\ndescription: Ships", "Run `python3 /Users/ops7/shop/tools/tag.py`.")
    [found] = findings("home-path-in-body", files + "=== tools/tag.py\n", bare=True)
    assert right in found.finding.message


@pytest.mark.parametrize(("folder", "readme", "severity"), [
    ("skills", "=== README.md\nSkills for the team.", "warning"),
    ("skills", "=== README.md\nMy personal skills.", "info"),
    ("skills", "=== README.md\nMy personal skills. To install them, clone this.", "warning"),
    ("skills", "=== README.md\nFree for personal use.", "warning"),
    ("skills", "", "warning"),
    (".claude/skills", "", "info"),
    (".claude/skills", "=== README.md\nSkills for the team.", "warning"),
])
def test_a_home_folder_is_a_note_in_skills_that_are_kept_for_their_author(folder, readme, severity):
    files = f"=== .git/HEAD\n{SHIP_WITH_FILES}Run `python3 /Users/ops7/{folder}/ship/scripts/pack.py`.\n{readme}"
    assert severities("home-path-in-body", files, bare=True) == [severity]


@pytest.mark.parametrize("body", [
    "```bash\nbash ~/.claude/skills/ship/scripts/pack.sh\nfind ~/.claude -name «notes.md¦pack.sh»\n```",
    "Add `«¦0 2 * * * »bash /home/ops7/ship/scripts/pack.sh`.",
])
def test_a_home_path_that_is_searched_for_or_is_for_cron_is_a_note(body):
    assert_loud_only_where_lost("home-path-in-body", f"=== skills/ship/scripts/pack.sh\n=== skills/ship/SKILL.md\n{body}\n")


def test_a_path_into_a_neighbour_with_the_installed_copy_as_its_fallback_is_a_note():
    body = "Read `${CLAUDE_PLUGIN_ROOT}/../b/rules.md` (or\nthe «short¦installed» plugin's copy)."
    assert_loud_only_where_lost("path-outside-plugin", f"{TWO_PLUGINS}=== b/rules.md\n=== a/commands/go.md\n{body}\n")


@pytest.mark.parametrize("body", [
    "- Personal: `~/.claude/skills/ship/«scripts/pack.py¦SKILL.md»`",
    "«Have the helper read¦- Personal:» `~/.claude/skills/ship/SKILL.md`",
    bash_fence('if «true¦[ -r "$HOME/.claude/skills/ship/scripts/pack.py" ]»; then python3 "$HOME/.claude/skills/ship/scripts/pack.py"; fi'),
])
def test_a_users_override_or_a_tested_place_is_not_relied_on(body):
    assert_loud_only_where_lost("home-path-in-body", DEMO + SHIP_WITH_FILES + body)
