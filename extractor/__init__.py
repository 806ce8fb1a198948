"""Turns documents into statements about people and companies. Knows no index and no server."""
