"""Hooks in plugin.json that stand under no event, or under another key than `hooks`.

Rules: invalid-manifest-field, malformed-hook.
"""

import pytest

from tests.assertions import assert_outcome, assert_twins
from tests.builders import GROUP, HANDLER, MANIFEST_PATH, hook_group, hooks_file, json_faults, manifest, raw_manifest

LISTING = {"hooks": ["guard"]}


@pytest.mark.parametrize(("refused", "loaded"), [
    ({"components": LISTING}, {"metadata": LISTING}),
    ({"components": LISTING}, {"components": {"hooks": "guard"}}),
    ({"components": {"hooks": {"PreToolUse": "guard.sh"}}}, {"components": {"hooks": {"Stop": [GROUP]}}}),
    ({"a": {"b": {"c": {"d": LISTING}}}}, {"a": {"b": {"c": {"d": {"e": LISTING}}}}}),
    ({"a": {"b": LISTING}}, {"a": {"mcpServers": LISTING}}),
    ({"PermissionRequest": [GROUP]}, {"PermissionRequest": []}),
    ({"hooks": [{"event": "Stop", **GROUP}]}, {"hooks": [{"Stop": [GROUP]}]}),
    ({"hooks": GROUP}, {"hooks": {}}),
    ({"hooks": {"matcher": "Bash", "hooks": HANDLER}}, {"hooks": []}),
])
def test_hooks_out_of_place_cost_the_plugin(refused, loaded):
    [(severity, message)] = json_faults(MANIFEST_PATH, {"name": "demo", **refused})
    assert (severity, "the whole plugin fails to load" in message) == ("error", True)
    assert not json_faults(MANIFEST_PATH, {"name": "demo", **loaded})


def test_a_misspelt_hooks_key_with_a_guard_is_not_said_to_be_ignored():
    guard = '{"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}'
    assert_twins("invalid-manifest-field", raw_manifest(f'"«Hooks¦hooks»": {guard}'))


def test_a_stray_listing_stops_the_install_of_a_manifest_at_the_root():
    shop = '{"name": "shop", "owner": {"name": "Team"}, "plugins": [{"name": "kit", "source": "./kit"}]}'
    kit = '=== kit/plugin.json\n{"name": "kit", "components": {"hooks": ["guard"]}}\n=== kit/commands/go.md\n'
    assert_outcome("misplaced-component", f"=== .claude-plugin/marketplace.json\n{shop}\n{kit}", "error", "misplaced hooks")


@pytest.mark.parametrize(("hooks", "others", "severity"), [
    (HANDLER, "", "warning"),
    ([{"event": "Stop", "script": "./stop.sh", "args": []}], "", "warning"),
    ({"onSessionStart": "start.sh"}, hooks_file(Stop=[GROUP]), "warning"),
    ({"path": "./hooks/hooks.json"}, hooks_file(Stop=[GROUP]), "info"),
    ({"path": "./extra/hooks.json"}, hooks_file(Stop=[GROUP]), "warning"),
    ({"on_stop": "bash guard.sh"}, hooks_file(Stop=[hook_group()]), "info"),
    ({"comment": "none yet"}, "", None),
    ({"enabled": False}, "", None),
])
def test_hooks_under_no_event_never_run(hooks, others, severity):
    assert_outcome("malformed-hook", manifest(hooks=hooks) + others, severity, "no key here is a hook event")


@pytest.mark.parametrize(("event", "loss"), [("PreToolUse", "the whole plugin"), ("Stop", "none of the hooks here")])
def test_the_description_of_a_hooks_file_is_a_string(event, loss):
    [(severity, message)] = json_faults("hooks/hooks.json", {"description": ["Two", "lines"], "hooks": {event: [GROUP]}})
    assert (severity, loss in message) == ("error", True)
    assert not json_faults("hooks/hooks.json", {"description": "One line", "hooks": {event: [GROUP]}})


def test_a_listing_that_a_later_key_replaces_does_no_harm():
    assert_outcome("invalid-manifest-field", raw_manifest('"x": {"a": {"hooks": ["guard"]}, "a": 1}'), None, "")
