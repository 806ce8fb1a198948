"""Fits the sieve to the sentences that the labels give as evidence."""

import json
from collections import Counter
from collections.abc import Iterable

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from extractor.document.pairs.sieve import SIEVE, sentence_features, weights
from extractor.document.text.sentence import Sentence

LEAST_SENTENCES = 12  # a rarer word is one story's accident
LEAST_WEIGHT = 0.05


def fit_sieve(cases: Iterable[tuple[Sentence, bool]]) -> None:
    features, is_evidence = zip(*((sentence_features(s), told) for s, told in cases), strict=True)
    counts = Counter(name for found in features for name in found)
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(
        {name: 1 for name in found if counts[name] >= LEAST_SENTENCES} for found in features
    )
    model = LogisticRegression(C=0.3, fit_intercept=False, max_iter=500).fit(rows, is_evidence)
    fitted = zip(vectorizer.feature_names_, model.coef_[0].tolist(), strict=True)
    table = {name: round(weight, 2) for name, weight in fitted if abs(weight) > LEAST_WEIGHT}
    SIEVE.write_text(json.dumps(table, indent=0), encoding="utf-8")
    weights.cache_clear()
