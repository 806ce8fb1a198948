"""What reading a path does to the stored documents. No story needs parsing for that."""

import gzip
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.errors import AskwhoError
from extractor.readers import Options
from extractor.records import Document
from searchapp.index import draft as draft_module
from searchapp.index import update
from searchapp.index.draft import Draft
from searchapp.index.folder import MARKER
from searchapp.index.removal import remove_targets
from searchapp.index.stored import as_row, fingerprint_of
from searchapp.index.summary import Changes, Summary


@pytest.fixture
def draft():
    with closing(Draft(Path(":memory:"), None)) as draft:
        yield draft


@pytest.fixture
def news(tmp_path, write_stories):
    write_stories(tmp_path / "news" / "a.jsonl", [1, 2, 3])
    write_stories(tmp_path / "news" / "old" / "b.jsonl", [4])
    return tmp_path / "news"


def read(draft, *paths, drop_missing=False, **options):
    updater = update.Updater(draft, Options(**options), lambda _: None, drop_missing=drop_missing)
    updater.update(paths)
    return updater


def remove(draft, *targets):
    summary = Summary(changes=Changes())
    remove_targets(draft, list(map(str, targets)), summary)
    return summary


def ids(draft):
    return [info.id for _, _, info in draft.catalogue()]


def sources(draft):
    return [Path(path).name for (path,) in draft.query("SELECT path FROM sources ORDER BY path")]


def test_an_update_counts_each_kind_of_change(draft, news, write_stories, tmp_path):
    read(draft, news, write_stories(tmp_path / "newsroom.jsonl", [9]))
    write_stories(news / "a.jsonl", [1, {"id": "s2", "text": "Rewritten."}, 5])
    (news / "old" / "b.jsonl").unlink()
    assert read(draft, news).changes == Changes(files=1, added=1, updated=1, unchanged=1, dropped=2)
    assert ids(draft) == ["s1", "s2", "s5", "s9"]


def test_records_that_share_an_id_are_all_kept(draft, tmp_path, write_stories):
    first, second = {"id": "1", "text": "First."}, {"id": "1", "text": "Second."}
    write_stories(tmp_path / "a.jsonl", [first, second, first])
    write_stories(tmp_path / "b.jsonl", [first])
    read(draft, tmp_path)
    assert ids(draft) == ["1"] * 4
    assert len({key for key, _, _ in draft.catalogue()}) == 4
    assert len(draft.stories()) == 2


@pytest.mark.parametrize("builds", [[[".", "old"]], [["old/b.jsonl"], ["."]], [["."], ["old"]]])
def test_overlapping_paths_are_one_source(draft, news, builds):
    for paths in builds:
        read(draft, *(news / path for path in paths))
    assert ids(draft) == ["s1", "s2", "s3", "s4"]
    assert draft.catalogue()[-1][2].source == "news/old/b.jsonl"
    assert sources(draft) == ["news"]


def test_other_spellings_of_a_path_are_the_same_source(draft, news, tmp_path, monkeypatch):
    (tmp_path / "link").symlink_to(news)
    monkeypatch.chdir(news)
    for path in (news, tmp_path / "link", Path("old/.."), Path("../link/a.jsonl")):
        read(draft, path)
    assert len(ids(draft)) == 4


def test_a_document_without_an_id_is_named_by_its_path(draft, news):
    (news / "old" / "note.txt").write_text("A note.")
    read(draft, news)
    assert "news/old/note.txt" in ids(draft)


@pytest.mark.parametrize("content", [b"", b"\x00\xff\x81 rubbish", b'{"id": "s1", "te'])
@pytest.mark.parametrize("path", ["a.jsonl", "."])
def test_a_file_that_turns_unreadable_keeps_its_documents(draft, news, content, path):
    read(draft, news)
    (news / "a.jsonl").write_bytes(content)
    if path == "a.jsonl" and not content:
        with pytest.raises(AskwhoError, match="askwho remove"):
            read(draft, news / path, news / "old")
    else:
        for _ in range(2):
            assert read(draft, news / path, news / "old").changes.kept == 3
    assert len(ids(draft)) == 4


