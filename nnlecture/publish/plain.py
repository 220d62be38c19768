"""Users' text, kept as text. Where a format has no escapes, a full-width twin stands in."""

import re

_ANGLES = str.maketrans("<>", "＜＞")
_OVERRIDES = str.maketrans("{}\\", "｛｝＼")
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "_&%$#{}"}
    | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}"}
)
_TAG = re.compile(r"<[^\s\d=][^<>]*>?|-->")


def without_angles(text: str) -> str:
    """YouTube refuses a title or a description that holds < or >."""
    return text.translate(_ANGLES)


def without_markup(text: str) -> str:
    """Players take <b>, {b} and \\N in a caption as styling, and hide them. "z < 0" is safe."""
    return _TAG.sub(lambda tag: without_angles(tag[0]), text).translate(_OVERRIDES)


def in_latex(text: str) -> str:
    return text.translate(_LATEX)


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute:02}:{second:02}"


def shortened(text: str, length: int) -> str:
    """One line of at most `length` characters, cut between words unless that loses too much."""
    line = " ".join(text.split())
    if len(line) <= length:
        return line
    whole_words = line[:length].rpartition(" ")[0]
    return (whole_words if len(whole_words) > length / 2 else line[: length - 1]) + "…"
