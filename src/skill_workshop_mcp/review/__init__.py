"""The model reviewer: what it is asked, how it is reached, and what it answers."""
