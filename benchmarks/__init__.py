"""Measurements of speed and accuracy. docs/ gives each command with its figures."""
