"""The pretrained models that training starts from, and words as the teachers' base reads them."""

from functools import cache, lru_cache
from typing import NamedTuple

from huggingface_hub import hf_hub_download
from tokenizers import CompiledTokenizer, Tokenizer

from extractor.document.text.tokens import Token


class Base(NamedTuple):
    name: str
    layers: int  # so many are kept
    width: int = 384
    head_width: int = 32
    epsilon: float = 1e-12
    first_position: int = 0
    dropout: float = 0.05


OF_NAMES = Base("cross-encoder/ms-marco-MiniLM-L6-v2", 4)
OF_PAIRS = Base("sentence-transformers/all-MiniLM-L12-v2", 8)
OF_TEACHERS = Base("FacebookAI/roberta-large", 24, 1024, 64, 1e-5, first_position=2, dropout=0.1)
TEACHER_START, TEACHER_END, TEACHER_UNKNOWN = 0, 2, 3


@cache
def _tokenizer() -> CompiledTokenizer:
    return Tokenizer.from_file(hf_hub_download(OF_TEACHERS.name, "tokenizer.json")).compile()


@lru_cache(maxsize=200_000)
def _pieces(spelling: str) -> tuple[int, ...]:
    pieces = _tokenizer().encode(spelling[:60], add_special_tokens=False).ids or [TEACHER_UNKNOWN]
    return (*pieces[:4], *pieces[4:][-1:])


def teacher_pieces(tokens: list[Token], index: int) -> tuple[int, ...]:
    """A teacher sees letter case, and whether a space comes before the word."""
    is_attached = index and tokens[index - 1].end == tokens[index].start
    return _pieces(("" if is_attached else " ") + tokens[index].text)
