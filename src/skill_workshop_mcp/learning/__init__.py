"""Turns in, suggestions out; skills in, reminders out."""
