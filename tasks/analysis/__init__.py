"""What can be found out about a text: its language, its parse, how common its words are, and its level."""
