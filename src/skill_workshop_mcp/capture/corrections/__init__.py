"""Finds lasting instructions in a user's message, with no model. `finder` is the way in."""
