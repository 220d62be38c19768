"""A lesson file and its data: read, checked, and completed with defaults that suit them."""

from nnlecture.lesson.dataset import Category, Column, Dataset
from nnlecture.lesson.examples import EXAMPLES
from nnlecture.lesson.findings import Finding
from nnlecture.lesson.lesson import Lesson
from nnlecture.lesson.settings import Settings

__all__ = ["EXAMPLES", "Category", "Column", "Dataset", "Finding", "Lesson", "Settings"]
