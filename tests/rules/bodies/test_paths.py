from tests.fixtures import check


def test_a_link_is_reported_once_and_every_mention_is_fixed():
    check("broken-link", """
        === skills/ship/references/steps.md
        === skills/ship/SKILL.md
        See [steps.md](steps.md#undo) and [more](gone.md "title").
                       ^^^^^^^^ did you mean `references/steps.md`
                                                 ^^^^^^^ add the file

        [ref]: references/stesp.md
               ^^^^^^^^^^^^^^^^^^^ did you mean `references/steps.md`
    """, fixed={"skills/ship/SKILL.md": "[references/steps.md](references/steps.md#undo)"})


def test_a_skill_link_is_not_counted_from_the_plugin_root():
    check("broken-link", """
        === common/terms.md
        === skills/ship/SKILL.md
        See [terms](common/terms.md).
                    ^^^^^^^^^^^^^^^ did you mean `../../common/terms.md`
    """)


def test_links_that_are_shown_or_are_the_users_stay_quiet():
    check("broken-link", """
        === skills/ship/a b.md
        === skills/ship/SKILL.md
        `[x](gone.md)` [a](https://example.com/a.md) [b](#top) [c](path/to/it.md) [d](README.md) [e]({{ page }}.md)
        [f](a%20b.md) [g](<a b.md>) [h](url) [i](/docs/x.md)

        ```markdown
        [x](gone.md)
        ```
        === agents/writer.md
        End the page with [Install](docs/install.md).
    """)


def test_bundled_files_that_are_missing():
    check("missing-bundled-file", """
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
    """, fixed={"skills/ship/SKILL.md": "${CLAUDE_PLUGIN_ROOT}/workflows/sweep.js"})


def test_files_that_are_made_optional_lent_or_the_users_stay_quiet():
    check("missing-bundled-file", """
        === skills/terms/SKILL.md
        === skills/terms/references/words.md
        === skills/ship/SKILL.md
        Write the notes to `references/notes.md`. Later read `references/notes.md`.

        If `references/house.md` exists, obey it. Add more, e.g. `references/tax.md`.

        The terms skill has `references/words.md`. Run the project's `scripts/release.sh`.

        Read `references/<topic>.md`, `references/*.md` and ${CLAUDE_PLUGIN_ROOT}/dist/cli.js.
    """)


def test_imports():
    check("broken-import", """
        === docs/style.md
        === .claude/commands/edit.md
        Follow @docs/stlye.md and @package.json; mail a@b.md, install @types/node.js, or write `see @docs/gone.md`.
                ^^^^^^^^^^^^^ warning: `@docs/stlye.md` names no file
    """, fixed={".claude/commands/edit.md": "@docs/style.md"})


def test_a_relative_import_is_a_note_in_a_skill():
    check("unanchored-import", """
        === skills/ship/steps.md
        === README.md
        === skills/ship/SKILL.md
        Follow @steps.md for @README.md.
                ^^^^^^^^ info
    """, fixed={"skills/ship/SKILL.md": "@${CLAUDE_SKILL_DIR}/steps.md"})


def test_wrong_case_is_fixed_and_the_fragment_kept():
    check("miscased-path", """
        === skills/ship/refs/steps.md
        === skills/ship/forms.md
        === skills/ship/readme.md
        === skills/ship/SKILL.md
        See [it](./Refs/Steps.md#Undo) and FORMS.md, then update README.md. Avoid `[it](Forms.md)`.
                 ^^^^^^^^^^^^^^^ write `./refs/steps.md`
                                           ^^^^^^^^ write `forms.md`
    """, fixed={"skills/ship/SKILL.md": "(./refs/steps.md#Undo) and forms.md"})


def test_variables_that_are_not_replaced():
    check("unreplaced-variable", """
        === scripts/go.sh
        === commands/go.md
        Run `"$CLAUDE_PLUGIN_ROOT"/scripts/go.sh` or ${CLAUDE_SKILL_DIR}/scripts/go.sh. It is $CLAUDE_PLUGIN_ROOT.
              ^^^^^^^^^^^^^^^^^^^ without braces
                                                     ^^^^^^^^^^^^^^^^^^^ outside a skill
    """, fixed={"commands/go.md": '"${CLAUDE_PLUGIN_ROOT}"/scripts/go.sh` or ${CLAUDE_PLUGIN_ROOT}/scripts'})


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
