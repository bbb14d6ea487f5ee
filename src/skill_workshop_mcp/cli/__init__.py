"""The terminal. A command's imports load only when it runs."""
