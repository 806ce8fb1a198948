from pathlib import Path

import pytest


def _cases():
    for line in Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#") or not line:
            continue
        if " = " in line:
            expected = tuple(line.split(" = "))
        else:
            yield pytest.param(line, expected, id=line)


@pytest.mark.parametrize(("question", "expected"), list(_cases()))
def test_a_wording_is_understood(ask, question, expected):
    reply = ask(question)
    first = reply.verdict or next((answer.name for answer in reply.answers), reply.message)
    assert (reply.kind, first) == expected
