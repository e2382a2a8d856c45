"""Leaving things out: brackets that hold no fact, and, if it is asked for, the end of the article."""
