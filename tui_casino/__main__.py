from tui_casino.cli import main

main()
