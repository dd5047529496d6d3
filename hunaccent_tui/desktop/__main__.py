from hunaccent_tui.desktop import main

main()
