"""Respellings, from the script, of the words that a synthetic voice would get wrong."""

import re
from functools import partial

from nnlecture.script.catalogue import Catalogue

_WORD = re.compile(r"[^-'.,;:?!]+")


def respelt(spoken: str, script: Catalogue) -> list[str]:
    """What the voice is given for each word of a sentence."""
    respellings, letters = script.table("speech.respell"), script.table("speech.letter-names")
    after_letter = script("speech.after-a-letter").split()
    words = spoken.split()

    def said(index: int, found: re.Match[str]) -> str:
        word = found[0]
        # At the start of a sentence, a capital may well be the word and not the letter.
        opens = index == 0 or words[index - 1][-1] in ".?!"
        following = "".join(words[index + 1 : index + 2])
        if word in letters and (not opens or following in after_letter):
            return letters[word]
        return respellings.get(word.lower(), word)

    return [_WORD.sub(partial(said, index), word) for index, word in enumerate(words)]
