"""Fills a beat's template with the lesson's live values, sentence by sentence."""

import re
from collections.abc import Iterator, Mapping

from nnlecture.errors import InputError, suggestion
from nnlecture.script.spelling import spell_out
from nnlecture.script.words import Words

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_SENTENCE_END = re.compile(r"""[.?!]["'”’)]*$""")
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|vs|cf|approx|Dr|Prof|Mr|Mrs|Ms|St|Fig)\.$")
# A word, unlike a symbol such as z or η, takes a capital at the start of a sentence.
_LOWER_CASE_WORD = re.compile(r"[a-z]{2}|a$")


def fill(template: str, placeholders: Mapping[str, Words], say: Mapping[str, str]) -> list[Words]:
    """The template's sentences as captions show them, and as words only for the voice."""
    if faults := placeholder_faults(template, list(placeholders)):
        raise InputError("\n".join(faults))
    texts = {name: words.text for name, words in placeholders.items()}
    speech = {name: words.spoken for name, words in placeholders.items()}
    return [
        Words(_substitute(sentence, texts), spell_out(_substitute(sentence, speech), say))
        for sentence in _sentences(template, texts)
    ]


def placeholder_faults(template: str, known: list[str]) -> list[str]:
    """A message for each placeholder in the template that the beat does not offer."""
    offered = ", ".join(f"{{{name}}}" for name in known) or "none"
    used = dict.fromkeys(found[1] for found in _BRACES.finditer(template))
    return [
        f"there is no placeholder {{{name}}}.{suggestion(name, known)} This beat has {offered}."
        for name in used
        if name is not None and name not in known
    ]


def _substitute(template: str, values: Mapping[str, str]) -> str:
    filled = _BRACES.sub(lambda found: values.get(found[1], found[0][0]), template)
    return " ".join(filled.split())


def _sentences(template: str, texts: Mapping[str, str]) -> Iterator[str]:
    """Splits between the template's own words, so never inside a name or a number."""
    words = [word for word in template.split() if _substitute(word, texts)]
    sentence: list[str] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        if not sentence and _LOWER_CASE_WORD.match(word):
            word = word[0].upper() + word[1:]
        sentence.append(word)
        if following is None or _ends_sentence(word, following, texts):
            yield " ".join(sentence)
            sentence = []


def _ends_sentence(word: str, following: str, texts: Mapping[str, str]) -> bool:
    if _SENTENCE_END.search(word):
        return not _ABBREVIATION.search(word)
    # A placeholder may hold a whole sentence, or only a name such as "Roll No.".
    return bool(_SENTENCE_END.search(_substitute(word, texts))) and not following[0].islower()
