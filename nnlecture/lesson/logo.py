"""Checking the lecturer's logo before anything is drawn."""

import io

from nnlecture import limits
from nnlecture.errors import InputError


def check_logo(content: bytes, name: str) -> None:
    from PIL import Image

    too_large = InputError(f"{name} has over {limits.LOGO_PIXELS:,} pixels. Scale it down.")
    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG")) as image:
            if image.width * image.height > limits.LOGO_PIXELS:
                raise too_large
            image.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError, SyntaxError:
        raise InputError(f"{name} is not a whole PNG or JPEG image. Save it as one.") from None
