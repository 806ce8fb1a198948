"""The index, the questions, the exports, the web app and the command line."""
