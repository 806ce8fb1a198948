"""Names across documents."""
