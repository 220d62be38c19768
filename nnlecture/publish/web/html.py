"""Pages from the templates in assets. Every value is escaped unless it is marked as markup."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from nnlecture.assets import ASSETS

_TEMPLATES = Environment(
    loader=FileSystemLoader(ASSETS / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render_page(template: str, **values: object) -> str:
    """Every page extends page.html, which needs `title`, `language` and `theme`."""
    return _TEMPLATES.get_template(template).render(values)
