"""A next step that does not exist."""

from tests.fixtures import check


def test_next_skills():
    check("missing-next-skill", """
        === skills/publish/SKILL.md
        === skills/a/SKILL.md
        ---
        next_skill: pubilsh
                    ^^^^^^^ did you mean `publish`
        ---
        === skills/b/SKILL.md
        ---
        next-skill: none
        ---
    """, fixed={"skills/a/SKILL.md": "next_skill: publish"})
