"""A phrase as it is written and as it is said."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Words:
    text: str  # for the picture and the captions
    spoken: str  # for the voice, which still spells out any digits and symbols in it

    @classmethod
    def of(cls, phrase: Words | str | int) -> Words:
        return phrase if isinstance(phrase, Words) else cls(str(phrase), str(phrase))
