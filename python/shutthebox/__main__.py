"""`python -m shutthebox` runs the `shutthebox` command."""

import sys

from shutthebox.cli import main

if __name__ == "__main__":
    sys.exit(main())
