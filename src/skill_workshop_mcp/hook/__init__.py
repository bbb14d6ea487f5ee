"""One event from a host in, one answer out."""
