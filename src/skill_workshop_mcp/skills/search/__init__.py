"""Finds skills by what they say. The hook loads `query`, `ranking` and `tables` on a prompt, so those stay light."""
