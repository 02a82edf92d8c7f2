"""Pictures and animations of Life."""
