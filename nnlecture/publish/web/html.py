"""Pages from the templates in assets. Every value is escaped unless it is marked as markup."""

from base64 import b64encode
from io import BytesIO

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL.Image import Image

from nnlecture.assets import ASSETS
from nnlecture.lesson import Lesson
from nnlecture.script.numerals import numerals_of

LARGEST_PICTURE = (1280, 1280)

_TEMPLATES = Environment(
    loader=FileSystemLoader(ASSETS / "templates" / "web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}


def render_page(template: str, lesson: Lesson, **values: object) -> str:
    """In the lesson's colours. A template takes its words from the script, as `say("key")`."""
    common: dict[str, object] = {
        "title": lesson.settings.title,
        "say": lesson.script,
        "theme": lesson.theme,
    }
    common["written"] = numerals_of(lesson.script.locale).written
    return _TEMPLATES.get_template(template).render(common | values)


def embedded(image: Image, quality: int = 85) -> str:
    """An address that holds the picture itself, so that the page stays one file."""
    file = BytesIO()
    image.save(file, "WEBP", quality=quality, method=2)
    return f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"


def fitted(image: Image) -> Image:
    smaller = image.convert("RGBA" if image.has_transparency_data else "RGB")
    smaller.thumbnail(LARGEST_PICTURE)
    return smaller
