"""The life of a proposal, and the one door through which skills are written."""
