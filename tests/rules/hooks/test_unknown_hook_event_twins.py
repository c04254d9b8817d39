import json

import pytest

from tests.assertions import assert_outcome
from tests.builders import GROUP, command_hooks, only_hook_finding
from tests.fixtures import diagnose, memory_tree


@pytest.mark.parametrize(("prompt", "severity"), [("Is it done?", "info"), ("Do the tests pass?", "error")])
def test_a_prompt_hook_has_a_twin_only_with_the_same_prompt(prompt, severity):
    prompts = {"Stop": "Is it done?", "stop": prompt}
    events = {event: [{"hooks": [{"type": "prompt", "prompt": text}]}] for event, text in prompts.items()}
    tree = memory_tree("=== hooks/hooks.json\n" + json.dumps({"hooks": events}))
    assert [each.severity for each in diagnose(tree, "unknown-hook-event")] == [severity]


def test_an_event_with_its_words_swapped():
    assert_outcome("unknown-hook-event", command_hooks("StartSession", "true"), "error", "write `SessionStart`")


def test_an_event_that_only_ends_as_a_known_one_is_no_error():
    assert_outcome("unknown-hook-event", command_hooks("userNotification", "true"), "warning", "use one such as")


def test_a_session_that_stops_ends():
    assert only_hook_finding("unknown-hook-event", {"SessionStop": [GROUP]}).message.endswith("write `SessionEnd`")


def test_advice_for_an_unknown_event_includes_the_shape():
    assert only_hook_finding("unknown-hook-event", {"pre": ["Say hello"]}).message.endswith("typed handlers")
