"""The commands, one module each. To add one, write its module and list it in parser.py."""
