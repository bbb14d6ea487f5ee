"""The scanner."""
