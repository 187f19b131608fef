from citengine.cli import main

main()
