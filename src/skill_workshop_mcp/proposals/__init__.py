"""The proposal lifecycle and its store."""
