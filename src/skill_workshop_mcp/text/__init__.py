"""Words, sentences and JSON, each handled once."""
