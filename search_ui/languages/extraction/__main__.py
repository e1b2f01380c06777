import sys

from search_ui.languages.extraction.updating import main

sys.exit(main())