def test_a_new_bad_line_keeps_its_story_until_the_file_is_mended(draft, news, write_stories):
    read(draft, news)
    write_stories(news / "a.jsonl", [1, '{"id": "s2", "text": "Cut o', 3, 5])
    for _ in range(2):
        assert "kept 1 of" in read(draft, news).problems[-1].reason
        assert ids(draft) == ["s1", "s2", "s3", "s4", "s5"]
    write_stories(news / "a.jsonl", [1, 3, 5])
    assert read(draft, news).changes.dropped == 1


def test_a_line_that_was_always_bad_does_not_hold_back_a_deletion(draft, news, write_stories):
    write_stories(news / "a.jsonl", [1, 2, "{bad"])
    read(draft, news)
    write_stories(news / "a.jsonl", [2, "{bad"])
    assert read(draft, news).changes.dropped == 1


def test_damage_that_shifts_the_numbers_of_records_loses_none(draft, tmp_path, write_stories):
    stories = [{"text": word} for word in ("One.", "Two.", "Three.")]
    path = write_stories(tmp_path / "a.jsonl", stories)
    read(draft, path)
    write_stories(path, ['{"text": "One.", "Two."', stories[2]])
    read(draft, path)
    assert sorted(draft.query("SELECT text FROM documents")) == [("One.",), ("Three.",), ("Two.",)]


