"""Kinds of JavaScript and TypeScript nodes that every reader treats alike."""

FUNCTIONS = frozenset({
    "arrow_function", "function_expression", "function_declaration", "method_definition",
    "generator_function_declaration",
})  # fmt: skip
WRAPPERS = frozenset({
    "parenthesized_expression", "await_expression", "as_expression", "non_null_expression", "satisfies_expression",
})  # fmt: skip
"""Expressions whose value is that of their first child."""
