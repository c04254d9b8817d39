import pytest

from skillwire.facts.home_paths import personal_home


@pytest.mark.parametrize(("path", "home"), [
    ("/Users/me/demo/guard.py", "/Users/me"),
    ("C:\\Users\\me\\guard.py", "C:\\Users\\me"),
    ("/home/linuxbrew/.linuxbrew/bin/node", None),
    ("/home/$USER/guard.py", None),
    ("site/home/me/index.html", None),
])
def test_personal_home(path, home):
    assert personal_home(path) == home
