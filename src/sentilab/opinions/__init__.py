"""What a file of reviews says: shares, topics and trends, with their page."""
