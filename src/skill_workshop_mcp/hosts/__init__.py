"""Each agent host's files, events and transcripts."""
