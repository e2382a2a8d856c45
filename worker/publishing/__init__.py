"""Writing the edition to a target: a file, a site or WordPress."""
