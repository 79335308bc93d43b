from dinotable.cli import main

main()
