"""What is made for one variant, on whichever machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from nnlecture import publish
from nnlecture.batch.summary import Summary, summary_of
from nnlecture.cache import digest_of, digests_in, key_of
from nnlecture.errors import InputError
from nnlecture.folder import OutputFolder, output_folder
from nnlecture.lesson import Lesson
from nnlecture.rendering.jobs.capacity import default_jobs
from nnlecture.rendering.jobs.plan import Plan
from nnlecture.rendering.jobs.workers import Workers
from nnlecture.rendering.lecture import render
from nnlecture.rendering.quality import QUALITIES, QualityName
from nnlecture.rendering.result import TIMELINE
from nnlecture.software import software_fingerprint
from nnlecture.voice import as_recorded


@dataclass(frozen=True)
class Options:
    quality: QualityName = "h"
    voiced: bool = True
    scenes: list[str] | None = None
    jobs: int | None = None
    worksheets_only: bool = False
    software: str = field(default_factory=software_fingerprint)  # too slow to take for each variant

    @property
    def processes(self) -> int:
        """As many as fit the machine that asks."""
        return self.jobs or default_jobs(QUALITIES[self.quality])

    def plan(self, lesson: Lesson) -> Plan:
        return Plan(lesson, self.quality, self.scenes, self.voiced)


@dataclass(frozen=True)
class Job:
    lesson: Lesson
    options: Options
    stamp: str  # changes whenever its files would

    @classmethod
    def of(cls, lesson: Lesson, options: Options) -> Job:
        if options.worksheets_only:
            return cls(lesson, options, key_of(lesson.fingerprint(), options.software))
        lesson = as_recorded(lesson, options.voiced)
        return cls(lesson, options, options.plan(lesson).key)

    def is_done(self, path: Path) -> bool:
        return path.is_dir() and OutputFolder(path, "render").holds(self.stamp)

    def summary(self) -> Summary:
        return summary_of(self.lesson, self.options.software)

    def make(self, path: Path, workers: Workers | None = None) -> Summary:
        options = self.options
        if options.worksheets_only:
            with self.staging(path) as staging:
                publish.write_worksheet(self.lesson, staging)
        else:
            render(
                self.lesson,
                path,
                quality=options.quality,
                scenes=options.scenes,
                voice=options.voiced,
                jobs=options.jobs,
                progress=False,
                workers=workers,
            )
        return self.summary()

    @contextmanager
    def staging(self, path: Path) -> Iterator[Path]:
        """Files put here go into `path` as a render's do, so that either can follow the other."""
        with output_folder(path, "render") as folder:
            yield folder.staging
            if not (self.options.worksheets_only and (path / TIMELINE).exists()):
                folder.commit(stamp=self.stamp)
            elif not _has_copies(path, folder.staging):
                raise InputError(
                    f"{path} holds a lecture that these worksheets do not match. "
                    "Leave out --worksheets to remake it, or choose another folder with -o."
                )


def _has_copies(path: Path, originals: Path) -> bool:
    return all(
        (path / name).is_file() and digest_of(path / name) == digest
        for name, digest in digests_in(originals).items()
    )
