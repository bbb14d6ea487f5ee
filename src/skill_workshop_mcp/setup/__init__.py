"""Changes the files of a host, and takes the change back."""
