"""Builds an index: files to stored text, text to analyses, analyses to facts."""

import gc
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

import msgspec

from extractor.corpus import extract
from extractor.document.syntax.download import ensure_model
from extractor.entries import with_entries
from extractor.errors import AskwhoError
from extractor.findings import findings_version
from extractor.keeping import Keeper
from extractor.readers import Options
from extractor.relations.types import with_built_in
from extractor.scratch import Scratch
from searchapp.corrections.log import feedback
from searchapp.corrections.upkeep import keeping_corrections
from searchapp.index import settings
from searchapp.index.backlog import Backlog
from searchapp.index.cache import AnalysisCache, KeptFindings
from searchapp.index.draft import Draft
from searchapp.index.folder import IndexFolder
from searchapp.index.job import Job, analysis_version
from searchapp.index.news import write_news
from searchapp.index.removal import forget_relation_type, remove_targets
from searchapp.index.sources import check_readable
from searchapp.index.summary import Changes, Reporter, Summary
from searchapp.index.switch import next_generation
from searchapp.index.update import Updater
from searchapp.index.workers import LocalWorkers, Workers, available_cores
from searchapp.index.writer import write_generation


def build_index(
    index_path: Path,
    paths: Sequence[Path] = (),
    *,
    relations: Sequence[Path] = (),
    model: str | None = None,
    text_column: str | None = None,
    company: str | None = None,
    columns: Mapping[str, str] = MappingProxyType({}),
    notes: bool = False,
    drop_missing: bool = False,
    workers: Workers | None = None,
    reporter: Reporter | None = None,
) -> Summary:
    """Read the paths into the index, or with none rebuild it from the text that it holds."""
    reporter = reporter or Reporter()
    folder = IndexFolder(index_path)
    folder.check_format()
    for path in paths:
        check_readable(path, index_path)
    if not paths:
        folder.require()
    relation_files = [settings.load_relation_file(path) for path in relations]
    options = Options(text_column, company, dict(columns))

    def read(draft: Draft, backlog: Backlog) -> Summary:
        updater = Updater(draft, options, backlog.add, drop_missing=drop_missing, notes=notes)
        try:
            updater.update(paths)
        except AskwhoError:
            reporter.problems(updater.problems)
            raise
        return Summary(changes=updater.changes, problems=updater.problems, notices=updater.notices)

    with (
        keeping_corrections(folder) as notices,
        closing(workers or LocalWorkers(available_cores())) as pool,
        next_generation(folder) as (draft, generation),
    ):
        for file in relation_files:
            settings.remember_relations(draft, file)
        if model is not None:
            settings.remember_model(draft, model)
        summary = _derive(folder, draft, generation, pool, reporter, read, is_afresh=not paths)
    summary.notices += notices
    return summary


def remove_from_index(
    index_path: Path,
    targets: Sequence[str] = (),
    *,
    relation_types: Sequence[str] = (),
    reporter: Reporter | None = None,
) -> Summary:
    """Take sources, files, documents or the user's relation types out, and rebuild the facts."""
    IndexFolder(index_path).require()

    def remove(draft: Draft, backlog: Backlog) -> Summary:
        summary = Summary(changes=Changes())
        for name in dict.fromkeys(relation_types):
            forget_relation_type(draft, name)
        remove_targets(draft, targets, summary)
        updater = Updater(draft, Options(), backlog.add)
        updater.update(())
        summary.notices += updater.notices
        return summary

    return change_index(index_path, remove, reporter or Reporter())


def change_index(
    index_path: Path, change: Callable[[Draft, Backlog], Summary], reporter: Reporter
) -> Summary:
    """Let `change` alter the stored text, and make the facts of what it leaves."""
    folder = IndexFolder(index_path)
    with (
        keeping_corrections(folder) as notices,
        closing(LocalWorkers(available_cores())) as pool,
        next_generation(folder) as (draft, generation),
    ):
        summary = _derive(folder, draft, generation, pool, reporter, change)
    summary.notices += notices
    return summary


