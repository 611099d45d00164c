"""The options as tuples: attribute, label, values, and the names of those that aren't shown as numbers."""

from core.saves.option_table import TABLE
from core.words import say

OPTIONS = tuple(
    [
        (option.name, say(option.name), option.values, {value: say(word) for value, word in enumerate(option.words)})
        for option in TABLE
    ]
)
