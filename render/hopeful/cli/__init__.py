"""The `hopeful` command."""
