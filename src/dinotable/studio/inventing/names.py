"""Names for new boards. Like those of the shipped boards, they are not translated."""

from random import Random

FIRST_WORDS = (
    *("Amber", "Bamboo", "Cloudy", "Coconut", "Cycad", "Dragonfly", "Echo", "Emerald", "Firefly"),
    *("Fossil", "Ginkgo", "Golden", "Hidden", "Mango", "Misty", "Moonlit", "Mossy", "Orchid"),
    *("Pebble", "Rainbow", "Rumbling", "Sleepy", "Sunrise", "Thunder", "Turtle", "Whispering"),
)


def name_one_of(places: tuple[str, ...], random: Random) -> str:
    return f"{random.choice(FIRST_WORDS)} {random.choice(places)}"
