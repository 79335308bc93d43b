"""Adding children, and looking at them."""

from itertools import islice, product

from dinotable.contract.family import ANIMALS, COLOURS
from dinotable.store.children import MOST_CHILDREN


def add_child(device, animal, **look):
    answer = device.http("POST", "/api/children", json={"animal": animal, **look})
    return answer.raise_for_status().json()["id"]


def fill_class(device):
    """Beside the first player, as many as there may be."""
    for colour, animal in islice(product(COLOURS, ANIMALS), 1, MOST_CHILDREN):
        add_child(device, animal, colour=colour)


def looks_of(device):
    return [(child["animal"], child["colour"], child["name"]) for child in device.children()]
