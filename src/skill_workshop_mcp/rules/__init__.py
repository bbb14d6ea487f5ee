"""Standing rules: their form in a file, when they bear on something, and their guards."""
