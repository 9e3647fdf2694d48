"""The tables of docs/reference that are made from the source. `make docs` writes them."""
