"""E-mail, mailboxes and archives, and the limits on every file."""

import gzip
import mailbox
import os
import subprocess
import sys
import zipfile
from email.message import EmailMessage
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.readers import read_file
from extractor.readers.formats import READERS
from extractor.records import Document


def mail(text="Müller AG owns Zoë Ltd.", subject="Tip für you", **options):
    message = EmailMessage()
    message["Subject"] = subject
    message["Date"] = "Mon, 04 Mar 2019 23:30:00 -0800"
    message.set_content(text, **options)
    return message


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def faults(found):
    return {problem.where: problem.reason for problem in found.problems}


@pytest.mark.parametrize(
    "message",
    [
        mail(),
        mail(charset="windows-1252", cte="quoted-printable"),
        mail("Müller AG owns Zoë Ltd <https://example.org>.", cte="base64"),
        mail("<style>p {}</style><p>Müller <b>AG</b> owns Zo&euml; Ltd.</p>", subtype="html"),
    ],
)
def test_an_email_has_its_subject_and_date(read, message):
    assert read("a.eml", message.as_bytes()).documents == [
        Document("a.eml", "Müller AG owns Zoë Ltd.", "Tip für you", "2019-03-04")
    ]


def test_attachments_are_read_or_named(read):
    message = mail("See HTML.")
    message.add_alternative("<p>The papers are attached.</p>", subtype="html")
    message.get_payload()[1].add_related(
        b"logo", "image", "png", cid="<logo>", disposition="inline"
    )
    message.add_attachment("id,text\n7,In a sheet.", subtype="csv", filename="Rows.CSV")
    message.add_attachment(zipped({"a.txt": "In a zip."}), "application", "zip", filename="b.zip")
    message.add_attachment(mail("Forwarded."))
    message.add_attachment(b"scan", "image", "png", filename="scan.png")
    found = read("a.eml", message.as_bytes())
    assert {story.id: story.text for story in found.documents} == {
        "a.eml": "The papers are attached.",
        "7": "In a sheet.",
        "a.eml/b.zip/a.txt": "In a zip.",
        "a.eml/attachment-3": "Forwarded.",
    }
    assert list(faults(found)) == ["a.eml/scan.png"]


def test_a_mailbox(read, tmp_path):
    box = mailbox.mbox(tmp_path / "box")
    texts = ["One.\nFrom the start it owned Brill.", "Two."]
    for text in texts:
        box.add(mail(text))
    box.close()
    escaped = (tmp_path / "box").read_bytes()
    for saved in (escaped, escaped.replace(b">From", b"From"), escaped.replace(b"\n", b"\r\n")):
        found = read("a.mbox", saved)
        assert (found.texts, found.problems) == (texts, [])
        assert [story.id for story in found.documents] == ["a.mbox#1", "a.mbox#2"]


def test_an_archive_keeps_its_sound_members(read):
    members = {
        "news/a.TXT": "One.",
        "../b.jsonl.gz": gzip.compress(b'{"text": "Two."}\n{"text": "Three."}'),
        "c.pdf": "not a PDF",
        "d.txt": "Spoiled.",
        "news/": "",
        "__MACOSX/news/._a.TXT": "\0\5",
    }
    found = read("a.zip", zipped(members, zipfile.ZIP_STORED).replace(b"Spoiled", b"Changed"))
    assert found.texts == ["Two.", "Three.", "One."]
    assert found.documents[-1].id == "a.zip/news/a.TXT"
    assert {where: reason[:7] for where, reason in faults(found).items()} == {
        "a.zip/c.pdf": "damaged",
        "a.zip/d.txt": "damaged",
    }


def test_encrypted_files_say_so(read):
    archive = bytearray(zipped({"a.txt": "One."}))
    archive[archive.index(b"PK\x01\x02") + 8] |= 1
    locked_mail = b"Content-Type: application/pkcs7-mime\n\nxyz"
    office = b"\xd0\xcf\x11\xe0" + bytes(600)
    for name, content in {"a.zip": archive, "a.eml": locked_mail, "a.docx": office}.items():
        (problem,) = read(name, content).problems
        assert problem.reason.startswith("encrypted")


@pytest.fixture(scope="module")
def bomb():
    return zipped({"bomb.txt": bytes(200_000_000), "sound.txt": "One."})


def test_a_bomb_is_refused_and_the_rest_of_its_archive_read(read, bomb):
    found = read("a.zip", bomb)
    assert found.texts == ["One."]
    assert "unpacks to more than 100 MB" in faults(found)["a.zip/bomb.txt"]


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_an_office_file_can_be_a_bomb_too(read, bomb, name):
    assert "unpacks to more than" in faults(read(name, bomb))[name]


def test_a_gzip_bomb(read):
    found = read("a.txt.gz", gzip.compress(bytes(10_000_000)) * 100)
    assert "unpacks to more than" in faults(found)["a.txt.gz"]


def test_nesting_has_a_limit(read):
    content = zipped({"a.txt": "One."})
    for _ in range(4):
        content = zipped({"a.zip": content})
    assert read("a.zip", content).texts == ["One."]
    assert "more than 5 deep" in read("a.zip.gz", gzip.compress(content)).problems[0].reason


def test_size_has_a_limit(read, tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(101_000_000)
    (problem,) = read_file(tmp_path / "a.txt", "a.txt")
    assert problem.reason == "101 MB is over the limit of 100 MB for a .txt file; split it"
    assert len(read("a.txt", "Sold. " * 900_000).texts[0]) > 5_000_000
    assert "20,000,000 characters" in faults(read("a.txt", "Sold. " * 3_400_000))["a.txt"]


def test_what_is_no_document_is_named(read, tmp_path):
    assert "save it as .docx" in faults(read("a.doc", "x"))["a.doc"]
    assert "not text" in faults(read("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"))["a.txt"]
    assert faults(read("a.txt", " \n")) == {"a.txt": "holds no text"}
    os.mkfifo(tmp_path / "pipe.txt")
    for name, cause in {"pipe.txt": "not a regular file", "gone.txt": "cannot be opened"}.items():
        (problem,) = read_file(tmp_path / name, name)
        assert cause in problem.reason


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.sampled_from(sorted(READERS)),
    st.binary(max_size=60) | st.text('text,"{}[]:\n<p>From \0é', max_size=60),
)
def test_any_content_gives_documents_or_a_problem(read, extension, content):
    found = read(f"a.{extension}", content)
    assert found.documents or found.problems
    assert all(text.strip() for text in found.texts)


def test_json_lines_is_read_without_the_heavy_libraries(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"date": "2019-03-04", "text": "One."}')
    program = """
import pathlib, sys, extractor.readers
assert list(extractor.readers.read_file(pathlib.Path("a.jsonl"), "a"))[0].text == "One."
assert not {"lxml", "trafilatura", "pypdfium2", "openpyxl", "dateutil"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


def test_an_archive_is_read_as_a_folder_is(read):
    members = {
        "a.html": "<p>One.</p>",
        "a_files/b.txt": "Advert.",
        ".old/c.txt": "Old.",
        "b_files/d.txt": "Two.",
    }
    found = read("a.zip", zipped(members))
    assert found.texts == ["One.", "Two."]
    assert list(faults(found)) == ["a.zip/.old/c.txt", "a.zip/a_files/b.txt"]
