"""Whether the words around a link say that it is done, planned, dropped, denied or over."""
