import shlex
import sys

from tests.fixtures import write
from tools.compare_builds import differences, findings

BUILD = f"{shlex.quote(sys.executable)} -m skillwire"


def test_findings_gained_and_lost_are_listed_by_rule(tmp_path):
    old = findings(BUILD, str(write(tmp_path, "=== commands/go.md\n---\ndescription: Go\nargument-hint: [a] [b]\n---\n")))
    new = findings(BUILD, str(write(tmp_path, "=== commands/go.md\n---\ndescription: Go\ndescription: On\n---\n")))
    headings = [line for line in differences(old, new) if not line.startswith(" ")]
    assert headings == ["duplicate-key: 1 gained, 0 lost", "unquoted-value: 0 gained, 1 lost"]
    assert list(differences(new, new)) == []
