from plainpress.cli import main

main()
