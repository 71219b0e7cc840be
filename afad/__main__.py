from afad.cli import main

main()
