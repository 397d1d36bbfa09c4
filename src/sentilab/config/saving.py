def is_savable(settings, corpus, name): return False