def test_a_truncated_download_keeps_what_came_after_the_cut(draft, tmp_path, write_stories):
    packed = gzip.compress(write_stories(tmp_path / "a.jsonl", range(900)).read_bytes())
    path = tmp_path / "a.jsonl.gz"
    path.write_bytes(packed)
    read(draft, tmp_path)
    path.write_bytes(packed[: len(packed) // 2])
    assert read(draft, tmp_path).changes.kept > 0
    assert len(ids(draft)) == 2 * 900  # the plain file and the packed one


def test_a_folder_that_cannot_be_listed_keeps_its_documents(draft, news, monkeypatch):
    read(draft, news)
    iterdir = Path.iterdir

    def refuse_old(folder):  # permissions would not stop root, who may be running the tests
        if folder.name == "old":
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refuse_old)
    assert [problem.where for problem in read(draft, news).problems] == ["news/old"]
    assert len(ids(draft)) == 4


def test_a_folder_that_has_turned_empty_is_an_error(draft, news):
    read(draft, news)
    (news / "old" / "b.jsonl").unlink()
    with pytest.raises(AskwhoError, match="any more"):
        read(draft, news / "a.jsonl", news / "old")


def test_what_a_walk_passes_over_is_named(draft, news, tmp_path, write_stories):
    write_stories(tmp_path / "outside" / "c.jsonl", [7])
    write_stories(news / ".draft.jsonl", [8])
    write_stories(news / "other-index" / MARKER, [9])
    (news / ".DS_Store").write_bytes(b"\0")
    (news / "loop").symlink_to(news)
    (news / "itself.txt").symlink_to(news / "itself.txt")
    (news / "again.jsonl").symlink_to(news / "a.jsonl")
    (news / "outside").symlink_to(tmp_path / "outside")
    (news / "broken.txt").symlink_to(news / "nothing.txt")
    os.mkfifo(news / "pipe.txt")
    named = {Path(problem.where).name for problem in read(draft, news).problems}
    assert named == {".draft.jsonl", "outside", "broken.txt", "itself.txt", "pipe.txt"}
    assert len(ids(draft)) == 4


def test_a_hidden_file_that_was_named_stays_through_updates(draft, news, write_stories):
    read(draft, write_stories(news / ".drafts" / "c.jsonl", [8]))
    read(draft, news)
    assert "s8" in ids(draft)


def test_a_file_name_that_is_not_utf8_is_read(draft, news):
    path = news / os.fsdecode(b"caf\xe9.txt")
    try:
        path.write_text("A note.")
    except OSError:
        pytest.skip("this file system has no such names")
    read(draft, news)
    assert read(draft, news).changes.unchanged == 5
    assert remove(draft, path).changes.dropped == 1


def test_the_text_column_is_remembered(draft, tmp_path):
    (tmp_path / "a.csv").write_text("id,Report,Remark\n1,The story.,A remark.\n")
    read(draft, tmp_path, text_column="Report")
    (tmp_path / "b.csv").write_text("id,Report,Remark\n2,Another story.,A remark.\n")
    read(draft, tmp_path)
    assert draft.query("SELECT text FROM documents") == [("The story.",), ("Another story.",)]


def test_only_files_that_changed_are_read_again(draft, news, write_stories, monkeypatch):
    monkeypatch.setattr(update, "_SETTLED_SECONDS", -1)
    read(draft, news)
    opened = []
    read_file = update.FileReader.read
    monkeypatch.setattr(update.FileReader, "read", lambda *a: opened.append(a[2]) or read_file(*a))
    assert read(draft, news).changes == Changes(files=2, unchanged=4)
    write_stories(news / "a.jsonl", [1, 2])
    read(draft, news)
    assert opened == ["news/a.jsonl"]
    remove(draft, "s1")
    assert read(draft, news).changes.added == 1


@pytest.mark.parametrize(
    ("target", "left"),
    [("s2", 3), ("{news}/old", 3), ("{news}/a.jsonl", 1), ("news/a.jsonl", 1), ("news", 0)],
)
def test_remove_takes_an_id_a_path_or_a_name(draft, news, target, left):
    read(draft, news)
    assert remove(draft, target.format(news=news)).changes.dropped == 4 - left
    assert len(ids(draft)) == left
    assert sources(draft) == (["news"] if left else [])


@pytest.mark.parametrize("target", ["", "s", "%", "s" * 300, "{news}/a"])
def test_remove_refuses_what_it_does_not_know(draft, news, target, monkeypatch):
    monkeypatch.chdir(news)
    read(draft, news)
    with pytest.raises(AskwhoError, match="nothing was removed"):
        remove(draft, "s1", target.format(news=news))
    assert len(ids(draft)) == 4


def test_remove_asks_which_of_two_documents_with_one_id_is_meant(draft, news, write_stories):
    write_stories(news / "c.jsonl", [{"id": "s1", "text": "Another story."}])
    read(draft, news)
    key = draft.catalogue()[0][0]
    with pytest.raises(AskwhoError, match=key):
        remove(draft, "s1")
    assert remove(draft, key).changes.dropped == 1


def test_remove_says_where_copies_remain(draft, news, write_stories):
    write_stories(news / "reprints.jsonl", [4])
    read(draft, news)
    [notice] = remove(draft, news / "old").notices
    assert "reprints.jsonl" in notice


records = st.fixed_dictionaries({"id": st.sampled_from("12"), "text": st.sampled_from("XYZ")})
folders = st.dictionaries(
    st.sampled_from(["a.jsonl", "b.jsonl", "in/a.jsonl"]),
    st.lists(records, min_size=1, max_size=4),
    min_size=1,
)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(history=st.lists(folders, min_size=2, max_size=3))
def test_any_history_of_updates_ends_as_one_reading_would(history, tmp_path_factory, write_stories):
    folder = tmp_path_factory.mktemp("history")
    with (
        closing(Draft(Path(":memory:"), None)) as updated,
        closing(Draft(Path(":memory:"), None)) as fresh,
    ):
        for files in history:
            for path in folder.rglob("*.jsonl"):
                path.unlink()
            for name, stories in files.items():
                write_stories(folder / name, stories)
            before = len(ids(updated))
            changes = read(updated, folder).changes
            assert before + changes.added - changes.dropped == changes.read == len(ids(updated))
        read(fresh, folder)
        assert updated.catalogue() == fresh.catalogue()
        updated.query("INSERT INTO words (words, rank) VALUES ('integrity-check', 1)")


def test_a_folder_that_has_mostly_gone_stops_the_build_until_that_is_confirmed(
    draft, tmp_path, write_stories
):
    paths = [write_stories(tmp_path / f"{number}.jsonl", [number]) for number in range(5)]
    read(draft, tmp_path)
    paths = [path.rename(path.with_stem(f"moved-{path.stem}")) for path in paths]
    read(draft, tmp_path)
    for path in paths[:3]:
        path.unlink()
    with pytest.raises(AskwhoError, match=r"3 of the 5 files.*--drop-missing"):
        read(draft, tmp_path)
    assert read(draft, tmp_path, drop_missing=True).changes.dropped == 3


def test_a_company_is_remembered_for_the_files_that_it_was_given_for(draft, tmp_path):
    (tmp_path / "a.csv").write_text("Shareholder,Stake\nOsk AB,12%\n")
    read(draft, tmp_path, company="Quell Inc")
    (tmp_path / "b.csv").write_text("Shareholder,Stake\nTarn Ltd,40%\n")
    assert [problem.where[-5:] for problem in read(draft, tmp_path).problems] == ["b.csv"]
    assert [entry.object.name for each in draft.listed() for entry in each.document.entries] == [
        "Quell Inc"
    ]
    assert draft.stories() == []


def test_damaged_text_is_taken_from_its_file_again_or_named(draft, news):
    read(draft, news)
    sound = draft.query("SELECT text FROM documents ORDER BY id")
    draft.query("UPDATE documents SET text = CAST(x'ff' AS TEXT) || text WHERE id IN ('s1', 's4')")
    (news / "old" / "b.jsonl").unlink()
    [notice] = read(draft).notices
    assert "s4 is damaged" in notice
    assert draft.query("SELECT text FROM documents ORDER BY id")[:3] == sound[:3]


def test_format_1_is_migrated_and_read_again_without_loss(tmp_path):
    article = "Mine {0}\nThe Bugle\n{0} May 2010\nBody\nStory {0}.\nEnd of Document\n"
    files = {  # with what format 1 stored of each
        "export.txt": (article.format(4) + article.format(5), ["export.txt"]),
        "pruned.csv": ("id,text\nkept,One.\nremoved,Two.\n", ["kept"]),
        "old.rtf": (r"{\rtf1 Three.}", []),
        "gone.txt": (None, ["gone.txt"]),
        "changed.txt": ("Four.", ["changed.txt"]),
    }
    with closing(sqlite3.connect(tmp_path / "1.sqlite")) as old, old:
        old.executescript(draft_module._SCHEMA)
        old.execute(
            "INSERT INTO settings VALUES ('summary', ?)",
            ['{"finished": "2020-01-01T00:00:00+00:00"}'],
        )
        for name, (content, stored) in files.items():
            path = tmp_path / name
            if content:
                path.write_text(content)
                os.utime(path, None if name == "changed.txt" else (0, 0))
            old.execute("INSERT INTO files (path, name) VALUES (?, ?)", (path.as_posix(), name))
            for id in stored:
                key = fingerprint_of(as_row(Document(id, "Old.")))
                row = (path.as_posix(), key, key, id.encode(), id)
                old.execute(
                    "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, NULL, NULL, '[]"
                    "', '', 'Old.')",
                    row,
                )
        old.execute("INSERT INTO words (words) VALUES ('rebuild')")
    with closing(Draft(tmp_path / "2.draft", tmp_path / "1.sqlite")) as draft:
        assert read(draft).notices == []
        assert dict(draft.query("SELECT id, text FROM documents")) == {
            "export.txt#1": "Story 4.",
            "export.txt#2": "Story 5.",
            "kept": "One.",
            "old.rtf": "Three.",
            "gone.txt": "Old.",
            "changed.txt": "Old.",
        }
