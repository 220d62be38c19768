"""Fills a beat's template with the lesson's live values, sentence by sentence."""

import re
from collections.abc import Collection, Iterator, Mapping

from nnlecture.errors import InputError, suggestion
from nnlecture.script.catalogue import Catalogue
from nnlecture.script.numerals import numerals_of
from nnlecture.script.spelling import spell_out
from nnlecture.script.words import Words

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_WORD = re.compile(r"(?:\S|[\xa0\u202f])+")  # a no-break space holds its neighbours together
_SENTENCE_END = re.compile(r"""[.?!।؟。][\s"'”’»)]*$""")
# A word, unlike a symbol such as z or η, takes a capital at the start of a sentence.
_LOWER_CASE_WORD = re.compile(r"[a-z]{2}|a$")


def fill(
    template: str, placeholders: Mapping[str, Words], say: Mapping[str, str], script: Catalogue
) -> list[Words]:
    """The template's sentences as captions show them, and as words only for the voice."""
    if faults := placeholder_faults(template, list(placeholders)):
        raise InputError("\n".join(faults))
    written = numerals_of(script.locale).written
    texts = {name: written(words.text) for name, words in placeholders.items()}
    speech = {name: written(words.spoken) for name, words in placeholders.items()}
    return [
        Words(_substitute(sentence, texts), spell_out(_substitute(sentence, speech), say, script))
        for sentence in map(_capitalised, _sentences(template, texts, script))
    ]


def sentences_of(text: str, script: Catalogue) -> list[Words]:
    """Finished text, such as a recording's, with not a letter changed."""
    return [Words(part, spell_out(part, {}, script)) for part in _sentences(text, {}, script)]


def placeholders_in(template: str) -> list[str]:
    names = dict.fromkeys(found[1] for found in _BRACES.finditer(template))
    return [name for name in names if name is not None]


def placeholder_faults(template: str, known: list[str], excused: Collection[str] = ()) -> list[str]:
    """A message for each placeholder in the template that the beat does not offer."""
    offered = ", ".join(f"{{{name}}}" for name in known) or "none"
    return [
        f"there is no placeholder {{{name}}}.{suggestion(name, known)} This beat has {offered}."
        for name in placeholders_in(template)
        if name not in known and name not in excused
    ]


def _substitute(template: str, values: Mapping[str, str]) -> str:
    filled = _BRACES.sub(lambda found: values.get(found[1], found[0][0]), template)
    return " ".join(_WORD.findall(filled))


def _capitalised(sentence: str) -> str:
    is_word = _LOWER_CASE_WORD.match(sentence.partition(" ")[0])
    return sentence[0].upper() + sentence[1:] if is_word else sentence


def _sentences(template: str, texts: Mapping[str, str], script: Catalogue) -> Iterator[str]:
    """Splits between the template's own words, so never inside a name or a number."""
    abbreviations = script("speech.abbreviations").split()

    def ends_sentence(word: str, following: str) -> bool:
        if _SENTENCE_END.search(word):
            return word.lstrip("(\"'“‘") not in abbreviations and following != "»"
        # A placeholder may hold a whole sentence, or only a name such as "Roll No.".
        return bool(_SENTENCE_END.search(_substitute(word, texts))) and not following[0].islower()

    words = [word for word in _WORD.findall(template) if _substitute(word, texts)]
    sentence: list[str] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        sentence.append(word)
        if following is None or ends_sentence(word, following):
            yield " ".join(sentence)
            sentence = []
