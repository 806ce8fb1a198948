"""Quoted and forwarded mail, character sets, and Outlook's files."""

import struct

import pytest

HEADERS = "From: Jo <jo@example.org>\nSubject: Re: dairy\nDate: Mon, 4 Mar 2019 10:00:00 +0000\n"
OLD = "Quell owns Brill."


def told(found):
    return [(story.text, story.date) for story in found.documents]


@pytest.mark.parametrize(
    ("kind", "body", "date"),
    [
        (
            "plain",
            f"On Tue, May 4, 2010 at 9:12 AM Al Roe <al@example.org>\nwrote:\n\n> {OLD}",
            "2010-05-04",
        ),
        ("plain", f"Am 24.05.2010 um 09:12 schrieb Al Roe:\n> {OLD}", "2010-05-24"),
        ("plain", f"Al Roe wrote:\n> {OLD}", None),
        ("plain", f"> {OLD}", None),
        ("plain", f"On 4 May 2010, Al wrote:\n\n{OLD}", "2010-05-04"),
        ("plain", f"From: Al\nTo: Jo;\n  Pat\nSent: 4 May 2010\n\n{OLD}", "2010-05-04"),
        (
            "plain",
            f"---------- Forwarded message ---------\nFrom: Al\nDate: 4 May 2010\n\n{OLD}",
            "2010-05-04",
        ),
        (
            "plain",
            f"Begin forwarded message:\n\n> From: Al\n> Date: 4 May 2010\n>\n> {OLD}",
            "2010-05-04",
        ),
        ("plain", f"-----Original Message-----\n{OLD}", None),
        (
            "html",
            f"<div>On 4 May 2010, Al wrote:</div><blockquote><p>{OLD}</p></blockquote>",
            "2010-05-04",
        ),
        (
            "html",
            f"<p><b>From:</b> Al<br><b>Sent:</b> 04 May 2010 09:12<br>To: Jo</p><p>{OLD}</p>",
            "2010-05-04",
        ),
    ],
)
def test_quoted_words_keep_their_own_date(read, kind, body, date):
    found = read(
        "a.eml",
        f"{HEADERS}Content-Type: text/{kind}\n\nSee this.\n\n{'<p>' * (kind == 'html')}{body}",
    )
    assert told(found) == [("See this.", "2019-03-04"), (OLD, date)]
    assert found.documents[0].publisher == "Jo <jo@example.org>"


def test_answers_between_quoted_lines(read):
    body = (
        "On 4 May 2010, Al wrote:\n> One.\nNo.\n> On 3 May 2009, Jo wrote:\n>> Old.\n> Two.\n\nYes."
    )
    assert told(read("a.eml", f"{HEADERS}\n{body}")) == [
        ("No.\n\nYes.", "2019-03-04"),
        ("One.\n\nTwo.", "2010-05-04"),
        ("Old.", "2009-05-03"),
    ]


@pytest.mark.parametrize(("kind", "end"), [("plain", "\n"), ("html", "<br>")])
def test_the_lines_of_a_signature_stay_apart(read, kind, end):
    body = end.join(["Jane Roe", "Head of Sales", "Quell Inc"])
    found = read("a.eml", f"{HEADERS}Content-Type: text/{kind}\n\n{body}")
    assert found.texts == ["Jane Roe\n\nHead of Sales\n\nQuell Inc"]


def test_the_lines_of_a_list_stay_apart_and_wrapped_ones_together(read):
    listed = "Jane Roe, the chair of Quell Inc\nAl Tarn, who runs Osk AB"
    wrapped = "It seems that Quell owns Northern\nMining, which I had not known\nuntil now."
    assert read("a.eml", f"{HEADERS}\n{listed}").texts == [listed.replace("\n", "\n\n")]
    assert read("a.eml", f"{HEADERS}\n{wrapped}").texts == [wrapped]


def test_flowed_lines_are_joined(read):
    kind = "Content-Type: text/plain; format=flowed; delsp=yes"
    assert read("a.eml", f"{HEADERS}{kind}\n\nQuell  \nowns Bri \nll.").texts == [OLD]


def test_character_sets_of_parts_and_one_that_nobody_knows(read):
    parts = [
        b"Content-Type: text/plain; charset=x-odd\n\nSee this.",
        b'Content-Type: text/plain; charset=koi8-r; name="a.txt"\n\n'
        + "Юг owns Brill.".encode("koi8-r"),
    ]
    body = b"".join(b"--b\n%s\n" % part for part in parts) + b"--b--"
    found = read("a.eml", f"{HEADERS}Content-Type: multipart/mixed; boundary=b\n\n".encode() + body)
    assert found.texts == ["See this.", "Юг owns Brill."]


@pytest.mark.parametrize("name", ["list.mbox", "2019-March.txt"])
def test_a_lists_archive_without_its_deleted_messages(read, name):
    def message(day, header=""):
        return (
            f"From jo at example.org  Mon Mar  {day} 10:00:00 2019\n{header}Date: {day} Mar "
            f"2019\n\nDay {day}.\n\n"
        )

    found = read(name, message(4) + message(5, "X-Mozilla-Status: 0009\n") + message(6))
    assert told(found) == [("Day 4.", "2019-03-04"), ("Day 6.", "2019-03-06")]


def compound_file(streams):
    """An OLE file whose small streams lie in the root, each the right sibling of the last."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def padded(data, size, filler=b"\0"):
        return data + filler * (-len(data) % size)

    def chained(blocks, size):
        starts, table = [], []
        for block in blocks:
            starts.append(len(table))
            table += [*range(len(table) + 1, len(table) + len(padded(block, size)) // size), end]
        return starts, table

    def entry(name, kind, sibling, child, start, size):
        coded = f"{name}\0".encode("utf-16-le")
        fields = (coded, len(coded), kind, 1, free, sibling, child, start, size)
        return struct.pack("<64sHBB3I36xIQ", *fields)

    def table_of(numbers):
        return padded(struct.pack(f"<{len(numbers)}I", *numbers), 512, b"\xff")

    starts, small_table = chained(streams.values(), 64)
    small = b"".join(padded(data, 64) for data in streams.values())
    directory = entry("Root Entry", 5, free, 1, 0, len(small)) + b"".join(
        entry(
            name,
            2,
            number + 2 if number + 1 < len(streams) else free,
            free,
            starts[number],
            len(data),
        )
        for number, (name, data) in enumerate(streams.items())
    )
    blocks = [small, directory, table_of(small_table)]
    places, table = chained(blocks, 512)
    fields = (0x3E, 3, 0xFFFE, 9, 6, 0, 1, places[1], 0, 4096, places[2], 1, end, 0, len(table))
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x10I", *fields)
    body = b"".join(padded(block, 512) for block in blocks)
    return padded(header, 512, b"\xff") + body + table_of([*table, 0xFFFFFFFD])


def test_outlooks_own_format(read):
    texts = {
        0x0037: "Dairy",
        0x007D: HEADERS,
        0x1000: f"See this.\r\n\r\nFrom: Al\r\nSent: 4 May 2010\r\n\r\n{OLD}",
    }
    streams = {
        f"__substg1.0_{tag:04X}001F": text.encode("utf-16-le") for tag, text in texts.items()
    }
    listed = b"".join(struct.pack("<HHIQ", 0x1F, tag, 6, 0) for tag in texts)
    found = read("a.msg", compound_file({**streams, "__properties_version1.0": bytes(32) + listed}))
    assert told(found) == [("See this.", "2019-03-04"), (OLD, "2010-05-04")]
    assert found.documents[0].title == "Dairy"
