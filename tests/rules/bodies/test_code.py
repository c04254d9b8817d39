from tests.fixtures import check


def test_parameters_of_awk_and_of_shell_functions_are_escaped():
    check("argument-in-code", r"""
        === commands/count.md
        ---
        argument-hint: "[file] [column] [order]"
        ---
        ```bash
        awk -F'\t' '{ print $1, $2 }' "$0"
                            ^^ warning: `$1` is meant for awk
        say() {
          echo "$1" "${2}"
                ^^ the shell function
        }
        say "$1"
        ```
    """, fixed={"commands/count.md": r"""'{ print \$1, \$2 }' "$0" """.strip()})


def test_it_is_a_note_without_arguments_and_nothing_in_an_agent():
    check("argument-in-code", """
        === skills/count/SKILL.md
        It costs $1.00. Use `awk '{print $1}'`.
                                         ^^ info
        === agents/counter.md
        Use `awk '{print $1}'` on $ARGUMENTS.
    """)


def test_an_example_injection_is_live():
    check("injection-in-fence", """
        === skills/teach/SKILL.md
        An example:

        ```markdown
        State: !`make status`
               ^^^^^^^^^^^^^^ `make status` is run each time
        ```

        ````markdown
        ```!
           ^ `make all`
        make all
        ```
        ````
    """, fixed={"skills/teach/SKILL.md": "State: \\!`make status`"})


def test_meant_injections_stay_quiet():
    check("injection-in-fence", """
        === skills/report/SKILL.md
        ---
        allowed-tools: Bash(date *)
        ---
        Branch: !`git branch`

        ```!
        git status
        ```

        ```markdown
        Written on !`date -u`
        ```
    """)


def test_a_fence_is_closed_where_prose_resumes():
    check("unclosed-fence", """
        === skills/a/SKILL.md (crlf)
        ```bash
        ^^^^^^^ never closed
        make

        ## Then
        Report.
        === skills/b/SKILL.md
        ```bash
        ^^^^^^^ not closed before the next
        make

        Then check the result:

        ```bash
        make check
        ```
    """, fixed={"skills/a/SKILL.md": "make\r\n```\r\n\r\n## Then", "skills/b/SKILL.md": "make\n```\n\nThen"})


def test_nested_and_stray_markers():
    check("unclosed-fence", """
        === skills/a/SKILL.md
        ```markdown
        ^^^ info
        ```bash
        make
        ```
        ```
        === skills/b/SKILL.md
        Done.
        ```
        ^^^ info: this marker closes nothing

        ## Report
    """, fixed={"skills/a/SKILL.md": "````markdown\n```bash\nmake\n```\n````", "skills/b/SKILL.md": "Done.\n\n## Report"})
