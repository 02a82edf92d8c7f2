"""The explorer: the data that it shows, the page that holds them, and its viewer."""
