import pytest

from skillwire.project.database import query
from skillwire.workspace.loading import open_project
from tests.fixtures import ROOT, memory_tree

RUNS = []


@query
def length(project, name):
    RUNS.append(name)
    return len(project.source(f"{ROOT}/{name}").text)


@query
def total(project):
    RUNS.append("total")
    return length(project, "a") + length(project, "b")


def test_an_edit_reruns_only_what_it_changes():
    tree = memory_tree("=== a\nx\n=== b\ny\n")
    project = open_project(tree, [ROOT]).project

    def after(text):
        RUNS.clear()
        tree.write(f"{ROOT}/a", text)
        project.refresh([f"{ROOT}/a"])
        return total(project), RUNS

    assert total(project) == 4
    assert after("z\n") == (4, ["a"])
    assert after("long\n") == (7, ["a", "total"])
    assert set(project.inputs_of(total)) == {("source", f"{ROOT}/a"), ("source", f"{ROOT}/b")}


def test_a_query_that_threw_is_run_again():
    tree = memory_tree("=== a\nx\n")
    project = open_project(tree, [ROOT]).project
    with pytest.raises(AttributeError):
        total(project)
    tree.write(f"{ROOT}/b", "y\n")
    project.refresh()
    assert total(project) == 4
