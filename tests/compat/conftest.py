"""These tests borrow the helpers of tests/python."""

import sys

from manual import ROOT

sys.path.append(str(ROOT / "tests" / "python"))
