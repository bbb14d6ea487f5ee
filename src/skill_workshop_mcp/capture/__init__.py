"""Corrections in, proposals out."""
