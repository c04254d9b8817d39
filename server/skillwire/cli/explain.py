"""`skillwire explain`."""

import argparse

from skillwire.cli.common import OK, UsageError
from skillwire.rules.pages import page, page_markdown
from skillwire.rules.registry import all_rules
from skillwire.workspace.config import unknown


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="a rule id; leave it out for the list")


def run(arguments: argparse.Namespace) -> int:
    rules = all_rules()
    if arguments.rule is None:
        width = max(map(len, rules))
        for name, rule in rules.items():
            print(f"{name:{width}}  {rule.severity:7}  {page(rule).summary}")
    elif arguments.rule in rules:
        print(page_markdown(rules[arguments.rule]), end="")
    else:
        raise UsageError(unknown("rule", arguments.rule, rules))
    return OK
