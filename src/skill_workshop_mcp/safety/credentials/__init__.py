"""How a credential gives itself away: by its name, its place or its own shape. Every module here is light."""
