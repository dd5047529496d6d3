import sys

from hunaccent_tui.browser.building import main

sys.exit(main())
