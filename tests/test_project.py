"""The commands are documented, and pyproject.toml names the libraries that the code imports."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import click
import pytest

from searchapp.cli import main

ROOT = Path(__file__).parent.parent
PACKAGES = ("extractor", "searchapp")


def commands_under(group, path="askwho"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield f"{path} {name}", command
        if isinstance(command, click.Group):
            yield from commands_under(command, f"{path} {name}")


COMMANDS = dict(commands_under(main))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_in_the_docs(name):
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
    assert any(re.search(rf"{name}\b", page.read_text("utf-8")) for page in pages)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_help_has_an_example(name):
    command = COMMANDS[name]
    help_text = command.get_help(click.Context(command, info_name=name)).partition("\n")[2]
    assert re.search(rf"^\s*(?:Example: +)?(?:\S+=\S+ )?{name}\b", help_text, re.MULTILINE)


def imported_modules():
    for package in PACKAGES:
        training = set((ROOT / package).glob("training/*.py"))  # which has an extra of its own
        for path in set((ROOT / package).rglob("*.py")) - training:
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    yield from (alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    yield node.module.partition(".")[0]


def normalized(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def test_the_dependencies_are_what_the_code_imports():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = [*project["dependencies"], *project["optional-dependencies"]["cluster"]]
    distributions = packages_distributions()
    libraries = set(imported_modules()) - set(PACKAGES) - sys.stdlib_module_names
    imported = {normalized(distributions[module][0]) for module in libraries}
    assert imported == set(map(normalized, declared))
