"""Fits the scorer to labelled documents."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from extractor.document.pairs.outputs import STATUSES
from extractor.patterns import PatternBook
from extractor.records import OWNERSHIP
from extractor.records.statement import LEAST_CONFIDENCE
from extractor.relations.types import BUILT_IN_TYPES
from extractor.statements import features as of_pairs
from extractor.statements.citing import past_date
from extractor.statements.grounds import grounds_for, with_patterns
from extractor.statements.pairs import Pair, find_pairs
from extractor.statements.post_dates import possible_dates
from extractor.statements.posts import employer_features, find_posts, role_features
from extractor.statements.roles import find_quadruples
from extractor.statements.scorer import (
    LEAST_LEAD,
    WEIGHTS,
    Features,
    Question,
    chance,
    log_odds,
    weights,
)
from extractor.statements.status import is_held
from extractor.statements.ties import candidates, find_ties, tie_features
from extractor.training.answer_key import AnswerKey

STRENGTH = 0.5  # the inverse of regularisation
LEAST_WEIGHT = 0.02
Case = tuple[Question, Features, bool]
Finder = Callable[[AnswerKey, PatternBook], Iterator[Case]]


def _question(pair: Pair) -> Question:
    return "ownership" if pair.type == OWNERSHIP else "relation"


def _of_relations(key: AnswerKey, book: PatternBook) -> Iterator[Case]:
    for pair in find_pairs(key.story, book, BUILT_IN_TYPES):
        true = key.statuses(pair.type, pair.x, pair.y)
        features = of_pairs.relation_features(pair, key.story.analysis)
        yield _question(pair), features, bool(true)
        if true and pair.type != OWNERSHIP and pair.type in pair.opinions:
            qualities, votes = pair.opinions[pair.type].qualities, of_pairs.syntax_votes(pair)
            for status in STATUSES:
                yield "status", of_pairs.status_features(status, qualities, votes), status in true


def _of_roles(key: AnswerKey, book: PatternBook) -> Iterator[Case]:
    analysis = key.story.analysis
    for post in find_posts(key.story, book):
        true = key.roles(post.subject.named, post.category)
        yield "role", role_features(post, analysis), bool(true)
        for mention, odds in post.employers() if true else ():
            is_right = any(key.is_employer(role, mention.named) for role in true)
            yield "employer", employer_features(post, mention, odds, analysis), is_right
        statuses = {role.status for role in true}
        for status in STATUSES if len(statuses) == 1 and post.tie else ():
            assert post.tie
            features = of_pairs.status_features(status, post.tie.qualities, post.syntax_votes)
            yield "status", features, status in statuses


def _of_details(key: AnswerKey, book: PatternBook) -> Iterator[Case]:
    story, ties = key.story, find_ties(key.story.analysis)
    for pair in find_pairs(story, book, BUILT_IN_TYPES):
        for label in key.relations(pair.type, pair.x, pair.y) if pair.type == OWNERSHIP else ():
            grounds = grounds_for(pair, label.status, story.analysis)
            excerpts = with_patterns(pair, grounds)
            stakes, dates = (
                candidates(ties, kind, (pair.x, pair.y), label.status) for kind in ("stake", "date")
            )
            for tied in stakes:
                if tied.detail.stake and (percent := tied.detail.stake.percent):
                    is_right = abs(percent - (label.percent or -1)) < 0.51
                    yield "stake", tie_features(tied, stakes, label.status, excerpts), is_right
            for tied in dates if key.is_full else ():
                if is_held(label.status) and (date := past_date(story, tied.detail.value)):
                    is_right = date[:4] == label.year
                    yield "date", tie_features(tied, dates, label.status, excerpts), is_right


def _of_holdings(key: AnswerKey, book: PatternBook) -> Iterator[Case]:
    """These build on the chance that the pair is an ownership at all."""
    pairs = (p for p in find_pairs(key.story, book, BUILT_IN_TYPES) if p.type == OWNERSHIP)
    for pair in pairs:
        odds = log_odds("ownership", of_pairs.relation_features(pair, key.story.analysis))
        true = key.statuses(OWNERSHIP, pair.x, pair.y)
        for status in STATUSES if chance(odds) >= LEAST_LEAD else ():
            yield "holding", of_pairs.holding_features(pair, status, odds), status in true


def _of_post_dates(key: AnswerKey, book: PatternBook) -> Iterator[Case]:
    for each in find_quadruples(key.story, book) if key.is_full else ():
        roles = key.roles(each.post.subject.named, each.post.category)
        roles = [role for role in roles if role.status == each.status]
        there = [r for r in roles if each.employer and key.is_employer(r, each.employer.named)]
        if roles and each.confidence >= LEAST_CONFIDENCE:
            for date, features in possible_dates(key.story, each.post, each.status):
                yield "post's date", features, date[:4] in {r.year for r in there or roles}


def _fit(cases: Sequence[Case]) -> Features:
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {name: float(value) for name, value in features.items()} for _, features, _ in cases
    )
    model = LogisticRegression(C=STRENGTH, fit_intercept=False, max_iter=2000)
    model.fit(matrix, [is_right for _, _, is_right in cases])
    fitted = zip(vectorizer.feature_names_, model.coef_[0], strict=True)
    return {name: round(float(weight), 2) for name, weight in fitted if abs(weight) >= LEAST_WEIGHT}


def _by_question(cases: Iterable[Case]) -> dict[Question, list[Case]]:
    found: dict[Question, list[Case]] = defaultdict(list)
    for case in cases:
        found[case[0]].append(case)
    return found


def fit_scorer(keys: Sequence[AnswerKey], book: PatternBook) -> None:
    """To the documents that neither the models nor the patterns have seen.

    Those have too few dated posts. As no model has a say in their dates, all documents serve.
    """
    held_back = [key for key in keys if key.is_held_back]
    tables: dict[Question, Features] = {}
    rounds: list[tuple[list[Finder], Sequence[AnswerKey]]] = [
        ([_of_relations, _of_roles, _of_details], held_back),
        ([_of_holdings], held_back),
        ([_of_post_dates], keys),
    ]
    for finders, own in rounds:
        cases = _by_question(case for key in own for find in finders for case in find(key, book))
        tables |= {question: _fit(found) for question, found in cases.items()}
        WEIGHTS.write_text(json.dumps(tables, indent=0) + "\n", encoding="utf-8")
        weights.cache_clear()
