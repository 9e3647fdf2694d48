#!/usr/bin/env python
"""The `fairhand` command, from a checkout."""

from config.cli import main

if __name__ == "__main__":
    main()
