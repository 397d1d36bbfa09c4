"""The entry of each rule: a function `run`, whose keywords are the rule's files and settings."""
