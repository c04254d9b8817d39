"""A field of plugin.json or marketplace.json is missing or has the wrong type.

Most such faults stop the plugin from loading or installing. In plugin.json, today's Claude Code passes over a bad
descriptive field such as `author` or `keywords`, which `claude plugin validate` rejects; that is a warning. A
marketplace.json with other keys in place of all the required ones is some other tool's catalogue, and draws a note.

A monitor, a channel or a `userConfig` option with an unknown key stops the plugin too. That is a warning, since a newer
Claude Code may know the key. An option with `options` must be a single string that is not sensitive, and must be
`required` or have a `default` among them. A plugin's `name` with `:`, `/` or `@` is a warning too, since only
`--plugin-dir` refuses it.

Unknown keys of plugin.json are ignored, unless they seem to hold hooks. A PreToolUse or PermissionRequest key, or a
list as in `"components": {"hooks": […]}`, stops the plugin anywhere but under `hooks`, `metadata` and the servers.

The fixes are unsafe: each is the likeliest reading.

Flagged:
    === .claude-plugin/plugin.json
    {"name": "demo", "version": 1.2}

Accepted:
    === .claude-plugin/plugin.json
    {"name": "demo", "version": "1.2", "x-team": 7}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.manifests import manifest_file, own_declarations
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding
from skillwire.rules.json_fields import field_faults
from skillwire.rules.manifests._choices import choice_faults
from skillwire.rules.manifests._refusal import is_installable_name, stray_faults
from skillwire.rules.manifests._subjects import when_refused
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_unit


@rule("invalid-manifest-field", "error", on=each_unit)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    file = manifest_file(project, plugin)
    if file is None or file.data is None:
        return
    table = project.data("manifest")["plugin"]
    if plugin.kind == "marketplace":
        facts = project.data("marketplace")
        table = facts["entry"] | {"fields": table["fields"] | facts["entry"]["fields"]}
        is_foreign = (
            isinstance(file.data, dict) and file.data and file.data.keys().isdisjoint(facts["marketplace"]["required"])
        )
        for fault in field_faults(file, file.data, facts["marketplace"]):
            message = f"{fault.what}, so nobody can add this marketplace; {fault.remedy}"
            yield Finding(fault.span, message, fault.fixes, severity="info" if is_foreign else None)
    for declaration in own_declarations(project, plugin):
        value = declaration.value
        strays = () if declaration.is_entry else stray_faults(project, value)
        for fault in (*field_faults(value, value.data, table), *choice_faults(value), *strays):
            if fault.tolerated and not declaration.is_entry:
                message = f"{fault.what}, so it is ignored and `claude plugin validate` fails; {fault.remedy}"
                yield Finding(fault.span, message, fault.fixes, severity="warning")
            elif not declaration.is_entry and is_installable_name(value.child("name"), fault.span):
                effect = "`--plugin-dir` refuses the plugin, though a marketplace can install it"
                yield Finding(fault.span, f"{fault.what}, so {effect}; {fault.remedy}", fault.fixes, severity="warning")
            else:
                message = f"{fault.what}, so {when_refused(declaration)}; {fault.remedy}"
                yield Finding(fault.span, message, fault.fixes, severity="warning" if fault.may_be_new else None)
