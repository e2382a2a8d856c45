"""The edit engine's steps around the splitter: selection, asides and easier words."""