@contextmanager
def _no_cycle_collection() -> Iterator[None]:
    """The last stages make millions of objects that all stay in use, so the search is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Stored(NamedTuple):
    """A document whose analysis stays on disk until it is asked for."""

    key: str
    id: str
    date: str | None
    story: bytes
    cache: AnalysisCache

    @property
    def analysis(self) -> bytes:
        return self.cache.get(self.story)


def _analyzed(draft: Draft, cache: AnalysisCache) -> list[_Stored]:
    return [
        _Stored(key, id, date and sys.intern(date), story, cache)
        for key, id, date, story in draft.to_analyse()
    ]


def _derive(
    folder: IndexFolder,
    draft: Draft,
    generation: Path,
    workers: Workers,
    reporter: Reporter,
    read: Callable[[Draft, Backlog], Summary],
    *,
    is_afresh: bool = False,
) -> Summary:
    """Analyse what `read` adds while it reads, and then make the facts of the whole draft."""
    seconds: dict[str, float] = {}

    @contextmanager
    def stage(name: str) -> Iterator[None]:
        reporter.stage(name)
        start = time.perf_counter()
        yield
        seconds[name] = round(time.perf_counter() - start, 3)

    model_name = settings.remembered_model(draft, folder.path)
    model = ensure_model(model_name, reporter.notice)
    job = Job(model_name, analysis_version(model))
    workers.prepare(job)
    with (
        closing(AnalysisCache(folder.cache_path, job.version)) as cache,
        closing(KeptFindings(folder.findings_path, findings_version() + job.version)) as kept,
        closing(Scratch(generation / "scratch.sqlite")) as scratch,
    ):
        keeper = Keeper(with_built_in(settings.remembered_relations(draft)), kept)
        backlog = Backlog(job, draft, cache, keeper, workers, reporter)
        with stage("Reading"):
            summary = read(draft, backlog)
        with stage("Analysing"):
            backlog.send()
            stored = _analyzed(draft, cache)
            kept.read_ahead()  # while the workers are busy
            backlog.finish()
            workers.close()
        with stage("Finding facts"), _no_cycle_collection():
            relations = settings.remembered_relations(draft)
            extraction = extract(
                (document for document in stored if document.story not in backlog.failures),
                model=model,
                relations=relations,
                feedback=feedback(folder.path),
                kept=kept,
                scratch=scratch,
            )
            del stored
            extraction = with_entries(extraction, draft.listed, scratch)
        with stage("Writing the index"), _no_cycle_collection():
            catalogue = draft.catalogue()  # not kept from before, when memory is at its peak
            documents = {key: info for key, _, info in catalogue}
            # Text that was taken out must not stay behind in a kept segment.
            earlier = None if is_afresh or draft.has_deleted else folder.generation()
            write_generation(generation, extraction, documents, scratch, earlier)
            write_news(folder.generation(), generation)
            stories = {story for _, story, _ in catalogue}
            cache.keep_only(stories)
            kept.keep_only_used()
        summary.statements, summary.entities = len(extraction.statements), len(extraction.entities)

    summary.notices += extraction.notices
    summary.notices += [
        f"{info.id} could not be analysed ({backlog.failures[story]}), so it gives no facts."
        for _, story, info in catalogue
        if story in backlog.failures
    ]
    summary.documents, summary.stories = len(catalogue), len(stories)
    summary.undated = draft.count_undated()
    summary.analyzed, summary.seconds = backlog.analyzed, seconds
    summary.finished = datetime.now(UTC).isoformat(timespec="seconds")
    # The problems are stored with their files, where they outlast this build's summary.
    kept_summary = msgspec.structs.replace(summary, problems=[])
    draft.remember("summary", msgspec.json.encode(kept_summary).decode())
    return summary
