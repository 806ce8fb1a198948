"""Trains the name tagger, the pair model, the patterns and the scorer, and writes them into the
installed package. docs/models.md describes the labels, and how long each stage takes.

    python -m extractor.training --texts stories/ --labels labels/ --work training/

A run that is stopped goes on from its checkpoints in the work folder.
"""

from pathlib import Path

import click

from extractor.document.names.tagger import TAGGER
from extractor.document.syntax.download import ensure_model
from extractor.errors import AskwhoError
from extractor.training.analyses import analyze
from extractor.training.labels import read_labelled, read_texts, read_verdicts
from extractor.training.name_tagger import labelled_sentences, train_tagger
from extractor.training.pair_model import train_pair_model
from extractor.training.report import report_names
from extractor.training.weighing import train_patterns_and_scorer

STAGES = ("names", "pairs", "patterns")
LEAST_DOCUMENTS = 200  # with fewer, too few are held back to fit the scorer on
_FILES = click.Path(exists=True, path_type=Path)
Paths = tuple[Path, ...]


@click.command(help=__doc__)
@click.option(
    "--texts", type=_FILES, multiple=True, required=True, help="Documents, labelled or not."
)
@click.option("--labels", type=_FILES, multiple=True, required=True, help="Labels to learn from.")
@click.option("--verdicts", type=_FILES, multiple=True, help="Verdicts on single readings.")
@click.option("--without", type=_FILES, multiple=True, help="Labels whose texts are left out.")
@click.option("--work", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--only", type=click.Choice(STAGES), multiple=True, help="Run only these stages.")
def main(
    texts: Paths, labels: Paths, verdicts: Paths, without: Paths, work: Path, only: tuple[str, ...]
) -> None:
    try:
        documents = read_texts(texts, without)
        labelled = read_labelled(documents, labels)
        judged = read_verdicts(verdicts)
    except AskwhoError as error:
        raise click.ClickException(str(error)) from error
    if len(labelled) < LEAST_DOCUMENTS:
        raise click.ClickException(
            f"{len(labelled)} documents are labelled, and training needs {LEAST_DOCUMENTS}. "
            "Give more with --labels."
        )
    work.mkdir(mode=0o700, parents=True, exist_ok=True)
    stages, seen = only or STAGES, [one for one in labelled if not one.is_held_back]
    if "names" in stages:
        train_tagger(seen, ensure_model(None, click.echo), work, TAGGER)
        full = (one for one in labelled if one.is_held_back and one.labels.names is not None)
        report_names(list(map(labelled_sentences, full)))
    if "pairs" in stages:
        train_pair_model(seen, work)
    if "patterns" in stages:
        train_patterns_and_scorer(analyze(documents, work), labelled, judged)


if __name__ == "__main__":
    main()
