"""Skill files: reading, editing, listing and searching them."""
