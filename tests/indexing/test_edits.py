"""A date, a title and the mark of notes stay with a document while its file changes."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from extractor.readers import Options
from searchapp.index import uploads
from searchapp.index.draft import Draft
from searchapp.index.edits import edit, mark_notes
from searchapp.index.removal import remove_targets
from searchapp.index.summary import Changes, Summary
from searchapp.index.update import Updater
from searchapp.index.writing import replace_file

STORY = "The harbour board met on the quay, and nobody spoke of the ferry."


@pytest.fixture
def draft():
    with closing(Draft(Path(":memory:"), None)) as draft:
        yield draft


def read(draft, *paths, notes=False):
    updater = Updater(draft, Options(), lambda _: None, notes=notes)
    updater.update(paths)
    return updater.notices


def shown(draft):
    return [(info.id, info.title, info.date) for *_, info in draft.catalogue()]


def notes(draft):
    return [info.id for *_, info in draft.catalogue() if info.is_notes]


@pytest.fixture
def clip(draft, tmp_path):
    """A file whose date and title the user has set."""
    path = tmp_path / "clips" / "a.txt"
    path.parent.mkdir()
    path.write_text(f"Board meets\n\n{STORY}")
    read(draft, path.parent)
    edit(draft, 1, "Minutes", "2019-03-04")
    return path


def test_an_edit_is_searched_but_is_neither_damage_nor_evidence(draft, clip):
    [(key, story, _)] = draft.catalogue()
    assert draft.damaged() == []
    assert draft.title_and_text(story)[0] == "Board meets"
    assert draft.query("SELECT rowid FROM words WHERE words MATCH 'minutes'") == [(1,)]
    draft.query("INSERT INTO words (words, rank) VALUES ('integrity-check', 1)")
    assert read(draft, clip.parent) == []
    assert shown(draft) == [("clips/a.txt", "Minutes", "2019-03-04")]
    edit(draft, 1, "Board meets", None)
    assert draft.query("SELECT key, title_as_read, date_as_read FROM documents") == [
        (key, None, None)
    ]


def test_an_edit_follows_a_file_that_is_rewritten_renamed_and_moved(draft, clip, tmp_path):
    clip.write_text(f"Board meets\n\n{STORY} Then it rained.")
    read(draft, clip.parent)
    clip.rename(clip.with_name("b.txt"))
    read(draft, clip.parent)
    assert shown(draft) == [("clips/b.txt", "Minutes", "2019-03-04")]
    read(draft, clip.parent.rename(tmp_path / "kept"))
    assert ("kept/b.txt", "Minutes", "2019-03-04") in shown(draft)


def test_another_text_under_the_same_name_does_not_get_the_date(draft, clip):
    clip.write_text("Fares will rise in April, said a notice at the pier.")
    [notice] = read(draft, clip.parent)
    assert "clips/a.txt" in notice
    assert shown(draft) == [("clips/a.txt", "", None)]


def test_a_new_date_in_the_file_replaces_the_users(draft, clip):
    clip.write_text(f"Board meets\n\n5 May 2020\n\n{STORY}")
    [notice] = read(draft, clip.parent)
    assert "2020-05-05" in notice
    assert shown(draft) == [("clips/a.txt", "Minutes", "2020-05-05")]


def test_an_edit_follows_a_record_whose_number_changes(draft, tmp_path):
    path = tmp_path / "wire.jsonl"
    path.write_text(json.dumps({"text": STORY}) + "\n" + json.dumps({"text": "It rained."}))
    read(draft, path)
    edit(draft, 1, "", "2019-03-04")
    path.write_text(json.dumps({"text": "It snowed."}) + "\n" + path.read_text())
    read(draft, path)
    assert [date for *_, date in shown(draft)] == [None, "2019-03-04", None]


def test_notes_are_marked_by_folder_and_by_file(draft, tmp_path):
    folder = tmp_path / "desk" / "mine"
    folder.mkdir(parents=True)
    (folder / "a.txt").write_text(STORY)
    (folder.parent / "mine-not.txt").write_text("It rained.")
    read(draft, folder, notes=True)
    (folder / "b.txt").write_text("It snowed.")
    read(draft, folder.parent)
    assert notes(draft) == ["desk/mine/a.txt", "desk/mine/b.txt"]
    assert len(draft.stories()) == 1
    mark_notes(draft, (folder / "b.txt").as_posix(), is_notes=False)
    (folder / "a.txt").rename(folder.parent / "moved.txt")
    read(draft, folder.parent)
    assert notes(draft) == ["desk/moved.txt"]


def test_a_note_that_copies_a_source_is_not_cited(askwho, export, tmp_path):
    for name in ("real.txt", "mine.txt"):
        (tmp_path / name).write_text("Quillmark Corp owns 70% of Dravenport Inc.")
    index = tmp_path / "index"
    askwho("index", tmp_path / "mine.txt", "--notes", "--index", index)
    assert export(index) == ""
    askwho("index", tmp_path / "real.txt", "--index", index, "--workers", 1)
    assert {json.loads(line)["document"] for line in export(index).splitlines()} == {"real.txt"}


def test_an_upload_is_read_again_by_later_readers_and_erased_with_its_document(tmp_path):
    (tmp_path / "documents").mkdir()
    content = tmp_path / "a.csv"
    content.write_text("Shareholder,Percent\nOsk AB,70%\n")
    file = f"{uploads.folder_for(content)}/a.csv"
    paths = [tmp_path / "documents" / name for name in "123"]

    with closing(Draft(paths[0], None)) as draft:
        for company in (None, "Quell Inc"):
            updater = Updater(draft, Options(company=company), lambda _: None)
            with updater.reading():
                updater.read_upload(file, content)
        assert (updater.changes.updated, draft.count_undated()) == (1, 1)
        draft.query("UPDATE files SET readers = 'earlier'")
        draft.finish()
    content.unlink()
    with closing(Draft(paths[1], paths[0])) as draft:
        read(draft)
        assert draft.query("SELECT 1 FROM files WHERE readers = 'earlier'") == []
        assert [each.document.entries[0].object.name for each in draft.listed()] == ["Quell Inc"]
        draft.finish()
    assert uploads.original(tmp_path, file)
    with closing(Draft(paths[2], paths[1])) as draft:
        remove_targets(draft, ["a.csv"], Summary(changes=Changes()))
        draft.finish()
    assert list((tmp_path / "uploads").iterdir()) == []


def test_an_original_is_never_a_link_or_a_path_outside(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("private")
    folder = tmp_path / "index" / "uploads" / ("0" * 16)
    folder.mkdir(parents=True)
    (folder / "a.txt").symlink_to(secret)
    for file in (f"uploads/{folder.name}/a.txt", "../secret.txt", str(secret)):
        assert uploads.original(tmp_path / "index", file) is None
        uploads.erase_original(tmp_path / "index", file)
    assert secret.read_text() == "private"


@pytest.mark.parametrize(("is_private", "mode"), [(True, 0o600), (False, 0o640)])
def test_a_replaced_file_is_private_or_keeps_its_mode(tmp_path, is_private, mode):
    path = tmp_path / "file"
    path.touch()
    path.chmod(0o640)
    replace_file(path, [b"new"], is_private=is_private)
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", mode)
    assert list(tmp_path.iterdir()) == [path]
