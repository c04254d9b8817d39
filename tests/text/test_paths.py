import pytest

from skillwire.lsp.uris import to_path, to_uri
from skillwire.text import paths
from skillwire.text.globs import literal_pattern, matches_path


@pytest.mark.parametrize(("path", "folder", "expected"), [
    ("/a/b/c", "/a", "b/c"), ("/a", "/a/b/c", "../.."), ("/x/y", "/a/b", "../../x/y"), ("/a", "/", "a"),
    ("C:/a/b", "C:/x", "../a/b"), ("D:/a", "C:/a", "D:/a"),
])
def test_relative(path, folder, expected):
    assert paths.relative(path, folder) == expected


def test_ancestors_end_at_a_drive():
    assert list(paths.ancestors("C:/a/b")) == ["C:/a/b", "C:/a", "C:/"]


@pytest.mark.parametrize(("uri", "windows", "path"), [
    ("file:///c%3A/My%20Work/%C3%A9.md", True, "C:/My Work/é.md"),
    ("file://host/share/a.md", True, "//host/share/a.md"),
    ("file:///a/b%23c/", False, "/a/b#c"),
])
def test_uris_round_trip(uri, windows, path):
    assert to_path(uri, windows) == path == to_path(to_uri(path), windows)


@pytest.mark.parametrize(("pattern", "matches"), [
    ("a", True), ("b/", True), ("*.md", True), ("a/*/c.md", True), ("a/**", True), ("**/c.md", True), ("a\\b", True),
    ("./b", False), ("a/*.md", False), ("a/b/c.md/d", False),
])
def test_globs(pattern, matches):
    assert matches_path(pattern, "a/b/c.md") == matches


def test_a_literal_pattern_names_one_path():
    assert [matches_path(literal_pattern("[x].md"), path) for path in ("[x].md", "x.md", "a/[x].md")] == [True, False, False]
