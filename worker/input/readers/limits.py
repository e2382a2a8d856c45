"""How much a reader takes. Each limit is far above real use, and keeps one odd file from holding up a job."""

MOST_RECORD_CHARACTERS = 16_000_000  # a line, a row, an item of a feed, or a file that is one article
MOST_PAGE_CHARACTERS = 5_000_000
MOST_JSON_NESTING = 100
MOST_MARKUP_NESTING = 1000  # libxml2 itself stops XML at 256
MOST_BLOCKS = 2000  # of one article
MOST_URL_CHARACTERS = 2000
MOST_ALT_CHARACTERS = 1000
MOST_PACKINGS = 4  # compressions and archives inside one another

# A file may unpack to this many times its size, or to the floor if that is more.
MOST_EXPANSION, EXPANSION_FLOOR = 200, 200_000_000
