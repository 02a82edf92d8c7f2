"""One module for each group of benchmarks. Each has `rows()`, which yields lines of the table."""
