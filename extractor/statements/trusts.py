"""Who is behind a trust. The labels have too few beneficiaries for the pair model to know them."""

from extractor.document.candidates import Analysis, Mention
from extractor.entities.keys import name_key
from extractor.statements.posts import Post
from extractor.vocabulary import words

CONFIDENCE = 0.85


def _is_a_trust(mention: Mention, analysis: Analysis) -> bool:
    named = analysis.names[mention.named]
    is_named_so = name_key(named.name).rpartition(" ")[2] in words("trusts", "roles")
    return is_named_so and named.kind == "organization"


def trust_of(post: Post, analysis: Analysis) -> Mention | None:
    """As in "the settlor of the Roe Trust" and "the Roe Trust, whose beneficiary is Jane Roe"."""
    title = post.wording
    if not (title and post.is_parsed and title.is_apposed) or title.mood.modality:
        return None
    if title.noun not in words("behind_trusts", "roles") or title.field:
        return None
    if title.object:
        return title.object if _is_a_trust(title.object, analysis) else None
    ends = (end for path in analysis.paths for end in (path.x, path.y))
    trusts = {e.named: e for e in ends if e.excerpt == post.excerpt and _is_a_trust(e, analysis)}
    return trusts.popitem()[1] if len(trusts) == 1 else None
