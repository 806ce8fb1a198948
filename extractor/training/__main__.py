"""Trains the name tagger, the pair model, the patterns and the scorer, and writes them into the
installed package. docs/models.md describes the labels, and what training needs.

    python -m extractor.training --texts stories/ --labels labels/ --work training/

A run that is stopped goes on from its checkpoints in the work folder.
"""

from pathlib import Path

import click

from extractor.errors import AskwhoError
from extractor.training.analyses import analyze
from extractor.training.labels import read_labelled, read_texts
from extractor.training.name_lessons import labelled_sentences
from extractor.training.report import report_names
from extractor.training.school import School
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
@click.option("--without", type=_FILES, multiple=True, help="Labels whose texts are left out.")
@click.option("--work", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--only", type=click.Choice(STAGES), multiple=True, help="Run only these stages.")
@click.option(
    "--teachers",
    type=click.IntRange(0),
    default=2,
    help="How many large models teach each small one. Give 0 if you have no graphics card.",
)
def main(
    texts: Paths, labels: Paths, without: Paths, work: Path, only: tuple[str, ...], teachers: int
) -> None:
    try:
        documents = read_texts(texts, without)
        labelled = read_labelled(documents, labels)
    except AskwhoError as error:
        raise click.ClickException(str(error)) from error
    if len(labelled) < LEAST_DOCUMENTS:
        raise click.ClickException(
            f"{len(labelled)} documents are labelled, and training needs {LEAST_DOCUMENTS}. "
            "Give more with --labels."
        )
    work.mkdir(mode=0o700, parents=True, exist_ok=True)
    stages, school = only or STAGES, School(documents, labelled, teachers, work)
    if "names" in stages:
        school.train_names()
        full = (one for one in labelled if one.is_held_back and one.labels.names is not None)
        report_names(list(map(labelled_sentences, full)))
    if "pairs" in stages:
        school.train_pairs()
    if "patterns" in stages:
        train_patterns_and_scorer(analyze(documents, work), labelled)


if __name__ == "__main__":
    main()
