"""Words that several readers of prose look for, each as alternatives of a regular expression."""

NOT = "not|never|no"
FOR_EXAMPLE = r"e\.g\b|for (?:example|instance)|such as|something like"
FALL_BACK = "fall(?:s|ing)?[ -]?back"
CHECKING = "valid|verif|check|lint|gate"
"""Stems in the name of a program that judges its input."""
COMPONENT = "(?:(skill|command)|(?:sub-?)?agent)"
"""Its one group is empty for an agent."""
