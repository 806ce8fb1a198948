"""Tables of subsidiaries, shareholders and officers, to entries."""
