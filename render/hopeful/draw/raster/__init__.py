"""A view becomes pixels."""
