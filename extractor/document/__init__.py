"""The work for one document. All of it is cached, and so covered by the fingerprint."""
