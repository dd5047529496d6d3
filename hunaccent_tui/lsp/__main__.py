from hunaccent_tui.lsp import main

raise SystemExit(main())
