"""Counts the facts as they are written, for what is known of the index as a whole."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping

from extractor.facts import Fact
from extractor.facts.categories import canonical, head_noun, is_kind_of, nouns_for
from extractor.records import IS_A, OWNERSHIP, Extraction
from extractor.scratch import Scratch, Sorter
from searchapp.index.fields import Summary
from searchapp.index.schema import DocumentInfo, Overview

_MOST_RANKED = 50
_Role = tuple[str, bool]  # a category, and whether its holder is a person


class Tally:
    def __init__(self, scratch: Scratch) -> None:
        self._types: Counter[str] = Counter()
        self._statements = 0
        self._said: Counter[str] = Counter()
        self._roles: Sorter[_Role] = Sorter(scratch, _Role)  # by holder
        self._holdings: Sorter[int] = Sorter(scratch, int)  # their ranks, by owner

    def add(self, fact: Fact) -> None:
        """Facts come best first."""
        if not fact.is_sound:
            return
        self._types[fact.type] += 1
        self._statements += fact.statement_count
        if fact.type == IS_A:
            category = canonical(fact.category or "")
            self._said[category] += 1
            self._roles.add(fact.subject, (category, fact.subject_kind == "person"))
        elif fact.type == OWNERSHIP and fact.status == "current":
            self._holdings.add(fact.subject, self._types[OWNERSHIP])

    def summary(self, extraction: Extraction, documents: Mapping[str, DocumentInfo]) -> Summary:
        dates = [document.date for document in documents.values() if document.date]
        overview = Overview(
            documents=len(documents),
            first_date=min(dates, default=None),
            last_date=max(dates, default=None),
            entities=len(extraction.entities),
            facts=self._types.total(),
            statements=self._statements,
            facts_by_type=dict(self._types.most_common()),
        )
        categories, owners = self._commonest_categories(), self._largest_owners()
        return Summary(overview, extraction.directed, categories, owners)

    def _commonest_categories(self) -> list[tuple[str, int]]:
        """Chosen by how often each is said, and counted as its list is: with its kinds."""
        lengths = {each: 0 for each, _ in self._said.most_common(_MOST_RANKED) if each}
        by_noun = defaultdict(list)
        for each in lengths:
            by_noun[head_noun(each)].append(each)
        lists: dict[_Role, list[str]] = {}
        for _, roles in self._roles.groups():
            for category, is_person in set(roles).difference(lists):
                nouns = nouns_for(category) if is_person else [head_noun(category)]
                asked = (each for noun in nouns for each in by_noun.get(noun, ()))
                lists[category, is_person] = [each for each in asked if is_kind_of(category, each)]
            for each in {each for role in roles for each in lists[role]}:
                lengths[each] += 1
        return sorted(lengths.items(), key=lambda item: -item[1])

    def _largest_owners(self) -> list[tuple[str, int]]:
        owners = self._holdings.groups()
        largest = heapq.nsmallest(_MOST_RANKED, owners, lambda each: (-len(each[1]), each[1][0]))
        return [(owner, len(held)) for owner, held in largest]
