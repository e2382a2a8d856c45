"""Where articles come from: `sources/` finds files and objects, and `readers/` reads their formats."""
