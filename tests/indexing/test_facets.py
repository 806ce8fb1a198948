"""Whoosh's facets count a list alike in one segment and in many."""

from searchapp.index.archive import Archive
from searchapp.index.build import build_index
from searchapp.questions import ask


def test_a_list_is_counted_over_all_segments(index, monkeypatch):
    def counted():
        build_index(index)
        reply = ask(Archive(index), "list of chief executives")
        return reply.statuses, reply.years, [answer.name for answer in reply.answers]

    in_one = counted()
    monkeypatch.setattr("searchapp.index.segments.SEGMENT_DOCUMENTS", 20)
    assert counted() == in_one
    assert len(in_one[1]) > 1
