from itertools import product

from skillwire.scripts.file_access.model import fits
from skillwire.scripts.file_access.name_index import NameIndex


def test_it_agrees_with_comparing_every_pair_while_it_grows():
    names = ["".join(letters) for length in range(5) for letters in product("ab*", repeat=length)]
    index = NameIndex()
    for count, name in enumerate(names, 1):
        index.add(name)
        for wanted in names[count % 7 :: 7]:
            assert index.like(wanted) == [each for each in names[:count] if each != wanted and (fits(each, wanted) or fits(wanted, each))]
