"""Regenerate the parts of the book that are stored but not written by hand."""
