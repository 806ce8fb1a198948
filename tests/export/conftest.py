import json

import pytest

ODD_ID = '=HYPERLINK("x") <a&b>'
ODD_TITLE = "@SUM(1);=2+2 \x1b[31m \x9b Zoë"
STORIES = [
    ("parent", "2019-01-10", "Quellmark Holdings Inc owns Brillane Mining Corp."),
    (
        "minority",
        "2019-02-10",
        "Tarnley Capital Inc holds a 9 percent stake in Oskvale Foods Corp.",
    ),
    ("unstated", "2019-02-11", "Vellin Partners Inc holds a stake in Oskvale Foods Corp."),
    ("bid", "2019-03-10", "Quellmark Holdings Inc agreed to buy Dunlow Shipping Corp."),
    ("dropped", "2019-04-10", "Tarnley Capital Inc withdrew its offer for Ferrow Steel Corp."),
    ("held", "2015-05-10", "Marlock Industries Inc owns Pellin Paper Corp."),
    ("sold", "2018-05-10", "Marlock Industries Inc sold Pellin Paper Corp to Zorvan Group Inc."),
    ("undated", None, "Hollin Energy Inc sold Kestrow Gas Corp to Ambrel Power Inc."),
    ("chair", "2019-06-10", "Jane Ravelle is chairman of Quellmark Holdings Inc."),
    ("job", "2019-06-11", "Peter Ostrand, an analyst at Vellin Partners Inc, said prices rose."),
    ("ex-job", None, "Mary Callowby, former president of Ferrow Steel Corp, said prices rose."),
    ("trade", "2019-06-12", "Thomas Wendover, an economist, said prices rose."),
    ("suit", "2019-07-10", "Oskvale Foods Corp sued Dunlow Shipping Corp."),
    (ODD_ID, "2019-08-10", "Ferrow Steel Corp is a supplier to Smith & Müller Inc."),
]


@pytest.fixture(scope="session")
def index(askwho, tmp_path_factory):
    """One story for each kind of fact that an export treats in a way of its own."""
    folder = tmp_path_factory.mktemp("export")
    records = [
        {"id": id, "date": date, "text": text, "url": f"https://example.org/{number}"}
        for number, (id, date, text) in enumerate(STORIES)
    ]
    records[-1] |= {"title": ODD_TITLE, "url": "javascript:alert(1)"}
    (folder / "news.jsonl").write_text("\n".join(map(json.dumps, records)))
    askwho("index", folder / "news.jsonl", "--index", folder / "index", "--workers", 1)
    return folder / "index"


@pytest.fixture(scope="session")
def export(askwho, index):
    def run(*options, index=index):
        return askwho("export", "--index", index, *options).stdout

    return run


@pytest.fixture(scope="session")
def rows(export):
    def run(*options, **where):
        return [json.loads(line) for line in export(*options, **where).splitlines()]

    return run
