"""Feeds the stories that have no analysis yet to the workers, and caches what comes back."""

from collections import deque
from concurrent.futures import FIRST_COMPLETED, Future, wait

from extractor.errors import AskwhoError
from extractor.keeping import Keeper
from searchapp.index.cache import AnalysisCache
from searchapp.index.draft import Draft
from searchapp.index.job import Job, Outcomes, Texts
from searchapp.index.summary import Reporter
from searchapp.index.workers import Workers

BATCH_STORIES = 64
BATCH_CHARACTERS = 100_000
BATCHES_PER_WORKER = 3  # in flight: enough that no worker waits while a file is read


class Backlog:
    """Waiting stories are only digests here, so reading can run ahead in little memory."""

    def __init__(
        self,
        job: Job,
        draft: Draft,
        cache: AnalysisCache,
        keeper: Keeper,
        workers: Workers,
        reporter: Reporter,
    ) -> None:
        self.analyzed = 0
        self.failures: dict[bytes, str] = {}
        self._job = job
        self._draft = draft
        self._cache = cache
        self._keeper = keeper
        self._workers = workers
        self._reporter = reporter
        self._seen = cache.stories()
        self._total = 0
        self._waiting: deque[bytes] = deque()
        self._in_flight: dict[Future[Outcomes], list[bytes]] = {}

    def add(self, story: bytes) -> None:
        """Take a story that was just read, and keep the workers busy without waiting for them."""
        if self._enqueue(story):
            self._reporter.stage("Reading", self._total)
            if self._total % BATCH_STORIES == 0:
                self._collect(timeout=0)
                self.send()

    def finish(self) -> None:
        """Wait until each story of the draft is analysed, also one that an earlier build read."""
        stories = self._draft.stories()
        for story in stories:
            self._enqueue(story)
        while self._waiting or self._in_flight:
            self._reporter.stage("Analysing", self.analyzed + len(self.failures), self._total)
            self.send()
            self._collect(timeout=1)
        self._seen.clear()
        # So many failures are a fault of the model or the machine, and would empty a good index.
        if 2 * len(self.failures) > len(stories):
            raise AskwhoError(
                f"Most stories could not be analysed ({min(self.failures.values())}), so the index "
                "was not changed. Check the free memory, or try `--model default`."
            )

    def _enqueue(self, story: bytes) -> bool:
        if story in self._seen:
            return False
        self._seen.add(story)
        self._waiting.append(story)
        self._total += 1
        return True

    def send(self) -> None:
        """Give the workers what has been read, without waiting for them."""
        limit = BATCHES_PER_WORKER * self._workers.count()
        while self._waiting and len(self._in_flight) < limit:
            stories: list[bytes] = []
            texts: Texts = []
            size = 0
            while self._waiting and len(stories) < BATCH_STORIES and size < BATCH_CHARACTERS:
                stories.append(self._waiting.popleft())
                texts.append(self._draft.title_and_text(stories[-1]))
                size += len(texts[-1][1])
            self._in_flight[self._workers.submit(self._job, texts)] = stories

    def _collect(self, timeout: float) -> None:
        for future in wait(self._in_flight, timeout, FIRST_COMPLETED).done:
            analyses = []
            for story, outcome in zip(self._in_flight.pop(future), future.result(), strict=True):
                if isinstance(outcome, bytes):
                    analyses.append((story, outcome))
                else:
                    self.failures[story] = outcome
            self._cache.put(analyses)
            self.analyzed += len(analyses)
            for story, analysis in analyses:
                for date in self._draft.dates_of(story):
                    self._keeper.keep(date, story, analysis)
