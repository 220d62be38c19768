"""Reading the output folder that an export is made from."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from nnlecture.errors import InputError


def require(folder: Path, *names: str) -> None:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give one that `nnlecture render` wrote.")
    if missing := [name for name in names if not (folder / name).is_file()]:
        raise InputError(
            f"{folder}: no {' or '.join(missing)} here. Give a folder that `nnlecture render` "
            "wrote, or render into this one again."
        )


def read[Model: BaseModel](path: Path, model: type[Model]) -> Model:
    try:
        return model.model_validate_json(path.read_bytes())
    except ValidationError:
        raise damaged(path) from None


def damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged or from another render. Delete it and render again.")
