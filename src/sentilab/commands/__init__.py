"""The work behind each command. `cli.py` imports one only when it is called."""
