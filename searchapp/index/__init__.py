"""The index folder: building it, switching to a new build, and looking things up in it."""
