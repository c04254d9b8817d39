r"""A `grep`, `sed` or `[[ =~ ]]` pattern has `\n`, `\s` or the like inside brackets.

In a POSIX bracket a backslash is an ordinary character. `[^\n]` means "neither a backslash nor the letter n", so it
stops at the n of `origin`, and `[\s]` matches no space.

The fix is unsafe, since the pattern begins to match other text.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "bash \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh\""}
    ]}]}}
    === hooks/guard.sh
    if jq -r .tool_input.command | grep -Eq 'git push[^\n]*--force'; then
      echo "Blocked: force pushes are not allowed" >&2
      exit 2
    fi

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "bash \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh\""}
    ]}]}}
    === hooks/guard.sh
    if jq -r .tool_input.command | grep -Eq 'git push.*--force'; then
      echo "Blocked: force pushes are not allowed" >&2
      exit 2
    fi
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.rules.script_code._scripts import patterns_in, rewriting
from skillwire.rules.script_code._subjects import Subject, each_script
from skillwire.rules.script_code._tokens import tokens
from skillwire.text.patterns import rx

_SUSPECT = rx(r"\[[^\]\n]{0,40}\\[nsdwtS]")
_ESCAPE = rx(r"\\\\|\\([nsdwtrSDW])")
_OTHER_ESCAPE = rx(r"\\[xu0]\w")
_CLASSES = {"s": "[:space:]", "d": "0-9", "w": "[:alnum:]_", "t": "[:blank:]", "n": "", "r": ""}


def _screen(text: str) -> object:
    return "\nimport " not in text and ("grep" in text or "sed " in text or "=~" in text) and _SUSPECT.search(text)


@rule("backslash-in-bracket", "warning", on=each_script)
def check(project: Project, subject: Subject) -> Iterator[Finding]:
    for pattern in patterns_in(project, subject, _screen):
        understood = "ntr" if "s" in pattern.flags else ""  # by GNU sed
        for token in tokens(pattern) if pattern.dialect == "posix" else ():
            letters = [each for each in _ESCAPE.findall(token.text) if each and each not in understood]
            if token.is_bracket and letters and (span := pattern.source.span(token.start, token.end)):
                right = _ESCAPE.sub(lambda match: _CLASSES.get(match[1], match[0]), token.text).replace("[^]", ".")
                is_known = right != "[]" and set(letters) <= _CLASSES.keys() and not _OTHER_ESCAPE.search(right)
                remedy = f"`{right}`" if is_known else "each character as itself, or a class such as `[[:space:]]`"
                edits = rewriting(project, pattern.source, token.start, token.end, right) if is_known else ()
                yield Finding(
                    span,
                    f"In a POSIX bracket `\\{letters[0]}` is a backslash and the letter {letters[0]}, "
                    f"so `{token.text}` "
                    f"matches the wrong text; write {remedy}",
                    (Fix.unsafe(f"Change to `{right}`", *edits),) if edits else (),
                )
