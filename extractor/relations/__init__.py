"""Directed relations between companies: candidates, patterns, bootstrapping and status."""
