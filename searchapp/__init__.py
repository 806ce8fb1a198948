"""The index, the questions, the exports, the web app and the command line."""

__version__ = "0.2.0"
