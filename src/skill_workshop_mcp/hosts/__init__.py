"""What each agent host is: its files, events and transcripts."""
