"""Rebuilds facts that cannot be used, such as an earlier release's, when they are first needed."""

import os
from pathlib import Path

from extractor.errors import AskwhoError
from searchapp.index.folder import IndexFolder
from searchapp.index.seal import REASONS, live_fault
from searchapp.index.summary import Reporter


def make_ready(index_path: Path, reporter: Reporter) -> None:
    fault = live_fault(IndexFolder(index_path))
    if fault is None:
        return
    reason = REASONS[fault]
    if not os.access(index_path, os.W_OK):
        raise AskwhoError(
            f"The facts of the index at {index_path} {reason}, and you may not write there to "
            "rebuild them. Copy the folder to a place of your own, and name that with --index."
        )
    from searchapp.index.build import build_index

    reporter.notice(
        f"The facts of the index at {index_path} {reason}, so they are being rebuilt from its "
        "documents. Your corrections and settings are kept."
    )
    summary = build_index(index_path, reporter=reporter)
    reporter.problems(summary.problems)
    for notice in summary.notices:
        reporter.notice(notice)
