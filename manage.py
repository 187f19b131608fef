#!/usr/bin/env python
"""`citweb-manage`, for work in a checkout."""

from citweb.cli import manage

if __name__ == "__main__":
    manage()
