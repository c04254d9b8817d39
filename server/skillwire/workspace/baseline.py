"""Findings that a team has accepted for now.

A finding is known by its rule, its file and the text of its line, so it stays known when lines move.
"""

import json
from collections import Counter

from skillwire.project.host import Tree, Unreadable
from skillwire.report.audit_result import Audit, Located
from skillwire.text import paths
from skillwire.text.lines import BOM
from skillwire.workspace.config import ConfigError

_Key = tuple[str, str, str]


def _key(found: Located, baseline: str) -> _Key:
    return paths.relative(found.path, paths.parent(baseline)), found.rule, " ".join(found.excerpt.split())


def baseline_text(audit: Audit, path: str) -> str:
    counts = Counter(_key(found, path) for found in audit.findings)
    rows = [{"path": file, "rule": rule, "text": text, "count": n} for (file, rule, text), n in sorted(counts.items())]
    return json.dumps({"version": 1, "findings": rows}, indent=2) + "\n"


def read_baseline(tree: Tree, path: str) -> Counter[_Key]:
    source = tree.read(path)
    if source is None or isinstance(source, Unreadable):
        raise ConfigError(path, source.reason if source else "no such baseline; make one with --write-baseline")
    known: Counter[_Key] = Counter()
    try:
        data = json.loads(source.text.removeprefix(BOM))
        if data["version"] != 1:
            raise ConfigError(path, f"a baseline of version {data['version']!r}; this skillwire reads version 1")
        for row in data["findings"]:
            known[row["path"].replace("\\", "/"), row["rule"], row["text"]] += row["count"]
    except (ValueError, RecursionError) as error:
        raise ConfigError(path, f"the baseline is not valid JSON: {error}") from None
    except (KeyError, TypeError, AttributeError):
        raise ConfigError(path, "not a skillwire baseline; make one with --write-baseline") from None
    return known


def without_known(audit: Audit, known: Counter[_Key], path: str) -> Audit:
    left, new = known.copy(), []
    for found in audit.findings:
        key = _key(found, path)
        left[key] -= 1
        if left[key] < 0:
            new.append(found)
    return audit._replace(findings=tuple(new), baselined=len(audit.findings) - len(new))
